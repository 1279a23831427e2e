#include "server/edge/mailing.h"

void mailing_add(Mailing *mailing, const Message *message) {
    message_encode(&mailing->bytes, message);
    array_push(&mailing->postages, postage_of(message));
}

void mailing_add_all(Mailing *mailing, const Mailing *other) {
    buffer_append(&mailing->bytes, other->bytes.data, other->bytes.size);
    ARRAY_EACH (postage, &other->postages) array_push(&mailing->postages, *postage);
}

void mailing_clear(Mailing *mailing) {
    mailing->bytes.size = mailing->postages.count = 0;
}

void mailing_free(Mailing *mailing) {
    buffer_free(&mailing->bytes);
    array_free(&mailing->postages);
}

/* Messages that go to a client as one event, so that no frame shows a part of them. */
#pragma once

#include "common/base/array.h"
#include "common/net/classes.h"

/* {0} is empty. */
typedef struct {
    Buffer bytes;
    ARRAY(Postage) postages;
} Mailing;

void mailing_add(Mailing *mailing, const Message *message);
void mailing_add_all(Mailing *mailing, const Mailing *other);
void mailing_clear(Mailing *mailing);
void mailing_free(Mailing *mailing);

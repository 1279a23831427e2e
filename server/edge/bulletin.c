#include "server/edge/bulletin.h"

#include "common/replication/holding.h"

_Static_assert(offsetof(Bulletin, encoded) <= MEMORY_LINE_BYTES, "a comparison reads one line");

/* One that comes back is the same to a client that has not yet heard of its going. */
Bulletin *bulletin_open(Bulletins *all, const Object *object) {
    Bulletin *bulletin = id_map_remove(&all->lingering, object->state.id.value);
    if (!bulletin) bulletin = memory_alloc_aligned(sizeof *bulletin);
    bulletin->object = object;
    bulletin->is_gone = false;
    bulletin->id = object->state.id;
    return bulletin;
}

static void destroy(Bulletin *bulletin) {
    for (size_t i = 0; i < NEWS_KIND_COUNT; i++) buffer_free(&bulletin->encoded[i]);
    free(bulletin);
}

void bulletin_close(Bulletins *all, Bulletin *bulletin) {
    bulletin->object = NULL;
    bulletin->is_gone = true;
    if (bulletin->readers) {
        id_map_put(&all->lingering, bulletin->id.value, bulletin);
    } else {
        destroy(bulletin);
    }
}

void bulletin_release(Bulletins *all, Bulletin *bulletin) {
    if (!--bulletin->readers && bulletin->is_gone)
        destroy(id_map_remove(&all->lingering, bulletin->id.value));
}

void bulletin_note_change(Bulletins *all, Bulletin *bulletin, Bulletin *hand) {
    const ObjectState *state = &bulletin->object->state;
    bulletin->changed_before = bulletin->changed;
    bulletin->changed = ++all->serial;
    if (state->version > bulletin->version) bulletin->transacted = bulletin->changed;
    bulletin->version = state->version;
    bulletin->is_avatar = state->object_class == OBJECT_CLASS_AVATAR;
    bulletin->hand = hand;
    bulletin->has_hand = hand != NULL;
    bulletin->is_in_hand = state->in_hand;
    bulletin->may_be_veiled = state->lent || state->guise.veiled;
    bulletin->encoded[NEWS_UPDATE].size = bulletin->encoded[NEWS_LEG].size = 0;
}

void bulletin_note_leg(Bulletins *all, Bulletin *bulletin) {
    bulletin->moved = ++all->serial;
    bulletin->encoded[NEWS_UPDATE].size = bulletin->encoded[NEWS_LEG].size = 0;
}

/* Member by member, since clearing a whole Message would take longer than encoding it. */
void bulletin_message(const Bulletin *bulletin, NewsKind kind, Message *message) {
    message->type = news_message_type(kind);
    if (kind == NEWS_GONE) {
        message->gone = (GoneMessage){.id = bulletin->id};
    } else if (kind == NEWS_LEG) {
        message->moved = (MovedMessage){.id = bulletin->id, .motion = bulletin->object->state.motion};
    } else {
        message->update = (UpdateMessage){.state = bulletin->object->state};
        object_state_clear_dependents(&message->update.state);
    }
}

static void encode(Bulletin *bulletin, NewsKind kind) {
    Message message;
    bulletin_message(bulletin, kind, &message);
    message_encode(&bulletin->encoded[kind], &message);
}

Bytes bulletin_encoded(Bulletin *bulletin, NewsKind kind) {
    if (!bulletin->encoded[kind].size) encode(bulletin, kind);
    return buffer_bytes(&bulletin->encoded[kind]);
}

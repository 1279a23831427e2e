#include "server/core/scrutiny.h"

static bool has(const Atlas *atlas, uint32_t place) {
    return atlas_place(atlas, place) != NULL;
}

static bool has_both(const Atlas *atlas, const ObjectState *one, const ObjectState *other) {
    return has(atlas, one->place) && has(atlas, other->place);
}

bool scrutiny_passes(const Atlas *atlas, const Message *message) {
    switch (message->type) {
    case MESSAGE_UPDATE: return has(atlas, message->update.state.place);
    case MESSAGE_JOIN: return has(atlas, message->join.gait.place);
    case MESSAGE_MIGRATE: return has(atlas, message->migrate.gait.place);
    case MESSAGE_FORWARD: return has_both(atlas, &message->forward.actor, &message->forward.held);
    case MESSAGE_PETITION: return has_both(atlas, &message->petition.actor, &message->petition.target);
    case MESSAGE_SIGHTING: return has(atlas, message->sighting.avatar.place);
    case MESSAGE_DEED:
        return has(atlas, message->deed.actor.place) &&
               has_both(atlas, &message->deed.item, &message->deed.target);
    case MESSAGE_ERRAND: return has(atlas, message->errand.place) && has(atlas, message->errand.item.place);
    case MESSAGE_SUMMONS: return has(atlas, message->summons.place);
    case MESSAGE_FAVOUR: return has(atlas, message->favour.place);
    case MESSAGE_FAVOUR_DONE: return has(atlas, message->favour_done.place);
    default: return true;
    }
}

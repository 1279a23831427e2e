#include "server/subgame/seating.h"

#include "server/subgame/library.h"

static int depth_of(const Games *games, const Records *records, const Record *seat) {
    const Subgame *subgame =
        library_of_instance(&games->library, records_get(records, RECORD_KIND_INSTANCE, seat->owner));
    return subgame ? library_depth(&games->library, subgame) : 0;
}

static bool outranks(const Games *games, const Records *records, const Record *a, const Record *b) {
    int difference = depth_of(games, records, a) - depth_of(games, records, b);
    return difference ? difference > 0 : a->seat->joined > b->seat->joined;
}

Seats seats_by_rank(const Games *games, const Records *records, ObjectId player) {
    Seats seats = {0};
    RecordList all = records_for(records, RECORD_KIND_SEAT, player.value);
    for (size_t i = 0; i < all.count && i < SEATS_MAX_PER_PLAYER; i++) {
        size_t at = seats.count++;
        for (; at && outranks(games, records, all.items[i], seats.items[at - 1]); at--)
            seats.items[at] = seats.items[at - 1];
        seats.items[at] = all.items[i];
    }
    return seats;
}

const Record *seat_in_game(const Records *records, uint64_t game_key, ObjectId player) {
    RecordList seats = records_for(records, RECORD_KIND_SEAT, player.value);
    ARRAY_EACH (seat, &seats) {
        if (records_find(records, RECORD_KIND_INSTANCE, game_key, (*seat)->owner)) return *seat;
    }
    return NULL;
}

const Record *seat_with_lender(const Records *records, const Record *loan, ObjectId player) {
    const Record *seat = records_find(records, RECORD_KIND_SEAT, loan->owner, player.value);
    return seat ? seat : seat_in_game(records, loan->owner, player);
}

bool seats_are_shared(const Games *games, const Records *records, ObjectId viewer, ObjectId object) {
    const Record *loan = records_get(records, RECORD_KIND_LOAN, object.value);
    const Record *figure = records_get(records, RECORD_KIND_FIGURE, object.value);
    RecordList seats = records_for(records, RECORD_KIND_SEAT, viewer.value);
    ARRAY_EACH (seat, &seats) {
        uint64_t instance = (*seat)->owner;
        const Subgame *subgame =
            library_of_instance(&games->library, records_get(records, RECORD_KIND_INSTANCE, instance));
        if (!subgame || subgame_is_always_on(subgame)) continue;
        if (records_find(records, RECORD_KIND_SEAT, instance, object.value) ||
            (loan && seat_with_lender(records, loan, viewer) == *seat) ||
            (figure && (figure->owner == instance || figure->figure->engaged_by == instance)))
            return true;
    }
    return false;
}

Keys loan_lenders(const Records *records, const Record *loan) {
    Keys lenders = {0};
    RecordList sharing = records_of(records, RECORD_KIND_INSTANCE, loan->owner);
    ARRAY_EACH (instance, &sharing) {
        if (records_of(records, RECORD_KIND_SEAT, (*instance)->key).count)
            array_push(&lenders, (*instance)->key);
    }
    if (sharing.count && !lenders.count) array_push(&lenders, sharing.items[0]->key);
    if (records_get(records, RECORD_KIND_INSTANCE, loan->owner)) array_push(&lenders, loan->owner);
    return lenders;
}

Access loan_access(const Games *games, const Record *loan) {
    const Subgame *subgame = library_find(&games->library, loan->loan->game);
    return subgame ? subgame->package->outsiders : ACCESS_LOOK;
}

bool loan_allows(const Games *games, const Records *records, const Record *loan, ObjectId player,
                 Access needed, Error *why) {
    if (seat_with_lender(records, loan, player) || loan_access(games, loan) >= needed) return true;
    const Subgame *subgame = library_find(&games->library, loan->loan->game);
    return error_set(why, "That belongs to a game of %s that you are not in.",
                     subgame ? subgame->package->title : loan->loan->game);
}

int32_t team_score(const Instance *instance, const char *team) {
    for (size_t i = 0; i < instance->scores_count; i++) {
        if (strcmp(instance->scores[i].team, team) == 0) return instance->scores[i].score;
    }
    return 0;
}

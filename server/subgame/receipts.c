#include "server/subgame/receipts.h"

#include "server/subgame/people.h"

enum { SWEEP_MS = 30 * 1000, MOST_AT_ONCE = 1000 };

void receipts_sweep(Games *games) {
    Steward *steward = games->steward;
    if (games->now_ms < steward->receipts_due_ms) return;
    steward->receipts_due_ms = games->now_ms + SWEEP_MS;
    IdMap absences = {0};
    Keys players = records_all_keys(&steward->draft, RECORD_KIND_RECEIPT);
    int removed = 0;
    ARRAY_EACH (player, &players) {
        if (!people_is_absent(games, (ObjectId){*player}, steward->since_ms)) continue;
        uint64_t sweeps = id_map_get_number(&steward->absences, *player);
        if (sweeps * SWEEP_MS >= RECEIPT_LIFE_MS && removed++ < MOST_AT_ONCE) {
            records_remove(&steward->draft, RECORD_KIND_RECEIPT, EVERYONE, *player);
        } else {
            id_map_put_number(&absences, *player, sweeps + 1);
        }
    }
    array_free(&players);
    id_map_free(&steward->absences);
    steward->absences = absences;
}

void receipts_renew(Games *games, ObjectId player) {
    id_map_remove(&games->steward->absences, player.value);
}

#include "server/node/rounds.h"

#include "server/node/players.h"
#include "server/node/publish.h"
#include "server/node/requests.h"
#include "server/node/settle.h"
#include "server/node/walking.h"

void rounds_add(Node *node, Player *player) {
    player->round = node->rounds.count;
    array_push(&node->rounds, (Round){.player = player});
}

void rounds_remove(Node *node, const Player *player) {
    node->rounds.items[node->rounds.count - 1].player->round = player->round;
    array_remove_unordered(&node->rounds, player->round);
}

void rounds_wake_all(Node *node) {
    ARRAY_EACH (round, &node->rounds) round->due_ms = 0;
}

static bool is_at_ease(const Node *node, const Player *player) {
    return !player->timer_ms && !player->undecided && !player->leaving && player->edge != NO_MEMBER &&
           directory_tenure(node->config.directory, player->master->cell) == TENURE_OPEN;
}

static int64_t next_visit_ms(const Node *node, const Player *player) {
    if (!is_at_ease(node, player)) return 0;
    int64_t crosses_ms = motion_stays_until_ms(&player->master->object.state.motion,
                                               cell_area(cell_column_and_row(player->master->cell)));
    return crosses_ms < player->routine_due_ms ? crosses_ms : player->routine_due_ms;
}

static void do_routine(Node *node, Player *player) {
    player->routine_due_ms = node->now_ms + VISIT_INTERVAL_MS;
    player->activity -= (player->activity + ACTIVITY_SCALE - 1) / ACTIVITY_SCALE;
    if (node->now_ms >= player->save_due_ms && !node->config.directory->store_is_down)
        walking_save(node, player, STORE_SAVE_POSITION);
}

/* Whatever it sets going wakes the player again, and the last step may remove it. */
static void visit(Node *node, Player *player) {
    publish_position(node, player->master);
    if (node->now_ms >= player->routine_due_ms) do_routine(node, player);
    node->rounds.items[player->round].due_ms = next_visit_ms(node, player);
    if (node->hooks.visited && !player->offstage)
        node->hooks.visited(node->hooks.context, &player->master->object);
    if (is_at_ease(node, player)) return;
    settle_on_tick(node, player);
    requests_try(node, player);
    players_move_on(node, player);
}

void rounds_tick(Node *node) {
    /* From the last, since one who goes leaves its place to the last. */
    for (size_t i = node->rounds.count; i-- > 0;) {
        const Round *round = &node->rounds.items[i];
        if (round->due_ms <= node->now_ms && round->player->master) visit(node, round->player);
    }
}

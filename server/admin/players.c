#include "server/admin/players.h"

#include "server/admin/sanctions.h"

#include <strings.h>

static int by_name(const void *left, const void *right) {
    return strcasecmp(((const PlayerInfo *)left)->account->name, ((const PlayerInfo *)right)->account->name);
}

static void list_own_clients(Call *call, Buffer *out, IdMap *listed) {
    ARRAY(PlayerInfo) players = {0};
    size_t cursor = 0;
    for (PlayerInfo player; call_edge(call) && edge_next_player(call_edge(call), &cursor, &player);)
        array_push(&players, player);
    array_sort(&players, by_name);
    ARRAY_EACH (player, &players) {
        id_map_put_number(listed, player->account->avatar.value, 1);
        buffer_format(out, "%s (%s)", player->account->name, role_name(player->account->role));
        if (call->caller.role >= ROLE_MODERATOR) {
            buffer_format(out, " in %s at %.1f, %.1f", player->place, cm_to_metres(player->position.x),
                          cm_to_metres(player->position.y));
        }
        buffer_format(out, "\n");
    }
    array_free(&players);
}

static void list_players_with(Call *call, const Rows *in_the_world) {
    Buffer lines = {0};
    IdMap listed = {0};
    list_own_clients(call, &lines, &listed);
    size_t count = listed.count;
    ARRAY_EACH (avatar, in_the_world) {
        if (id_map_get(&listed, avatar->id.value)) continue;
        buffer_format(&lines, "%s (through another server)\n", avatar->name);
        count++;
    }
    buffer_format(&call->reply, "%zu online\n%s", count, buffer_text(&lines));
    buffer_free(&lines);
    id_map_free(&listed);
}

static void players_were_listed(void *context, const StoreRequest *request) {
    Call *call = call_next_waiting(context);
    list_players_with(call, &request->rows);
    if (request->status != STORE_OK)
        buffer_format(&call->reply, "Those on other servers are not known while the store is down.\n");
    call_finish(call, true);
}

CallOutcome players_command(Call *call) {
    if (host_is_in_cluster(call->admin->host))
        return call_ask_store(call, store_request_create(STORE_LIST_PLAYERS, 0), players_were_listed);
    list_players_with(call, &(Rows){0});
    return CALL_DONE;
}

static CallOutcome describe_account(Call *call, const StoreRequest *request) {
    const Account *account = &request->account;
    if (!call_found_account(call, request)) return CALL_FAILED;
    call_succeed(call, "%s (%s) is %s", account->name, role_name(account->role),
                 request->visit.is_online ? "online" : "offline");
    if (call->caller.role == ROLE_ADMIN && account->address)
        call_succeed(call, "Last connected from %s", ipv4_text(account->address).text);
    ARRAY_EACH (sanction, &request->sanctions) sanctions_describe(call, sanction);
    return CALL_DONE;
}

CallOutcome whois_command(Call *call) {
    const char *name = call_rest_of_line(call);
    return *name ? call_store(call, call_request_for_account(name), describe_account) : CALL_MISUSED;
}

#include "client/standalone/stand_in.h"

#include "server/computer/computer.h"
#include "server/host/host.h"
#include "server/trial/repertoire.h"

struct StandIn {
    Repertoire repertoire;
    Computer *computer;
};

/* Destroys it if the computer.lua is not sound. */
static StandIn *seat(StandIn *stand_in, Session *session, uint64_t instance, int number, Error *error) {
    ComputerPlan plan;
    if (!stand_in->repertoire.game || !computer_read_plan(stand_in->repertoire.game, &plan, error)) {
        stand_in_destroy(stand_in);
        return NULL;
    }
    stand_in->computer = computer_create(&(ComputerConfig){
        .session = session,
        .game = stand_in->repertoire.game,
        .others = packages_of(&stand_in->repertoire.cast),
        .instance = instance,
        .number = number,
        .seed = hash_mix(session_self(session)->state.id.value) ^ (uint64_t)session_time_ms(session),
        .log = log_to_stderr(LOG_INFO),
    });
    return stand_in;
}

StandIn *stand_in_create(Session *session, const char *folder, uint64_t instance, Error *error) {
    StandIn *stand_in = memory_alloc(1, sizeof *stand_in);
    repertoire_read(&stand_in->repertoire, folder, session_atlas(session), error);
    return seat(stand_in, session, instance, 1, error);
}

/* A copy, since the host drops its own when the folder changes. NULL on failure. */
static const Package *cast_copy(Repertoire *repertoire, const Host *host, const char *name, Error *error) {
    const Package *loaded = host_subgame(host, name);
    if (!loaded) {
        error_format(error, "the subgame %s is not loaded any more", name);
        return NULL;
    }
    Buffer packed = {0};
    package_pack(loaded, &packed);
    const Package *copy = package_unpack(name, buffer_bytes(&packed), host_atlas(host), error);
    buffer_free(&packed);
    if (copy) array_push(&repertoire->all, copy);
    if (copy) array_push(&repertoire->cast, copy);
    return copy;
}

static bool descends_from(const Session *session, const Package *package, const char *ancestor) {
    for (int depth = 0; package && package->parent && depth < SUBGAME_MAX_DEPTH; depth++) {
        if (strcmp(package->parent, ancestor) == 0) return true;
        package = session_subgame(session, package->parent);
    }
    return false;
}

StandIn *stand_in_create_beside(const Standalone *standalone, Session *session, StandInPart part,
                                Error *error) {
    const Host *host = standalone_host(standalone);
    StandIn *stand_in = memory_alloc(1, sizeof *stand_in);
    const Package *other;
    for (size_t i = 0; (other = session_subgame_at(session, i)); i++)
        if (descends_from(session, other, part.game))
            cast_copy(&stand_in->repertoire, host, other->name, error);
    stand_in->repertoire.game = cast_copy(&stand_in->repertoire, host, part.game, error);
    return seat(stand_in, session, part.instance, part.number, error);
}

bool stand_in_is_written(const Standalone *standalone, const char *game) {
    const Package *package = host_subgame(standalone_host(standalone), game);
    return package && computer_can_play(package);
}

int stand_in_planned_players(const Standalone *standalone, const char *game) {
    const Package *package = host_subgame(standalone_host(standalone), game);
    ComputerPlan plan;
    Error unreported;
    return package && computer_read_plan(package, &plan, &unreported) ? plan.players : 0;
}

void stand_in_destroy(StandIn *stand_in) {
    computer_destroy(stand_in->computer);
    repertoire_free(&stand_in->repertoire);
    free(stand_in);
}

void stand_in_notice(StandIn *stand_in, const SessionEvent *event) {
    computer_notice(stand_in->computer, event);
}

bool stand_in_step(StandIn *stand_in, StandInOutcome *outcome) {
    computer_step(stand_in->computer);
    if (!computer_is_done(stand_in->computer)) return false;
    const ComputerStatus *status = computer_status(stand_in->computer);
    *outcome = (StandInOutcome){status->result, status->ending, status->failure};
    return true;
}

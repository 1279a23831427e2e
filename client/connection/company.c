#include "client/connection/company.h"

#include "client/connection/carrier.h"
#include "client/standalone/stand_in.h"
#include "common/base/clock.h"
#include "common/base/text.h"

/* So that one is not gone before the player has seen how the game ended. */
enum { LINGER_MS = 1500 };

/* A seat always has the same name, and so the same account, with its pet and its prizes. */
static const char *const names[COMPANY_MAX] = {
    "Robo Ash", "Robo Bea", "Robo Cal", "Robo Dot", "Robo Eli", "Robo Fay",
    "Robo Gus", "Robo Hal", "Robo Ivy", "Robo Jo",  "Robo Kit", "Robo Lou",
};

/* {0} is a free seat. */
typedef struct {
    Carrier carrier;
    uint64_t instance;
    SubgameName game;
    int number;        /* Within its instance, in which the player is the first. */
    StandIn *stand_in; /* NULL until its session plays. */
    int64_t goes_ms;   /* 0 while it plays. */
} Guest;

struct Company {
    Standalone *standalone;
    const Session *player;
    Guest guests[COMPANY_MAX];
    Error failure;
};

Company *company_create(Standalone *standalone, const Session *player) {
    Company *company = memory_alloc(1, sizeof *company);
    company->standalone = standalone;
    company->player = player;
    return company;
}

static void send_home(Guest *guest) {
    if (!guest->instance) return;
    if (guest->stand_in) stand_in_destroy(guest->stand_in);
    guest->carrier.transport->destroy(guest->carrier.transport);
    session_destroy(guest->carrier.session);
    *guest = (Guest){0};
}

void company_destroy(Company *company) {
    if (!company) return;
    for (size_t i = 0; i < COMPANY_MAX; i++) send_home(&company->guests[i]);
    free(company);
}

/* NULL unless the player is in it. */
static const char *game_of(const Company *company, uint64_t instance) {
    const JoinedGame *joined;
    for (size_t i = 0; (joined = session_joined_game_at(company->player, i)); i++)
        if (joined->shown.instance == instance) return joined->shown.game;
    return NULL;
}

size_t company_count(const Company *company, uint64_t instance) {
    size_t count = 0;
    for (size_t i = 0; i < COMPANY_MAX; i++) count += company->guests[i].instance == instance;
    return count;
}

bool company_can_play(const Company *company, const char *game) {
    return company && stand_in_is_written(company->standalone, game);
}

bool company_can_call(const Company *company, uint64_t instance) {
    const char *game = company ? game_of(company, instance) : NULL;
    if (!game || !company_can_play(company, game) || !company_count(company, 0)) return false;
    const Package *package = session_subgame(company->player, game);
    return package && (!package->max_players || company_count(company, instance) + 1 < package->max_players);
}

void company_call(Company *company, uint64_t instance) {
    if (!company_can_call(company, instance)) return;
    size_t seat = 0;
    while (company->guests[seat].instance) seat++;
    SessionConfig config = {.name = names[seat], .password = "", .shares_files_with = company->player};
    Guest guest = {.carrier = carrier_create(standalone_admit(company->standalone), &config),
                   .instance = instance,
                   .number = (int)company_count(company, instance) + 2};
    text_copy_clean(guest.game.text, sizeof guest.game.text, game_of(company, instance));
    company->guests[seat] = guest;
}

void company_fill(Company *company, uint64_t instance) {
    if (!company_can_call(company, instance)) return;
    int players = stand_in_planned_players(company->standalone, game_of(company, instance));
    do {
        company_call(company, instance);
    } while ((int)company_count(company, instance) + 1 < players && company_can_call(company, instance));
}

static void give_up(Company *company, Guest *guest, const char *why) {
    error_format(&company->failure, "%s cannot play: %s", names[guest - company->guests], why);
    guest->goes_ms = clock_now_ms();
}

static void take_seat(Company *company, Guest *guest) {
    Error error;
    StandInPart part = {guest->game.text, guest->instance, guest->number};
    guest->stand_in = stand_in_create_beside(company->standalone, guest->carrier.session, part, &error);
    if (!guest->stand_in) give_up(company, guest, error.text);
}

static void play(Company *company, Guest *guest) {
    for (SessionEvent event; session_next_event(guest->carrier.session, &event);)
        stand_in_notice(guest->stand_in, &event);
    StandInOutcome outcome;
    bool is_done = stand_in_step(guest->stand_in, &outcome);
    if (is_done && outcome.result != RESULT_OK) {
        give_up(company, guest, outcome.failure.text);
    } else if (is_done || !game_of(company, guest->instance)) {
        guest->goes_ms = clock_now_ms() + LINGER_MS;
    }
}

static void step_guest(Company *company, Guest *guest) {
    Session *session = guest->carrier.session;
    carrier_receive(&guest->carrier);
    session_step(session, clock_now_ms());
    if (guest->goes_ms) {
        if (clock_now_ms() >= guest->goes_ms) send_home(guest);
    } else if (session_phase(session) == SESSION_ENDED) {
        give_up(company, guest, session_end_reason(session));
    } else if (guest->stand_in) {
        play(company, guest);
    } else if (session_phase(session) == SESSION_PLAYING) {
        take_seat(company, guest);
    }
    if (guest->instance) carrier_send(&guest->carrier);
}

void company_step(Company *company) {
    for (size_t i = 0; i < COMPANY_MAX; i++)
        if (company->guests[i].instance) step_guest(company, &company->guests[i]);
}

bool company_next_failure(Company *company, Error *failure) {
    if (!company || !company->failure.text[0]) return false;
    *failure = company->failure;
    company->failure = (Error){0};
    return true;
}

#include "server/edge/accounts.h"

#include "common/base/duration.h"
#include "common/world/rules.h"
#include "server/edge/outbox.h"
#include "server/edge/password_change.h"
#include "server/edge/shelf.h"
#include "server/edge/talk.h"
#include "server/store/likeness.h"

#include <sodium.h>

#define BAD_INVITE_MESSAGE "That invite code is wrong, used up or out of date."
#define WRONG_PASSWORD_MESSAGE                                                                               \
    "Wrong password. If you are new here, that name or one like it is taken: choose another."

static void fill_job(PasswordJob *job, PeerId peer, Bytes password) {
    *job = (PasswordJob){.peer = peer, .password_size = password.size};
    if (password.size) memcpy(job->password, password.data, password.size);
}

void accounts_keep_credentials(Client *client, Bytes password, Bytes replacement) {
    client->credentials = memory_alloc(1, sizeof *client->credentials);
    fill_job(&client->credentials->password, client->peer, password);
    fill_job(&client->credentials->replacement, client->peer, replacement);
}

void accounts_forget_credentials(Client *client) {
    if (client->credentials) explicit_bzero(client->credentials, sizeof *client->credentials);
    free(client->credentials);
    client->credentials = NULL;
}

StoreRequest *accounts_request(const Edge *edge, const Client *client, StoreKind kind) {
    StoreRequest *request = store_request_create(kind, client->peer);
    request->now_ms = edge->now_ms;
    request->account = client->account;
    request->visit = client->credentials->visit;
    /* Only the hash is stored, so that a copy of the store lets nobody in. */
    crypto_generichash(request->account.token_hash, TOKEN_HASH_BYTES, client->token, TOKEN_BYTES, NULL, 0);
    return request;
}

void accounts_submit(Edge *edge, StoreRequest *request) {
    edge->logins_waiting++;
    edge->config.ports.submit(edge->config.ports.context, request);
}

static void ask_store(Edge *edge, const Client *client, StoreKind kind) {
    accounts_submit(edge, accounts_request(edge, client, kind));
}

void accounts_hash(Edge *edge, const PasswordJob *job) {
    edge->logins_waiting++;
    edge->config.ports.clients.check_password(edge->config.ports.clients.context, job);
}

void accounts_check_password(Edge *edge, Client *client) {
    memcpy(client->credentials->password.hash, client->account.password_hash, PASSWORD_HASH_BYTES);
    accounts_hash(edge, &client->credentials->password);
}

static void make_token(Edge *edge, Client *client) {
    uint64_t number = ++edge->tokens_made;
    crypto_generichash(client->token, TOKEN_BYTES, (const uint8_t *)&number, sizeof number,
                       edge->config.admission.token_key, TOKEN_BYTES);
}

/* True if there is a wait. A client that has played keeps trying by itself. */
static bool must_wait(Edge *edge, Client *client, const char *why, int64_t wait_ms) {
    if (!wait_ms) return false;
    Error reason;
    error_format(&reason, "%s Try again in %s.", why, duration_text(wait_ms).text);
    outbox_send_away(edge, client, reason.text);
    return true;
}

static bool is_owner(const Edge *edge, const Client *client) {
    return edge->doorman.policy.trusts_own_process && !client->address;
}

static const char *login_problem(const Edge *edge, const Client *client, const LoginMessage *login) {
    if (login->token.size == TOKEN_BYTES)
        return NULL; /* It costs no hashing, and its player is in mid-game. */
    if (!login->password.size && !edge->config.admission.allows_empty_passwords && !is_owner(edge, client))
        return "This server needs a password.";
    if (edge->logins_waiting >= LOGINS_MAX_WAITING)
        return "Too many are logging in right now. Try again in a minute.";
    return player_name_problem(login->name);
}

static void begin_checking(Edge *edge, Client *client, const LoginMessage *login) {
    client->stage = STAGE_CHECKING;
    memcpy(client->account.name, login->name, sizeof client->account.name);
    accounts_keep_credentials(client, login->password, (Bytes){0});
    Visit *visit = &client->credentials->visit;
    *visit = (Visit){.address = client->address, .appearance = login->appearance};
    if (edge->doorman.policy.invite_only) invite_code_tidy(visit->invite, login->invite);
    if (login->token.size == TOKEN_BYTES) {
        memcpy(client->token, login->token.data, TOKEN_BYTES);
        ask_store(edge, client, STORE_RESUME_SESSION);
    } else {
        make_token(edge, client);
        ask_store(edge, client, STORE_FIND_ACCOUNT);
    }
}

void accounts_log_in(Edge *edge, Client *client, const LoginMessage *login) {
    const char *problem = login_problem(edge, client, login);
    if (problem) {
        outbox_drop(edge, client, problem);
    } else if (!edge->config.directory->members[THIS_MEMBER].epoch) { /* It has no lease to write with. */
        outbox_send_away(edge, client, NO_STORE_MESSAGE);
    } else if (!must_wait(edge, client, "There have been too many logins from your address.",
                          doorman_allow_login(&edge->doorman, client->address, edge->now_ms))) {
        begin_checking(edge, client, login);
    }
}

static bool turn_away_if_banned(Edge *edge, Client *client, const Sanctions *sanctions, SanctionKind kind) {
    const Sanction *ban = sanctions_find(sanctions, kind);
    /* So that a host cannot shut out its own admins with a whole network. */
    if (!ban || (kind == SANCTION_ADDRESS_BAN && client->account.role == ROLE_ADMIN)) return false;
    outbox_drop(edge, client, sanction_notice(ban, edge->now_ms).text);
    return true;
}

static bool turn_away_if_full(Edge *edge, Client *client) {
    uint32_t most = edge->doorman.policy.max_players;
    if (!most || edge->by_avatar.count < most || client->account.role >= ROLE_MODERATOR ||
        id_map_get(&edge->by_avatar, client->account.avatar.value))
        return false;
    outbox_send_away(edge, client, "The server is full. Try again later.");
    return true;
}

static bool has_invite(Edge *edge, Client *client, const Visit *visit) {
    if (!visit->invite[0]) {
        outbox_drop(edge, client,
                    "There is no account of that name, and a new one needs an invite code here.");
        return false;
    }
    if (must_wait(edge, client, "There have been too many wrong invite codes from your address.",
                  doorman_allow_guess(&edge->doorman, client->address, NULL, edge->now_ms)))
        return false;
    if (visit->invite_is_good) {
        doorman_note_right_guess(&edge->doorman, client->address, NULL, edge->now_ms);
    } else {
        outbox_drop(edge, client, BAD_INVITE_MESSAGE);
    }
    return visit->invite_is_good;
}

static bool may_register(Edge *edge, Client *client, const Visit *visit) {
    if (!likeness_of(client->account.name).text[0]) {
        outbox_drop(edge, client, "A name needs a character that can be seen.");
        return false;
    }
    if (strcmp(likeness_of(client->account.name).text, likeness_of(CONSOLE_NAME).text) == 0) {
        outbox_drop(edge, client, "That name is the server's own. Choose another.");
        return false;
    }
    if (edge->doorman.policy.invite_only) return has_invite(edge, client, visit);
    return !must_wait(edge, client, "Too many accounts have been made from your address.",
                      doorman_allow_registration(&edge->doorman, client->address, edge->now_ms));
}

static bool may_guess(Edge *edge, Client *client) {
    if (!client->account.password_hash[0]) {
        outbox_drop(edge, client, "That account has no password, so nobody can log in to it.");
        return false;
    }
    return !must_wait(edge, client, "There have been too many wrong passwords.",
                      doorman_allow_guess(&edge->doorman, client->address, &client->account, edge->now_ms));
}

/* Whatever can be refused is refused before it costs a hash. An account's own ban is for its player to hear.
 */
static void on_looked_up(Edge *edge, Client *client, const StoreRequest *request) {
    if (turn_away_if_banned(edge, client, &request->sanctions, SANCTION_ADDRESS_BAN) ||
        turn_away_if_full(edge, client))
        return;
    if (request->status == STORE_OK ? may_guess(edge, client) : may_register(edge, client, &request->visit))
        accounts_check_password(edge, client);
}

/* The avatar of a client that resumes never leaves the world, nor its games. */
static void take_place_of_earlier(Edge *edge, Client *client, bool resumes) {
    Client *earlier = id_map_get(&edge->by_avatar, client->account.avatar.value);
    if (earlier && resumes) outbox_send_away(edge, earlier, NULL);
    if (earlier && !resumes) outbox_drop(edge, earlier, REPLACED_MESSAGE);
    id_map_put(&edge->by_avatar, client->account.avatar.value, client);
}

static void admit(Edge *edge, Client *client, const StoreRequest *request) {
    if (turn_away_if_banned(edge, client, &request->sanctions, SANCTION_BAN) ||
        turn_away_if_banned(edge, client, &request->sanctions, SANCTION_ADDRESS_BAN) ||
        turn_away_if_full(edge, client))
        return;
    accounts_forget_credentials(client);
    take_place_of_earlier(edge, client, request->kind == STORE_RESUME_SESSION);
    talk_begin(client, request);
    client->stage = STAGE_LOADING;
    client->waiting_since_ms = edge->now_ms;
    WelcomeMessage welcome = {.rules = edge->config.rules, .token = {client->token, TOKEN_BYTES}};
    shelf_welcome(edge->shelf, client, &welcome);
    outbox_send(edge, client, &(Message){MESSAGE_WELCOME, .welcome = welcome});
}

static void register_account(Edge *edge, Client *client, const char *password_hash) {
    StoreRequest *request = accounts_request(edge, client, STORE_CREATE_ACCOUNT);
    request->account.role = is_owner(edge, client) ? ROLE_ADMIN : ROLE_PLAYER;
    memcpy(request->account.password_hash, password_hash, PASSWORD_HASH_BYTES);
    request->account.address = client->address;
    request->account.appearance = request->visit.appearance;
    Whereabouts start = {.point = atlas_spawn_point(edge->config.atlas, &edge->random)};
    Row avatar = {
        .version = 1,
        .object_class = OBJECT_CLASS_AVATAR,
        .type = "avatar",
        .location = location_of(edge->config.atlas, start, &request->arena),
        .capacity_g = edge->config.rules.inventory_g,
    };
    memcpy(avatar.name, client->account.name, sizeof avatar.name);
    array_push(&request->rows, avatar);
    accounts_submit(edge, request);
}

static void note_guess(Edge *edge, const Client *client, const PasswordJob *job) {
    if (job->outcome == PASSWORD_WRONG) {
        log_write(&edge->config.ports.log, LOG_WARNING, "wrong password for %s from %s", client->account.name,
                  ipv4_text(client->address).text);
    } else if (strcmp(job->hash, client->account.password_hash) == 0) {
        doorman_note_right_guess(&edge->doorman, client->address, &client->account, edge->now_ms);
    }
}

void edge_password_checked(Edge *edge, const PasswordJob *job, int64_t now_ms) {
    edge->now_ms = now_ms;
    edge->logins_waiting--;
    Client *client = client_find(edge, job->peer);
    if (!client) return;
    if (client->account.avatar.value) note_guess(edge, client, job);
    if (client->stage == STAGE_PLAYING) {
        password_change_checked(edge, client, job);
    } else if (job->outcome != PASSWORD_RIGHT) {
        outbox_drop(edge, client,
                    job->outcome == PASSWORD_WRONG ? WRONG_PASSWORD_MESSAGE : NOT_CHECKED_MESSAGE);
    } else if (client->account.avatar.value) {
        ask_store(edge, client, STORE_BEGIN_SESSION);
    } else {
        register_account(edge, client, job->hash);
    }
}

static bool password_has_changed_meanwhile(const Client *client, const StoreRequest *request) {
    return request->kind == STORE_BEGIN_SESSION &&
           strcmp(client->credentials->password.hash, request->account.password_hash) != 0;
}

static void continue_login(Edge *edge, Client *client, const StoreRequest *request) {
    if (request->status == STORE_OK) client->account = request->account;
    if (request->status == STORE_FAILED || request->status == STORE_FENCED) {
        outbox_send_away(edge, client, NO_STORE_MESSAGE);
    } else if (request->kind == STORE_FIND_ACCOUNT) {
        on_looked_up(edge, client, request);
    } else if (request->status == STORE_CONFLICT) { /* Another client registered the name meanwhile. */
        ask_store(edge, client, STORE_FIND_ACCOUNT);
    } else if (request->status == STORE_NOT_FOUND) {
        outbox_drop(edge, client,
                    request->kind == STORE_CREATE_ACCOUNT ? BAD_INVITE_MESSAGE : REPLACED_MESSAGE);
    } else if (password_has_changed_meanwhile(client, request)) {
        outbox_drop(edge, client, WRONG_PASSWORD_MESSAGE);
    } else {
        admit(edge, client, request);
    }
}

void edge_complete(Edge *edge, const StoreRequest *request, int64_t now_ms) {
    edge->now_ms = now_ms;
    edge->logins_waiting--;
    Client *client = client_find(edge, request->ticket);
    if (client)
        (request->kind == STORE_CHANGE_PASSWORD ? password_change_stored : continue_login)(edge, client,
                                                                                           request);
}

#include "server/edge/password_change.h"

#include "common/base/duration.h"
#include "server/edge/accounts.h"
#include "server/edge/outbox.h"

static const Rate changes = {5, MINUTE_MS};

static Bytes bytes_of(const char *text) {
    return (Bytes){(const uint8_t *)text, strlen(text)};
}

static const char *problem_with(Edge *edge, Client *client, const char *old, const char *new) {
    if (!client->address) return "An offline game has no passwords.";
    if (!*new) return "The new password cannot be empty.";
    if (strlen(old) > PASSWORD_MAX_BYTES || strlen(new) > PASSWORD_MAX_BYTES)
        return "A password may have at most 256 bytes.";
    if (client->credentials) return "Your password is being changed already.";
    if (!allowance_take(&client->password_changes, changes, edge->now_ms) ||
        doorman_allow_guess(&edge->doorman, client->address, &client->account, edge->now_ms))
        return "You have tried that too often. Wait a while.";
    return NULL;
}

void edge_change_password(Edge *edge, PeerId peer, const char *old, const char *new) {
    Client *client = client_find(edge, peer);
    if (!client || client->stage != STAGE_PLAYING) return;
    const char *problem = problem_with(edge, client, old, new);
    if (problem) {
        outbox_notice(edge, client, problem);
        return;
    }
    accounts_keep_credentials(client, bytes_of(old), bytes_of(new));
    accounts_check_password(edge, client);
}

static void finish(Edge *edge, Client *client, const char *notice) {
    accounts_forget_credentials(client);
    outbox_notice(edge, client, notice);
}

void password_change_checked(Edge *edge, Client *client, const PasswordJob *job) {
    Credentials *credentials = client->credentials;
    if (job->outcome != PASSWORD_RIGHT) {
        finish(edge, client,
               job->outcome == PASSWORD_WRONG ? "That is not your old password, so nothing was changed."
                                              : NOT_CHECKED_MESSAGE);
    } else if (credentials->replacement.password_size) {
        accounts_hash(edge, &credentials->replacement);
        credentials->replacement.password_size = 0;
    } else {
        StoreRequest *request = accounts_request(edge, client, STORE_CHANGE_PASSWORD);
        memcpy(request->account.password_hash, job->hash, PASSWORD_HASH_BYTES);
        accounts_submit(edge, request);
    }
}

void password_change_stored(Edge *edge, Client *client, const StoreRequest *request) {
    if (request->status != STORE_OK) {
        finish(edge, client, result_text(RESULT_STORE_UNAVAILABLE));
        return;
    }
    memcpy(client->account.password_hash, request->account.password_hash, PASSWORD_HASH_BYTES);
    log_write(&edge->config.ports.log, LOG_INFO, "%s has a new password", client->account.name);
    finish(edge, client, "Your password has been changed.");
}

#include "server/admin/accounts.h"

#include "common/base/duration.h"
#include "common/base/text.h"
#include "server/host/passwords.h"

#include <sodium.h>

enum { INVITE_LETTERS = 12, PASSWORD_LETTERS = 20, INVITE_USES_MAX = 100 * 1000 };

#define INVITE_LIFE_MS (7 * DAY_MS)

/* Nearly five bits a letter, and none that is easily taken for another. */
static void make_code(char code[INVITE_MAX_BYTES + 1], size_t letters) {
    static const char alphabet[] = "abcdefghjkmnpqrstuvwxyz23456789";
    char drawn[INVITE_MAX_BYTES + 1] = {0};
    for (size_t i = 0; i < letters; i++) drawn[i] = alphabet[randombytes_uniform(sizeof alphabet - 1)];
    invite_code_tidy(code, drawn);
}

static StoreRequest *about_subject(const Call *call, StoreKind kind) {
    StoreRequest *request = store_request_create(kind, 0);
    request->account = call->subject;
    return request;
}

static CallOutcome role_was_set(Call *call, const StoreRequest *request) {
    const Account *account = &request->account;
    call_direct(call, (DirectiveMessage){DIRECTIVE_KIND_SET_ROLE, account->avatar, .role = account->role},
                "");
    return call_succeed(call, "%s now has the role %s.", account->name, role_name(account->role));
}

static CallOutcome set_role_of_subject(Call *call) {
    StoreRequest *request = about_subject(call, STORE_SET_ROLE);
    role_from_name(call->text, &request->account.role);
    return call_store(call, request, role_was_set);
}

CallOutcome role_command(Call *call) {
    const char *name = text_next_word(&call->arguments);
    call->text = call_rest_of_line(call);
    if (!name || !role_from_name(call->text, &(Role){0})) return CALL_MISUSED;
    return call_find_account(call, name, set_role_of_subject);
}

CallOutcome password_command(Call *call) {
    if (!call->caller.peer) return call_fail(call, "Only a player has a password; use reset-password.");
    const char *old = text_next_word(&call->arguments), *new = text_next_word(&call->arguments);
    if (!new || text_next_word(&call->arguments)) return CALL_MISUSED;
    edge_change_password(call_edge(call), call->caller.peer, old, new);
    return CALL_DONE;
}

static CallOutcome password_was_reset(Call *call, const StoreRequest *request) {
    call_direct(call, (DirectiveMessage){DIRECTIVE_KIND_EXPEL, .avatar = request->account.avatar},
                "An admin has reset your password. Ask for the new one.");
    return call_succeed(call, "The password of %s is now %s", request->account.name, call->code);
}

/* It is random and long, so the cheapest hash keeps it safe, and that is quick enough for this thread. */
static CallOutcome reset_password_of_subject(Call *call) {
    if (id_equal(call->subject.avatar, call->caller.avatar))
        return call_fail(call, "Change your own with /password, or reset it from the console.");
    make_code(call->code, PASSWORD_LETTERS);
    PasswordJob job = {.password_size = strlen(call->code)};
    memcpy(job.password, call->code, job.password_size);
    password_run(&job, true);
    if (job.outcome != PASSWORD_RIGHT) return call_fail(call, "The new password could not be hashed.");
    StoreRequest *request = about_subject(call, STORE_RESET_PASSWORD);
    memcpy(request->account.password_hash, job.hash, PASSWORD_HASH_BYTES);
    return call_store(call, request, password_was_reset);
}

CallOutcome reset_password_command(Call *call) {
    const char *name = text_next_word(&call->arguments);
    if (!name || text_next_word(&call->arguments)) return CALL_MISUSED;
    return call_find_account(call, name, reset_password_of_subject);
}

static CallOutcome describe_invite(Call *call, const Invite *invite) {
    return call_succeed(call, "%s lets %u in, for %s (made by %s)", invite->code, invite->uses_left,
                        duration_text(invite->until_ms - call_now_ms(call)).text, invite->issuer);
}

static CallOutcome invite_was_stored(Call *call, const StoreRequest *request) {
    if (request->status == STORE_NOT_FOUND) return call_fail(call, "There is no such invite.");
    return request->invite.uses_left ? describe_invite(call, &request->invite)
                                     : call_succeed(call, "Withdrawn.");
}

static CallOutcome store_invite(Call *call, Invite invite) {
    StoreRequest *request = store_request_create(STORE_PUT_INVITE, 0);
    text_copy_clean(invite.issuer, sizeof invite.issuer, call->caller.name);
    request->invite = invite;
    return call_store(call, request, invite_was_stored);
}

CallOutcome invite_command(Call *call) {
    Invite invite = {.until_ms = call_now_ms(call) + INVITE_LIFE_MS};
    int64_t uses = 1;
    const char *word = text_next_word(&call->arguments);
    if (word && !word[strspn(word, "0123456789")]) {
        if (!text_to_integer(word, 1, INVITE_USES_MAX, &uses))
            return call_fail(call, "An invite lets from 1 to %d in.", INVITE_USES_MAX);
        word = text_next_word(&call->arguments);
    }
    if (text_next_word(&call->arguments)) return CALL_MISUSED;
    if (word && !call_read_end(call, word, &invite.until_ms)) return CALL_FAILED;
    invite.uses_left = (uint32_t)uses;
    make_code(invite.code, INVITE_LETTERS);
    return store_invite(call, invite);
}

CallOutcome uninvite_command(Call *call) {
    Invite invite = {0};
    invite_code_tidy(invite.code, call_rest_of_line(call));
    return *invite.code ? store_invite(call, invite) : CALL_MISUSED;
}

static CallOutcome list_invites(Call *call, const StoreRequest *request) {
    ARRAY_EACH (invite, &request->invites) describe_invite(call, invite);
    return request->invites.count ? CALL_DONE : call_succeed(call, "There are no invites.");
}

CallOutcome invites_command(Call *call) {
    return call_store(call, store_request_create(STORE_LIST_INVITES, 0), list_invites);
}

#include "server/admin/sanctions.h"

#include "common/base/text.h"

#include <ctype.h>

static CallOutcome kick_subject(Call *call) {
    if (call->subject.role > call->caller.role)
        return call_fail(call, "%s outranks you.", call->subject.name);
    char *farewell = memory_format("You were kicked%s%s", *call->text ? ": " : ".", call->text);
    call_direct(call, (DirectiveMessage){DIRECTIVE_KIND_EXPEL, .avatar = call->subject.avatar}, farewell);
    free(farewell);
    return call_succeed(call, "Kicked %s.", call->subject.name);
}

CallOutcome kick_command(Call *call) {
    const char *name = text_next_word(&call->arguments);
    call->text = call_rest_of_line(call);
    return name ? call_find_player(call, name, kick_subject) : CALL_MISUSED;
}

static Network network_of(const Sanction *sanction) {
    return (Network){(Ipv4)sanction->first, (Ipv4)sanction->last};
}

static const char *participle(SanctionKind kind) {
    return kind == SANCTION_MUTE ? "muted" : "banned";
}

void sanctions_describe(Call *call, const Sanction *sanction) {
    bool is_address = sanction->kind == SANCTION_ADDRESS_BAN;
    if (is_address && call->caller.role < ROLE_ADMIN) return;
    call_succeed(call, "%s is %s by %s%s",
                 is_address ? network_text(network_of(sanction)).text : sanction->account_name,
                 participle(sanction->kind), sanction->issuer,
                 sanction_terms(sanction, call_now_ms(call)).text);
}

static void enforce(Call *call, const Sanction *sanction) {
    static const DirectiveKind kinds[] = {[SANCTION_BAN] = DIRECTIVE_KIND_EXPEL,
                                          [SANCTION_MUTE] = DIRECTIVE_KIND_MUTE,
                                          [SANCTION_ADDRESS_BAN] = DIRECTIVE_KIND_EXPEL_ADDRESSES};
    if (!sanction->until_ms && sanction->kind != SANCTION_MUTE) return;
    DirectiveMessage directive = {kinds[sanction->kind], call->subject.avatar,
                                  .first_address = network_of(sanction).first,
                                  .last_address = network_of(sanction).last, .until_ms = sanction->until_ms};
    SanctionText notice = sanction_notice(sanction, call_now_ms(call));
    call_direct(call, directive, sanction->until_ms ? notice.text : "You may speak again.");
}

static CallOutcome sanction_was_stored(Call *call, const StoreRequest *request) {
    const Sanction *sanction = &request->sanction;
    NetworkText network = network_text(network_of(sanction));
    const char *whom = sanction->kind == SANCTION_ADDRESS_BAN ? network.text : call->subject.name;
    if (request->status == STORE_NOT_FOUND)
        return call_fail(call, "%s is not %s.", whom, participle(sanction->kind));
    enforce(call, sanction);
    if (!sanction->until_ms)
        return call_succeed(call, "%s is no longer %s.", whom, participle(sanction->kind));
    return call_succeed(call, "%s is %s%s", whom, participle(sanction->kind),
                        sanction_terms(sanction, call_now_ms(call)).text);
}

static CallOutcome store_sanction(Call *call, uint64_t first, uint64_t last) {
    StoreRequest *request = store_request_create(STORE_PUT_SANCTION, 0);
    request->sanction = call->sanction;
    request->sanction.first = first;
    request->sanction.last = last;
    text_copy_clean(request->sanction.issuer, sizeof request->sanction.issuer, call->caller.name);
    return call_store(call, request, sanction_was_stored);
}

/* Unlike a kick, these last, so equals may not use them on each other, nor lift their own. */
static CallOutcome sanction_subject(Call *call) {
    const Account *subject = &call->subject;
    if (call->caller.peer && subject->role >= call->caller.role)
        return call_fail(call, "That needs a higher role than %s has.", subject->name);
    if (call->sanction.kind != SANCTION_ADDRESS_BAN)
        return store_sanction(call, subject->avatar.value, subject->avatar.value);
    if (!subject->address) return call_fail(call, "The address of %s is not known.", subject->name);
    return store_sanction(call, subject->address, subject->address);
}

static CallOutcome sanction(Call *call, const char *whom) {
    Network network;
    if (call->sanction.kind == SANCTION_ADDRESS_BAN && network_parse(whom, &network))
        return store_sanction(call, network.first, network.last);
    return call_find_account(call, whom, sanction_subject);
}

/* A word that starts with a digit must be a duration, or "3 days" would be the reason of a ban for good. */
static bool read_terms(Call *call, Sanction *sanction) {
    const char *next = call->arguments + strspn(call->arguments, " \"");
    sanction->until_ms = FOREVER_MS;
    if (isdigit((unsigned char)*next) &&
        !call_read_end(call, text_next_word(&call->arguments), &sanction->until_ms))
        return false;
    if (text_copy_clean(sanction->reason, sizeof sanction->reason, call_rest_of_line(call))) return true;
    call_fail(call, "A reason may have at most %d bytes.", REASON_MAX_BYTES);
    return false;
}

static CallOutcome impose(Call *call, SanctionKind kind) {
    const char *whom = text_next_word(&call->arguments);
    if (!whom) return CALL_MISUSED;
    call->sanction.kind = kind;
    return read_terms(call, &call->sanction) ? sanction(call, whom) : CALL_FAILED;
}

static CallOutcome lift(Call *call, SanctionKind kind) {
    const char *whom = call_rest_of_line(call);
    call->sanction.kind = kind;
    return *whom ? sanction(call, whom) : CALL_MISUSED;
}

CallOutcome ban_command(Call *call) {
    return impose(call, SANCTION_BAN);
}

CallOutcome unban_command(Call *call) {
    return lift(call, SANCTION_BAN);
}

CallOutcome mute_command(Call *call) {
    return impose(call, SANCTION_MUTE);
}

CallOutcome unmute_command(Call *call) {
    return lift(call, SANCTION_MUTE);
}

CallOutcome ban_address_command(Call *call) {
    return impose(call, SANCTION_ADDRESS_BAN);
}

CallOutcome unban_address_command(Call *call) {
    return lift(call, SANCTION_ADDRESS_BAN);
}

static CallOutcome list_sanctions(Call *call, const StoreRequest *request) {
    ARRAY_EACH (each, &request->sanctions) sanctions_describe(call, each);
    return call->reply.size ? CALL_DONE : call_succeed(call, "Nobody is banned or muted.");
}

CallOutcome bans_command(Call *call) {
    return call_store(call, store_request_create(STORE_LIST_SANCTIONS, 0), list_sanctions);
}

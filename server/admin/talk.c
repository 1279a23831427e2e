#include "server/admin/talk.h"

#include "common/base/text.h"

CallOutcome shout_command(Call *call) {
    const char *text = call_rest_of_line(call);
    if (!*text) return CALL_MISUSED;
    if (!call->caller.peer) return call_fail(call, "Only a player can shout; use announce.");
    edge_shout(call_edge(call), call->caller.peer, text);
    return CALL_DONE;
}

CallOutcome announce_command(Call *call) {
    const char *text = call_rest_of_line(call);
    if (!*text) return CALL_MISUSED;
    call_direct(call, (DirectiveMessage){.kind = DIRECTIVE_KIND_ANNOUNCE}, text);
    return call_succeed(call, "Announced.");
}

/* A whisperer is not told of being ignored. */
static CallOutcome whisper_to_subject(Call *call) {
    DirectiveMessage whisper = {DIRECTIVE_KIND_WHISPER, call->subject.avatar, .speaker = call->caller.avatar};
    text_copy_clean(whisper.speaker_name, sizeof whisper.speaker_name, call->caller.name);
    call_direct(call, whisper, call->text);
    return call_succeed(call, "You whisper to %s: %s", call->subject.name, call->text);
}

static CallOutcome whisper_to(Call *call, const char *name) {
    call->text = call_rest_of_line(call);
    if (!name || !*call->text) return CALL_MISUSED;
    Error why;
    if (call->caller.peer && edge_is_muted(call_edge(call), call->caller.peer, &why))
        return call_fail(call, "%s", why.text);
    return call_find_player(call, name, whisper_to_subject);
}

CallOutcome whisper_command(Call *call) {
    return whisper_to(call, text_next_word(&call->arguments));
}

CallOutcome reply_command(Call *call) {
    const char *name = call->caller.peer ? edge_last_whisperer(call_edge(call), call->caller.peer) : NULL;
    return name ? whisper_to(call, name) : call_fail(call, "Nobody has whispered to you.");
}

static CallOutcome list_ignored(Call *call, const StoreRequest *request) {
    call_succeed(call, request->ignorings.count ? "You are ignoring:" : "You are ignoring nobody.");
    ARRAY_EACH (ignoring, &request->ignorings) call_succeed(call, "%s", ignoring->speaker_name);
    return CALL_DONE;
}

static CallOutcome ignoring_was_stored(Call *call, const StoreRequest *request) {
    const char *name = call->subject.name;
    if (request->status == STORE_CONFLICT)
        return call_fail(call, "You can ignore at most %d players.", IGNORED_MAX);
    if (request->status == STORE_NOT_FOUND) return call_fail(call, "You are not ignoring %s.", name);
    bool ignores = request->kind == STORE_IGNORE;
    edge_set_ignoring(call_edge(call), call->caller.peer, call->subject.avatar, ignores);
    return call_succeed(call, ignores ? "You are now ignoring %s." : "You can hear %s again.", name);
}

static CallOutcome ask_store(Call *call, StoreKind kind, CallStep *then) {
    StoreRequest *request = store_request_create(kind, 0);
    request->ignoring = (Ignoring){call->caller.avatar, .speaker = call->subject.avatar};
    return call_store(call, request, then);
}

static CallOutcome ignore_subject(Call *call) {
    if (id_equal(call->subject.avatar, call->caller.avatar))
        return call_fail(call, "You cannot ignore yourself.");
    return ask_store(call, STORE_IGNORE, ignoring_was_stored);
}

static CallOutcome unignore_subject(Call *call) {
    return ask_store(call, STORE_UNIGNORE, ignoring_was_stored);
}

CallOutcome ignore_command(Call *call) {
    const char *name = call_rest_of_line(call);
    if (!call_is_from_player(call)) return CALL_FAILED;
    return *name ? call_find_account(call, name, ignore_subject)
                 : ask_store(call, STORE_LIST_IGNORED, list_ignored);
}

CallOutcome unignore_command(Call *call) {
    const char *name = call_rest_of_line(call);
    if (!call_is_from_player(call)) return CALL_FAILED;
    return *name ? call_find_account(call, name, unignore_subject) : CALL_MISUSED;
}

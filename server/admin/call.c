#include "server/admin/call.h"

#include "common/base/duration.h"
#include "common/base/text.h"

#include <stdarg.h>
#include <stdio.h>
#include <strings.h>

Call *call_create(Admin *admin, const Caller *caller, const char *line) {
    Call *call = memory_alloc(1, sizeof *call);
    *call = (Call){.admin = admin, .caller = *caller, .arguments = call->words};
    text_copy_clean(call->words, sizeof call->words, line);
    text_copy_clean(call->caller_name, sizeof call->caller_name, caller->name);
    call->caller.name = call->caller_name;
    return call;
}

void call_destroy(Call *call) {
    buffer_free(&call->reply);
    explicit_bzero(call, sizeof *call); /* It may hold a password. */
    free(call);
}

void call_finish(Call *call, bool ok) {
    const char *reply = buffer_text(&call->reply);
    if (!ok && call->logged_as) {
        log_write(host_log(call->admin->host), LOG_INFO, "%s could not %s: %.*s", call->caller.name,
                  call->logged_as, (int)strcspn(reply, "\n"), reply);
    }
    call->caller.answer(call->caller.context, call->caller.id, ok, reply);
    call_destroy(call);
}

static void add_line(Call *call, const char *format, va_list values) {
    char line[sizeof((ChatMessage *)0)->text];
    vsnprintf(line, sizeof line, format, values);
    char clean[sizeof line];
    text_copy_clean(clean, sizeof clean, line);
    buffer_format(&call->reply, "%s\n", clean);
}

CallOutcome call_succeed(Call *call, const char *format, ...) {
    va_list values;
    va_start(values, format);
    add_line(call, format, values);
    va_end(values);
    return CALL_DONE;
}

CallOutcome call_fail(Call *call, const char *format, ...) {
    va_list values;
    va_start(values, format);
    add_line(call, format, values);
    va_end(values);
    return CALL_FAILED;
}

Call *call_next_waiting(Admin *admin) {
    Call *call = admin->waiting.items[0];
    array_remove(&admin->waiting, 0, 1);
    return call;
}

CallOutcome call_ask_store(Call *call, StoreRequest *request, StoreDone *done) {
    array_push(&call->admin->waiting, call);
    store_thread_submit(host_store(call->admin->host), request, done, call->admin);
    return CALL_WAITING;
}

static void finish_unless_waiting(Call *call, CallOutcome outcome) {
    if (outcome != CALL_WAITING) call_finish(call, outcome == CALL_DONE);
}

static void store_has_answered(void *context, const StoreRequest *request) {
    Call *call = call_next_waiting(context);
    bool has_failed = request->status == STORE_FAILED || request->status == STORE_FENCED;
    finish_unless_waiting(call, has_failed ? call_fail(call, "%s", result_text(RESULT_STORE_UNAVAILABLE))
                                           : call->step(call, request));
}

CallOutcome call_store(Call *call, StoreRequest *request, CallStep *then) {
    call->step = then;
    request->now_ms = call_now_ms(call);
    return call_ask_store(call, request, store_has_answered);
}

static CallOutcome account_was_sought(Call *call, const StoreRequest *request) {
    call->subject = request->account;
    return call_found_account(call, request) ? call->sequel(call) : CALL_FAILED;
}

static CallOutcome player_was_sought(Call *call, const StoreRequest *request) {
    call->subject = request->account;
    if (request->status == STORE_OK && request->visit.is_online) return call->sequel(call);
    return call_fail(call, "Nobody called %s is online.", request->account.name);
}

StoreRequest *call_request_for_account(const char *name) {
    StoreRequest *request = store_request_create(STORE_FIND_ACCOUNT, 0);
    text_copy_clean(request->account.name, sizeof request->account.name, name);
    return request;
}

CallOutcome call_find_account(Call *call, const char *name, CallSequel *then) {
    call->sequel = then;
    return call_store(call, call_request_for_account(name), account_was_sought);
}

/* This edge's own are found without the store, so that they can be kicked while it is down. */
CallOutcome call_find_player(Call *call, const char *name, CallSequel *then) {
    size_t cursor = 0;
    for (PlayerInfo player; call_edge(call) && edge_next_player(call_edge(call), &cursor, &player);) {
        if (strcasecmp(player.account->name, name) != 0) continue;
        call->subject = *player.account;
        return then(call);
    }
    call->sequel = then;
    return call_store(call, call_request_for_account(name), player_was_sought);
}

static CallOutcome explain_refusal(Call *call, Result result) {
    const char *name = call->subject.name;
    switch (result) {
    case RESULT_GONE: return call_fail(call, "%s has left.", name);
    case RESULT_BUSY: return call_fail(call, "%s was too busy; try again.", name);
    case RESULT_HAND_FULL: return call_fail(call, "%s is holding something already.", name);
    case RESULT_UNKNOWN:
        return call_fail(call, "A server did not answer in time, so it may or may not be done.");
    default: return call_fail(call, "%s", result_text(result));
    }
}

static void favour_has_ended(void *context, const FavourDoneMessage *done) {
    Call *call = context;
    finish_unless_waiting(call, done->result == RESULT_OK ? call->favour_step(call, done)
                                                          : explain_refusal(call, done->result));
}

CallOutcome call_ask_favour(Call *call, CallFavourStep *then) {
    call->favour_step = then;
    call->favour.avatar = call->subject.avatar;
    liaison_ask(core_liaison(host_core(call->admin->host)), call->favour, favour_has_ended, call);
    return CALL_WAITING;
}

void call_direct(Call *call, DirectiveMessage directive, const char *text) {
    text_copy_clean(directive.text, sizeof directive.text, text);
    liaison_direct(core_liaison(host_core(call->admin->host)), &directive);
}

int64_t call_now_ms(const Call *call) {
    return host_now_ms(call->admin->host);
}

Edge *call_edge(const Call *call) {
    return core_edge(host_core(call->admin->host));
}

Games *call_games(const Call *call) {
    return core_games(host_core(call->admin->host));
}

bool call_has_steward(Call *call) {
    if (games_steward(call_games(call)) != NO_MEMBER) return true;
    buffer_format(&call->reply, "No node runs the subgames just now; try again.\n");
    return false;
}

bool call_is_from_player(Call *call) {
    if (!call->caller.peer) call_fail(call, "Only a player can do that.");
    return call->caller.peer != 0;
}

bool call_read_end(Call *call, const char *duration, int64_t *until_ms) {
    int64_t duration_ms;
    if (!duration_parse(duration, &duration_ms)) {
        call_fail(call, "'%s' is not a duration; write it as 30m, 12h, 3d or 2w.", duration);
        return false;
    }
    *until_ms = call_now_ms(call) + duration_ms;
    return true;
}

bool call_found_account(Call *call, const StoreRequest *request) {
    if (request->status == STORE_NOT_FOUND) {
        buffer_format(&call->reply, "There is no account called %s.\n", request->account.name);
    } else if (request->status != STORE_OK) {
        buffer_format(&call->reply, "%s\n", result_text(RESULT_STORE_UNAVAILABLE));
    }
    return request->status == STORE_OK;
}

static bool is_all_quoted(const char *text) {
    while (*text == '"') {
        for (text++; *text && *text != '"'; text++) text += text[0] == '\\' && text[1];
        if (!*text++) return false;
        if (*text != ' ') break;
        text += strspn(text, " ");
    }
    return !*text;
}

const char *call_rest_of_line(Call *call) {
    char *rest = text_trim(call->arguments), *unread = rest, *end = rest;
    if (!is_all_quoted(rest)) return rest;
    for (const char *word; (word = text_next_word(&unread));) {
        size_t length = strlen(word);
        if (end != rest) *end++ = ' ';
        memmove(end, word, length + 1);
        end += length;
    }
    return rest;
}

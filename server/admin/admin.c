#include "server/admin/admin.h"

#include "common/base/text.h"
#include "server/admin/commands.h"

enum { CHAT_ANSWER_MAX_LINES = 200 };

/* A line that was misused is not logged, in case it has a password in it. */
static CallOutcome run_command(Call *call, const Command *command, const char *line) {
    bool has_stray_words = !*command->arguments && text_next_word(&call->arguments);
    CallOutcome outcome = has_stray_words ? CALL_MISUSED : command->run(call);
    if (outcome == CALL_MISUSED) {
        call->logged_as = NULL;
        call_fail(call, "Usage: %s%s%s", call->caller.peer ? "/" : "", command->name, command->arguments);
    }
    if (call->logged_as)
        log_write(host_log(call->admin->host), LOG_INFO, "%s ran: %s", call->caller.name, line);
    return outcome;
}

static CallOutcome dispatch(Call *call, const char *line) {
    const char *name = text_next_word(&call->arguments);
    const Command *command = name ? command_named(name) : NULL;
    if (!command)
        return call_fail(call, "There is no command '%s'; try %shelp.", name ? name : "",
                         call->caller.peer ? "/" : "");
    if (command->needs > ROLE_PLAYER) call->logged_as = command->name;
    if (call->caller.role < command->needs)
        return call_fail(call, "That needs the role %s.", role_name(command->needs));
    return run_command(call, command, line);
}

void admin_run(Admin *admin, const Caller *caller, const char *line) {
    Call *call = call_create(admin, caller, line);
    CallOutcome outcome = dispatch(call, line);
    if (outcome != CALL_WAITING) call_finish(call, outcome == CALL_DONE);
}

static void answer_in_chat(void *context, uint64_t peer, bool ok, const char *text) {
    (void)ok;
    Edge *edge = core_edge(host_core(((Admin *)context)->host));
    char *lines = memory_copy_text(text), *rest = lines;
    const char *line;
    for (int count = 0; count <= CHAT_ANSWER_MAX_LINES && (line = strsep(&rest, "\n")) && *line; count++)
        edge_notify(edge, peer, count < CHAT_ANSWER_MAX_LINES ? line : "The rest is too long for chat.");
    free(lines);
}

static void role_was_read(void *context, const StoreRequest *request) {
    Call *asking = call_next_waiting(context);
    asking->caller.role = request->status == STORE_OK ? request->account.role : ROLE_PLAYER;
    admin_run(context, &asking->caller, asking->words);
    call_destroy(asking);
}

static bool needs_a_role(const char *line) {
    char start[32];
    text_copy_clean(start, sizeof start, line + strspn(line, " "));
    const char *name = text_next_word(&(char *){start});
    const Command *command = name ? command_named(name) : NULL;
    return command && command->needs > ROLE_PLAYER;
}

/* In a cluster the role is read afresh, since word of a change may not have reached this edge. */
static void run_from_chat(void *context, PeerId peer, const Account *account, const char *line) {
    Admin *admin = context;
    Caller caller = {account->name, account->role, peer, peer, answer_in_chat, admin, NULL, account->avatar};
    if (host_is_in_cluster(admin->host) && (account->role > ROLE_PLAYER || needs_a_role(line))) {
        call_ask_store(call_create(admin, &caller, line), call_request_for_account(account->name),
                       role_was_read);
    } else {
        admin_run(admin, &caller, line);
    }
}

Admin *admin_create(Host *host) {
    Admin *admin = memory_alloc(1, sizeof *admin);
    admin->host = host;
    host_handle_commands(host, run_from_chat, admin);
    return admin;
}

void admin_destroy(Admin *admin) {
    if (!admin) return;
    ARRAY_EACH (call, &admin->waiting) call_destroy(*call);
    array_free(&admin->waiting);
    free(admin);
}

bool admin_wants_stop(const Admin *admin) {
    return admin->wants_stop;
}

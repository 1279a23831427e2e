/* One command under way, as the files that carry commands out see it. */
#pragma once

#include "server/admin/admin.h"

typedef enum { CALL_DONE, CALL_FAILED, CALL_MISUSED, CALL_WAITING } CallOutcome;

typedef struct Call Call;

/* What a command does next, once what it waited for has come. It may wait again. */
typedef CallOutcome CallStep(Call *call, const StoreRequest *request);
typedef CallOutcome CallSequel(Call *call);
typedef CallOutcome CallFavourStep(Call *call, const FavourDoneMessage *done);

struct Call {
    Admin *admin;
    Caller caller;
    char *arguments; /* What is left of the line. */
    Buffer reply;

    /* For a command to keep from one step to the next. */
    Account subject;
    const char *text;
    union {
        Sanction sanction;
        FavourMessage favour;
        char code[INVITE_MAX_BYTES + 1];
    };

    char words[1024], caller_name[OBJECT_NAME_MAX + 1];
    const char *logged_as; /* The command's name, if it is an admin act. */
    CallStep *step;
    CallSequel *sequel;
    CallFavourStep *favour_step;
};

struct Admin {
    Host *host;
    ARRAY(Call *) waiting; /* For the store, oldest first. */
    bool wants_stop;
};

Call *call_create(Admin *admin, const Caller *caller, const char *line);
void call_destroy(Call *call);

/* Each adds a line to the reply. */
CallOutcome call_succeed(Call *call, const char *format, ...) PRINTF_LIKE(2);
CallOutcome call_fail(Call *call, const char *format, ...) PRINTF_LIKE(2);

/* The rest of the line as it was typed, or without the quotes if every word is in them. */
const char *call_rest_of_line(Call *call);

/* `done` is given the Admin, and gets its call back with call_next_waiting. */
CallOutcome call_ask_store(Call *call, StoreRequest *request, StoreDone *done);
Call *call_next_waiting(Admin *admin);

/* Each of these fails the call, saying why, unless it gets as far as `then`. The first does so only if the
 * store has failed. */
CallOutcome call_store(Call *call, StoreRequest *request, CallStep *then);
/* Makes it the subject. */
CallOutcome call_find_account(Call *call, const char *name, CallSequel *then);
/* The same, for one who is on, through any server. */
CallOutcome call_find_player(Call *call, const char *name, CallSequel *then);
/* Asks for call->favour to be done to the subject. */
CallOutcome call_ask_favour(Call *call, CallFavourStep *then);

StoreRequest *call_request_for_account(const char *name);
void call_direct(Call *call, DirectiveMessage directive, const char *text);

int64_t call_now_ms(const Call *call);
/* NULL on a server that is only a world node. */
Edge *call_edge(const Call *call);
Games *call_games(const Call *call);
/* Where these are false, they have said why in the reply. */
bool call_has_steward(Call *call);
bool call_is_from_player(Call *call);
/* When a duration that starts now ends. */
bool call_read_end(Call *call, const char *duration, int64_t *until_ms);
bool call_found_account(Call *call, const StoreRequest *request);

/* Answers a call that was waiting, and frees it. */
void call_finish(Call *call, bool ok);

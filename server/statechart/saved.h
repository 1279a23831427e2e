/* A machine as bytes. This form is stored: a change to it needs a new version, and a reader for the old one.
 *
 * Numbers are varints. A text is its size with its NUL, then those bytes; NULL is the size 0. A list of
 * things that start with a text ends with a NULL, and any other starts with its count. Sessions are referred
 * to by their place, and states, goals and <invoke>s by name.
 *
 * - machine: version, outlines, has started, now_ms, serial, parameters, sessions (as many as outlines),
 *   letters, timers, and 4 bytes of checksum
 * - outline: parent (0 for the first), the id of the state that invoked it, active states (id, depth)
 * - session: id, <invoke>'s key, invokeid, source, is running, fingerprint (0 if unmended), goal, states
 *   bound late, states that are done, histories (id, states), _event (none or one), internal events, kept
 *   events, variables
 * - variables: those that are not plain (name, VariableKind, module), then the rest as script_encode writes
 *   them
 * - letter: session, event
 * - timer: session, target, due_ms, line, event
 * - event: its seven texts (the type NULL if it is external), data, sender */
#pragma once

#include "common/schema/wire.h"
#include "server/statechart/model.h"

enum { SAVED_VERSION = 1 };

typedef struct {
    size_t parent;
    const char *invoked_in;
    WireReader states;
} Outline;

typedef struct {
    size_t count;
    Outline sessions[MACHINE_MAX_SESSIONS];
} Outlines;

/* saved.c */
void saved_write_text(Buffer *out, const char *text);
/* Borrowed. NULL also once the reader has failed. */
const char *saved_read_text(WireReader *in);
/* Fails the reader instead of giving NULL, and then gives "". */
const char *saved_read_required_text(WireReader *in);
void saved_write_event(Buffer *out, const Event *event);
/* Borrowed. */
ChartEvent saved_read_event(WireReader *in);
/* Ends the machine that starts at `start`. */
void saved_write_checksum(Buffer *out, size_t start);
/* Checks the bytes and reads them up to the end of the outlines. */
bool saved_begin_reading(Bytes saved, WireReader *in, Outlines *outlines, Error *error);
/* The next of an outline's states, or NULL. */
const char *saved_read_state(WireReader *states, int *depth);

/* saved_variables.c */
typedef struct {
    Bytes plain;
    WireReader others;
    bool has_functions;
} SavedVariables;

bool saved_write_variables(ChartSession *session, Buffer *out, Error *error);
SavedVariables saved_read_variables(WireReader *in);
/* For a session that is otherwise complete. */
bool saved_restore_variables(ChartSession *session, SavedVariables variables, bool has_changed, Error *error);

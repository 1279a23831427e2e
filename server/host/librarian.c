/* One subgame is put at a time, and judged against the library as the core has loaded it. Whatever is refused
 * is judged again after each look, so the order of folders does not matter. */
#include "server/host/librarian.h"

#include "common/base/clock.h"
#include "common/base/text.h"
#include "common/subgame/conflicts.h"
#include "server/host/agreed.h"
#include "server/host/state.h"
#include "server/host/subgame_folder.h"

enum {
    LOOK_INTERVAL_MS = 250,
    QUIET_LOOK_INTERVAL_MS = 1000,
    REST_PER_LOOK = 10, /* Times as long as it took, so that a huge folder does not keep a core busy. */
    STORE_RETRY_MS = 1000,
};

/* What is known of one name. */
typedef struct {
    char *name;
    Package *waiting; /* To be put. */
    bool is_to_go;
    bool has_folder;
    bool is_from_start;    /* Nobody was seen to make or ask for what is waiting. */
    ContentHash last_read; /* Of the latest version that was not broken. */
    bool was_stored;       /* At the start, if only as removed; with this version. */
    ContentHash stored;
    Error broken, refused, told;
    char *missing_room; /* If that is why it is broken. */
} Entry;

/* A job for the worker. */
typedef struct {
    enum { LOOK_FIRST, LOOK_ROUTINE, LOOK_RELOAD } kind;
    char *name;
    LibrarianDone *done;
    void *context;
    Findings found;
    int64_t took_ms;
} Look;

struct Librarian {
    Host *host;
    char *path;
    SubgameFolder *folder; /* The worker's. */
    Worker *worker;
    Agreed agreed;
    ARRAY(Entry *) entries;
    ARRAY(Look *) reloads; /* Read, and waiting to be put. */
    Error trouble, left_out;

    bool is_looking, is_asking, has_news;
    bool knows_folder, knows_store, has_started;
    int64_t look_due_ms, ask_due_ms;
};

static ContentHash removed_version(void) {
    return content_hash((Bytes){(const uint8_t *)"", 0});
}

static Entry *find_entry(const Librarian *librarian, const char *name) {
    ARRAY_EACH (entry, &librarian->entries) {
        if (strcmp((*entry)->name, name) == 0) return *entry;
    }
    return NULL;
}

static Entry *entry_named(Librarian *librarian, const char *name) {
    Entry *entry = find_entry(librarian, name);
    if (entry) return entry;
    entry = memory_alloc(1, sizeof *entry);
    entry->name = memory_copy_text(name);
    array_push(&librarian->entries, entry);
    return entry;
}

static void stop_waiting(Entry *entry) {
    package_destroy(entry->waiting);
    entry->waiting = NULL;
    entry->refused.text[0] = '\0';
}

static const char *why_not_loaded(const Entry *entry) {
    return entry->broken.text[0] ? entry->broken.text : entry->refused.text;
}

static void tell(const Librarian *librarian, LogLevel level, const char *text) {
    log_write(host_log(librarian->host), level, "%s", text);
    Edge *edge = core_edge(librarian->host->core);
    size_t cursor = 0;
    for (PlayerInfo player; edge && edge_next_player(edge, &cursor, &player);) {
        if (player.account->role == ROLE_ADMIN) edge_notify(edge, player.peer, text);
    }
}

/* What the worker finds. */

static bool run_looks(void *context, void *const *jobs, size_t count) {
    for (size_t i = 0; i < count; i++) {
        Look *look = jobs[i];
        int64_t started_ms = clock_now_ms();
        if (look->kind == LOOK_ROUTINE) {
            subgame_folder_look(context, &look->found);
        } else {
            subgame_folder_read(context, look->name, &look->found);
        }
        look->took_ms = look->found.findings.count ? 0 : clock_now_ms() - started_ms;
    }
    return true;
}

static void start_look(Librarian *librarian, Look wanted) {
    Look *look = memory_alloc(1, sizeof *look);
    *look = wanted;
    librarian->is_looking |= look->kind != LOOK_RELOAD;
    worker_give(librarian->worker, look);
}

static void end_look(Look *look, const char *failure) {
    if (look->done) look->done(look->context, failure);
    findings_free(&look->found);
    free(look->name);
    free(look);
}

static void abandon_look(void *look) {
    end_look(look, "The server is stopping, or changing its maps.");
}

static void end_reloads(Librarian *librarian, const char *failure) {
    ARRAY_EACH (look, &librarian->reloads) end_look(*look, failure);
    array_free(&librarian->reloads);
}

/* Files that were only touched are no news: the library may have a later version from another member. */
static void take_package(Entry *entry, Finding *finding, const Look *look) {
    if (look->kind == LOOK_ROUTINE && same_version(finding->package->hash, entry->last_read)) return;
    stop_waiting(entry);
    entry->waiting = finding->package;
    entry->last_read = finding->package->hash;
    entry->is_from_start = look->kind == LOOK_FIRST;
    finding->package = NULL;
}

static void take_finding(Librarian *librarian, Finding *finding, const Look *look) {
    Entry *entry = entry_named(librarian, finding->name);
    entry->has_folder = !finding->is_gone;
    entry->is_to_go = finding->is_gone;
    entry->broken = finding->package ? (Error){0} : finding->problem;
    free(entry->missing_room);
    entry->missing_room = finding->missing_room;
    finding->missing_room = NULL;
    if (entry->broken.text[0]) entry->told.text[0] = '\0'; /* Each failed save gets its answer. */
    if (finding->package) take_package(entry, finding, look);
    if (!finding->is_gone) return;
    stop_waiting(entry);
    entry->last_read = removed_version();
}

static void note_trouble(Librarian *librarian, const Error *trouble) {
    if (trouble->text[0] && strcmp(trouble->text, librarian->trouble.text) != 0)
        tell(librarian, LOG_ERROR, trouble->text);
    librarian->trouble = *trouble;
}

static void take_reload(Librarian *librarian, Look *look) {
    Error failure = look->found.trouble;
    if (!failure.text[0] && look->name && !look->found.findings.count)
        error_format(&failure, "There is no folder for a subgame called %s in %s.", look->name,
                     librarian->path);
    if (failure.text[0]) {
        end_look(look, failure.text);
    } else {
        array_push(&librarian->reloads, look);
    }
}

static void take_look(Librarian *librarian, Look *look) {
    note_trouble(librarian, &look->found.trouble);
    ARRAY_EACH (finding, &look->found.findings) take_finding(librarian, finding, look);
    librarian->has_news = true;
    if (look->kind == LOOK_RELOAD) {
        take_reload(librarian, look);
        return;
    }
    librarian->is_looking = false;
    librarian->knows_folder = true;
    int64_t interval_ms = look->found.is_quiet ? QUIET_LOOK_INTERVAL_MS : LOOK_INTERVAL_MS;
    librarian->look_due_ms = clock_now_ms() + interval_ms + REST_PER_LOOK * look->took_ms;
    end_look(look, NULL);
}

/* Asking the store. */

static void ask(Librarian *librarian, StoreRequest *request, StoreDone *done) {
    librarian->is_asking = true;
    store_thread_submit(librarian->host->store, request, done, librarian);
}

static bool has_succeeded(Librarian *librarian, const StoreRequest *request) {
    librarian->is_asking = false;
    if (request->status == STORE_OK) return true;
    librarian->ask_due_ms = clock_now_ms() + STORE_RETRY_MS;
    end_reloads(librarian, result_text(RESULT_STORE_UNAVAILABLE));
    return false;
}

/* The core cannot say: it knows nothing of those that were removed, or that no longer load. */
static void store_was_listed(void *context, const StoreRequest *request) {
    Librarian *librarian = context;
    if (!has_succeeded(librarian, request)) return;
    librarian->knows_store = true;
    /* Leaving out the flag must not end the games of a host's own. */
    bool removes_the_rest = !host_is_in_cluster(librarian->host) && host_has_own_subgames(librarian->host) &&
                            !librarian->trouble.text[0];
    ARRAY_EACH (row, &request->subgames) {
        Entry *entry = entry_named(librarian, row->name);
        entry->was_stored = true;
        entry->stored = row->packed.size ? content_hash(row->packed) : removed_version();
        entry->is_to_go |= removes_the_rest && row->packed.size && !entry->has_folder;
    }
}

static void note_agreement(Librarian *librarian, const Entry *entry, ContentHash version) {
    Error error;
    if (host_is_in_cluster(librarian->host) && !agreed_note(&librarian->agreed, entry->name, version, &error))
        log_write(host_log(librarian->host), LOG_WARNING, "%s", error.text);
}

static void tell_of_change(const Librarian *librarian, const char *name, const char *change) {
    Error news;
    error_format(&news, "The subgame %s was %s.", name, change);
    tell(librarian, LOG_INFO, news.text);
}

/* Its folder may have changed again meanwhile, and then something else is waiting. */
static void subgame_was_put(void *context, const StoreRequest *request) {
    Librarian *librarian = context;
    bool was_loaded = host_subgame(librarian->host, request->subgame_name) != NULL;
    wiring_complete(librarian->host, request);
    if (!has_succeeded(librarian, request)) return;
    Entry *entry = entry_named(librarian, request->subgame_name);
    bool is_removal = !request->blob.size;
    ContentHash version = is_removal ? removed_version() : content_hash(buffer_bytes(&request->blob));
    note_agreement(librarian, entry, version);
    if (is_removal) entry->is_to_go = false;
    if (entry->waiting && same_version(entry->waiting->hash, version)) stop_waiting(entry);
    if (is_removal && was_loaded)
        tell_of_change(librarian, entry->name, "removed, since its folder has gone");
    if (!is_removal && librarian->has_started)
        tell_of_change(librarian, entry->name, was_loaded ? "reloaded" : "loaded");
}

static void put(Librarian *librarian, const Entry *entry) {
    StoreRequest *request = store_request_create(STORE_PUT_SUBGAME, 0);
    text_copy_clean(request->subgame_name, sizeof request->subgame_name, entry->name);
    if (entry->waiting) package_pack(entry->waiting, &request->blob);
    ask(librarian, request, subgame_was_put);
}

/* Deciding what to put. */

/* A starting member cannot tell by looking whether its copy is the older. It is the newer if the library
 * still has what the two last had in common. */
static bool may_replace(const Librarian *librarian, const Entry *entry, const Package *loaded, Error *why) {
    if (!host_is_in_cluster(librarian->host) || !entry->is_from_start || !(loaded || entry->was_stored))
        return true;
    return agreed_on(&librarian->agreed, entry->name, loaded ? loaded->hash : entry->stored) ||
           error_set(why, "the cluster has %s; 'subgames reload %s' puts this server's copy in",
                     loaded ? "another version, which may be newer" : "removed it", entry->name);
}

static bool is_worth_putting(Librarian *librarian, Entry *entry) {
    const Package *loaded = host_subgame(librarian->host, entry->name);
    if (loaded && same_version(loaded->hash, entry->waiting->hash)) {
        note_agreement(librarian, entry, loaded->hash);
        stop_waiting(entry);
        return false;
    }
    return may_replace(librarian, entry, loaded, &entry->refused) &&
           host_subgame_fits(librarian->host, entry->waiting, &entry->refused);
}

/* Removals come first, since a folder that was renamed clashes with its former self. */
static const Entry *next_to_put(Librarian *librarian) {
    ARRAY_EACH (entry, &librarian->entries) {
        SubgameName unused;
        Error unreported;
        if ((*entry)->is_to_go && subgame_name((*entry)->name, &unused, &unreported)) return *entry;
    }
    ARRAY_EACH (entry, &librarian->entries) {
        if ((*entry)->waiting && is_worth_putting(librarian, *entry)) return *entry;
    }
    return NULL;
}

/* A map need not suit every shipped subgame. This is the room for want of which one is left out, or its
 * ancestor is; otherwise NULL. */
static const char *room_lacked_by(const Librarian *librarian, const Entry *entry) {
    if (host_has_own_subgames(librarian->host)) return NULL;
    for (int depth = 0; entry && depth <= SUBGAME_MAX_DEPTH; depth++) {
        if (entry->missing_room) return entry->missing_room;
        const char *parent = entry->waiting ? entry->waiting->parent : NULL;
        entry = parent ? find_entry(librarian, parent) : NULL;
    }
    return NULL;
}

static void tell_of_those_left_out(Librarian *librarian) {
    Error names = {0};
    const char *first_room = NULL;
    ARRAY_EACH (entry, &librarian->entries) {
        const char *room = room_lacked_by(librarian, *entry);
        if (!room) continue;
        error_format(&names, "%s%s%s", names.text, first_room ? ", " : "", (*entry)->name);
        if (!first_room) first_room = room;
    }
    if (first_room && strcmp(names.text, librarian->left_out.text) != 0)
        log_write(host_log(librarian->host), LOG_INFO,
                  "Left out, since this map lacks a room that they need, such as \"%s\": %s.", first_room,
                  names.text);
    librarian->left_out = names;
}

static void tell_if_refused(const Librarian *librarian, Entry *entry) {
    const char *why = why_not_loaded(entry);
    if (strcmp(why, entry->told.text) == 0 || room_lacked_by(librarian, entry)) return;
    error_format(&entry->told, "%s", why);
    if (!*why) return;
    char *text = memory_format(
        "The subgame %s %s: %s", entry->name,
        host_subgame(librarian->host, entry->name) ? "goes on as it was" : "is not loaded", why);
    tell(librarian, entry->broken.text[0] ? LOG_ERROR : LOG_WARNING, text);
    free(text);
}

static void act_on_news(Librarian *librarian) {
    const Entry *next = next_to_put(librarian);
    if (next) {
        put(librarian, next);
        return;
    }
    ARRAY_EACH (entry, &librarian->entries) tell_if_refused(librarian, *entry);
    tell_of_those_left_out(librarian);
    end_reloads(librarian, NULL);
    librarian->has_news = false;
    librarian->has_started = true;
}

void librarian_step(Librarian *librarian) {
    for (Look *look; (look = worker_take(librarian->worker));) take_look(librarian, look);
    int64_t now_ms = clock_now_ms();
    if (!librarian->is_looking && now_ms >= librarian->look_due_ms)
        start_look(librarian, (Look){.kind = LOOK_ROUTINE});
    if (librarian->host->is_fenced || librarian->is_asking || now_ms < librarian->ask_due_ms) return;
    if (!librarian->knows_store) {
        if (librarian->knows_folder)
            ask(librarian, store_request_create(STORE_LOAD_SUBGAMES, 0), store_was_listed);
    } else if (librarian->has_news && games_are_ready(core_games(librarian->host->core))) {
        act_on_news(librarian);
    }
}

Librarian *librarian_create(Host *host, const char *folder) {
    Librarian *librarian = memory_alloc(1, sizeof *librarian);
    *librarian = (Librarian){.host = host,
                             .path = memory_copy_text(folder),
                             .folder = subgame_folder_open(folder, host->membership.atlas),
                             .agreed = agreed_load(host->config.data)};
    librarian->worker = worker_start(run_looks, librarian->folder, 1, host->wake_descriptor);
    start_look(librarian, (Look){.kind = LOOK_FIRST});
    return librarian;
}

void librarian_destroy(Librarian *librarian) {
    if (!librarian) return;
    worker_stop(librarian->worker, abandon_look);
    ARRAY_EACH (look, &librarian->reloads) abandon_look(*look);
    array_free(&librarian->reloads);
    ARRAY_EACH (entry, &librarian->entries) {
        stop_waiting(*entry);
        free((*entry)->name);
        free((*entry)->missing_room);
        free(*entry);
    }
    array_free(&librarian->entries);
    agreed_free(&librarian->agreed);
    subgame_folder_close(librarian->folder);
    free(librarian->path);
    free(librarian);
}

bool librarian_has_started(const Librarian *librarian) {
    return librarian->has_started;
}

const char *librarian_folder(const Librarian *librarian) {
    return librarian->path;
}

void librarian_reload(Librarian *librarian, const char *name, LibrarianDone *done, void *context) {
    start_look(librarian, (Look){.kind = LOOK_RELOAD,
                                 .name = name ? memory_copy_text(name) : NULL,
                                 .done = done,
                                 .context = context});
}

bool librarian_next_refusal(const Librarian *librarian, size_t *cursor, Refusal *refusal) {
    while (*cursor < librarian->entries.count) {
        const Entry *entry = librarian->entries.items[(*cursor)++];
        *refusal = (Refusal){entry->name, why_not_loaded(entry), room_lacked_by(librarian, entry) != NULL};
        if (*refusal->why) return true;
    }
    return false;
}

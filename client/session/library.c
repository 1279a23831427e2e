/* The subgames that the server offers. One that has changed keeps its old files until the new ones are whole.
 */
#include "client/session/state.h"

#include "common/base/text.h"

enum { LIBRARY_MAX_BYTES = 512 << 20, LISTING_MAX_BYTES = SUBGAME_MAX_FILES * 600 };

/* One version of a subgame's files. Sessions that share an atlas share these too. */
struct Edition {
    Package *package;
    ContentHash listing_hash;
    IdMap files; /* By content_hash_key. */
    size_t size, users;
};

static void release(Edition *edition) {
    if (!edition || --edition->users) return;
    package_destroy(edition->package);
    id_map_free(&edition->files);
    free(edition);
}

static void set_edition(Session *session, Subgame *subgame, Edition *edition) {
    if (edition) edition->users++;
    if (subgame->edition || edition) session->library.generation++;
    release(subgame->edition);
    subgame->edition = edition;
}

static Subgame *find(const Library *library, const char *name) {
    ARRAY_EACH (subgame, &library->subgames) {
        if (strcmp(subgame->name.text, name) == 0) return subgame;
    }
    return NULL;
}

static void give_up(Session *session, Subgame *subgame, const char *cause) {
    Error notice;
    error_format(&notice, "The subgame %s does not load here: %s", subgame->name.text, cause);
    SessionEvent event = {.kind = EVENT_CHAT, .chat.kind = CHAT_KIND_NOTICE};
    text_copy_clean(event.chat.text, sizeof event.chat.text, notice.text);
    session_add_unasked_event(session, &event);
    set_edition(session, subgame, NULL);
}

static void load(Session *session, Subgame *subgame) {
    Transfer *transfer = subgame->transfer;
    Package *package = NULL;
    if (transfer->stage == TRANSFER_DONE) {
        package =
            package_without_scripts(subgame->name.text, transfer->files, session->atlas, &transfer->error);
        transfer->files = NULL;
    }
    if (!package) {
        give_up(session, subgame, transfer->error.text);
        return;
    }
    Edition *edition = memory_alloc(1, sizeof *edition);
    *edition = (Edition){package, subgame->offered, transfer->by_hash, transfer->size, 0};
    transfer->by_hash = (IdMap){0};
    set_edition(session, subgame, edition);
}

void library_advance(Session *session) {
    ARRAY_EACH (subgame, &session->library.subgames) {
        if (!subgame->transfer) continue;
        download_ask_for(session, subgame->transfer, subgame->edition ? &subgame->edition->files : NULL);
        if (subgame->transfer->stage < TRANSFER_DONE) continue;
        load(session, subgame);
        download_end_transfer(session, &subgame->transfer);
    }
}

static bool has_offered_edition(const Subgame *subgame, const ContentHash *offered) {
    return subgame && subgame->edition && content_hash_equal(&subgame->edition->listing_hash, offered);
}

static bool has_room_for(const Session *session, const Bundle *bundle) {
    size_t size = transfer_size_of(bundle, session->config.wants_images);
    if (bundle->listing_size > LISTING_MAX_BYTES || size - bundle->listing_size > SUBGAME_MAX_BYTES)
        return false;
    ARRAY_EACH (subgame, &session->library.subgames)
        size += (subgame->edition ? subgame->edition->size : 0) +
                (subgame->transfer ? subgame->transfer->size : 0);
    return size <= LIBRARY_MAX_BYTES;
}

static void obtain(Session *session, Subgame *subgame, const Bundle *bundle) {
    download_end_transfer(session, &subgame->transfer);
    if (has_offered_edition(subgame, &subgame->offered)) return;
    const Session *other = session->config.shares_files_with;
    bool shares_atlas = other && session->atlas && other->atlas == session->atlas;
    const Subgame *theirs = shares_atlas ? find(&other->library, bundle->name) : NULL;
    if (has_offered_edition(theirs, &subgame->offered)) {
        set_edition(session, subgame, theirs->edition);
    } else if (has_room_for(session, bundle)) {
        subgame->transfer = download_start_transfer(session, bundle);
    } else {
        give_up(session, subgame, "its files take more room than a client gives to subgames");
    }
}

static Subgame *find_or_add(Library *library, const char *name) {
    Subgame *subgame = find(library, name);
    if (subgame) return subgame;
    array_push(&library->subgames, (Subgame){0});
    subgame = &library->subgames.items[library->subgames.count - 1];
    text_copy_clean(subgame->name.text, sizeof subgame->name.text, name);
    return subgame;
}

static void note_offer(Session *session, const Bundle *bundle, const ContentHash *hash) {
    Subgame *subgame = find_or_add(&session->library, bundle->name);
    subgame->is_listed = true;
    if (content_hash_equal(&subgame->offered, hash)) return;
    subgame->offered = *hash;
    obtain(session, subgame, bundle);
}

static void drop_unlisted(Session *session) {
    Library *library = &session->library;
    for (size_t i = library->subgames.count; i-- > 0;) {
        Subgame *subgame = &library->subgames.items[i];
        if (subgame->is_listed) continue;
        download_end_transfer(session, &subgame->transfer);
        set_edition(session, subgame, NULL);
        array_remove_unordered(&library->subgames, i);
    }
}

static int by_name(const void *a, const void *b) {
    return strcmp(((const Subgame *)a)->name.text, ((const Subgame *)b)->name.text);
}

void library_receive(Session *session, Bytes bundles) {
    ARRAY_EACH (subgame, &session->library.subgames) subgame->is_listed = false;
    size_t count = 0;
    for (WireReader in = {.rest = bundles}; in.rest.size;) {
        Bundle bundle;
        ContentHash hash;
        decode_bundle(&in, &bundle);
        if (in.failed || ++count > SUBGAMES_MAX || !content_hash_from(bundle.listing_hash, &hash)) {
            session_end(session, UNEXPECTED_FROM_SERVER);
            return;
        }
        note_offer(session, &bundle, &hash);
    }
    drop_unlisted(session);
    array_sort(&session->library.subgames, by_name);
    download_advance(session);
}

void session_show_subgame(Session *session, const char *name, Files *files) {
    Subgame *subgame = find_or_add(&session->library, name);
    set_edition(session, subgame, NULL);
    Error error;
    Package *package =
        files ? package_without_scripts(subgame->name.text, files, session->atlas, &error) : NULL;
    if (files && !package) give_up(session, subgame, error.text);
    if (package) {
        Edition *edition = memory_alloc(1, sizeof *edition);
        edition->package = package;
        set_edition(session, subgame, edition);
    }
    array_sort(&session->library.subgames, by_name);
}

void library_forget_unloaded(Session *session) {
    ARRAY_EACH (subgame, &session->library.subgames) {
        download_end_transfer(session, &subgame->transfer);
        subgame->offered = (ContentHash){0};
    }
}

bool library_is_fetching(const Session *session, const char *name) {
    const Subgame *subgame = find(&session->library, name);
    return subgame && subgame->transfer;
}

void library_free(Library *library) {
    ARRAY_EACH (subgame, &library->subgames) {
        transfer_destroy(subgame->transfer);
        release(subgame->edition);
    }
    array_free(&library->subgames);
}

const Package *session_subgame_at(const Session *session, size_t index) {
    ARRAY_EACH (subgame, &session->library.subgames) {
        if (subgame->edition && index-- == 0) return subgame->edition->package;
    }
    return NULL;
}

const Package *session_subgame(const Session *session, const char *name) {
    const Subgame *subgame = find(&session->library, name);
    return subgame && subgame->edition ? subgame->edition->package : NULL;
}

uint64_t session_types_generation(const Session *session) {
    return session->library.generation;
}

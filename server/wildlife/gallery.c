#include "server/wildlife/gallery.h"

#include "server/edge/outlook.h"
#include "server/wildlife/charts.h"

enum { SHOW_EVERY_MS = 500, HERD_LIFE_TICKS = 2, HERD_LIFE_MS = 1000 };
enum { DEATHS_MAX_BYTES = 512 }; /* What a Herd has to spare beside the most that a node sends. */

typedef struct {
    CellKey cell;
    uint64_t number; /* One more than the Herd before it. */
    uint64_t round;  /* That was shown last when it came. */
    int64_t heard_ms;
    Beasts beasts;
    Buffer whole, brief, cover; /* The brief one is for a client that had the one before. */
    bool has_new_cover;
} Exhibit;

typedef struct {
    IdMap sent;    /* The number of each cell's latest Herd. */
    IdMap lacking; /* The cells whose next Herd is to be whole. */
} Viewer;

static const Beast *find_beast(const Beasts *beasts, ObjectId id) {
    ARRAY_EACH (beast, beasts) {
        if (id_equal(beast->id, id) && !beast->dead) return beast;
    }
    return NULL;
}

static bool is_recent(const Wildlife *wildlife, const Exhibit *exhibit) {
    return wildlife->now_ms - exhibit->heard_ms <=
           (int64_t)HERD_LIFE_TICKS * wildlife->habitat->tick_ms + HERD_LIFE_MS;
}

static void replace(Buffer *buffer, Bytes contents) {
    buffer->size = 0;
    buffer_append(buffer, contents.data, contents.size);
}

/* A death is told only once, so it must outlive a Herd that is replaced before it was shown. */
static void keep_deaths(Exhibit *exhibit) {
    ARRAY_EACH (beast, &exhibit->beasts) {
        if (beast->dead && exhibit->whole.size < DEATHS_MAX_BYTES) encode_beast(&exhibit->whole, beast);
    }
}

static void read_beasts(Exhibit *exhibit) {
    IdMap before = {0};
    ARRAY_EACH (beast, &exhibit->beasts) {
        if (!beast->dead) id_map_put_number(&before, beast->id.value, 1);
    }
    exhibit->beasts.count = exhibit->brief.size = 0;
    for (WireReader in = {.rest = buffer_bytes(&exhibit->whole)}; in.rest.size;) {
        Beast beast;
        decode_beast(&in, &beast);
        if (in.failed) break;
        array_push(&exhibit->beasts, beast);
        if (id_map_get(&before, beast.id.value)) beast.looks = (Looks){0};
        encode_beast(&exhibit->brief, &beast);
    }
    id_map_free(&before);
}

static bool has_contents(const Buffer *buffer, Bytes contents) {
    return buffer->size == contents.size &&
           (!contents.size || memcmp(buffer->data, contents.data, contents.size) == 0);
}

void gallery_receive(Wildlife *wildlife, const HerdMessage *herd) {
    Exhibit *exhibit = id_map_get(&wildlife->herds, herd->pasture.cell);
    if (!exhibit) {
        exhibit = memory_alloc(1, sizeof *exhibit);
        *exhibit = (Exhibit){.cell = herd->pasture.cell};
        id_map_put(&wildlife->herds, herd->pasture.cell, exhibit);
    }
    /* After a gap, clients have forgotten the cell. */
    exhibit->number += is_recent(wildlife, exhibit) ? 1 : 2;
    exhibit->heard_ms = wildlife->now_ms;
    exhibit->has_new_cover = !has_contents(&exhibit->cover, herd->pasture.cover);
    replace(&exhibit->cover, herd->pasture.cover);
    exhibit->whole.size = 0;
    if (wildlife->config.edge && exhibit->round == wildlife->rounds_shown) keep_deaths(exhibit);
    exhibit->round = wildlife->rounds_shown;
    buffer_append(&exhibit->whole, herd->beasts.data, herd->beasts.size);
    read_beasts(exhibit);
    wildlife->has_news = true;
}

const Beasts *gallery_beasts(const Wildlife *wildlife, CellKey cell) {
    const Exhibit *exhibit = id_map_get(&wildlife->herds, cell);
    return exhibit && is_recent(wildlife, exhibit) ? &exhibit->beasts : NULL;
}

/* NULL unless the cell is in view of that point. */
static const Exhibit *exhibit_in_view(const Wildlife *wildlife, CellKey cell, Point from, int32_t radius_cm) {
    const Exhibit *exhibit = id_map_get(&wildlife->herds, cell);
    Point nearest = area_nearest(cell_area(cell_column_and_row(cell)), from);
    return exhibit && is_recent(wildlife, exhibit) && point_within(from, nearest, radius_cm) ? exhibit : NULL;
}

static void empty_viewer(Viewer *viewer) {
    id_map_free(&viewer->sent);
    id_map_free(&viewer->lacking);
}

static Message herd_of(const Wildlife *wildlife, const Exhibit *exhibit, bool is_brief) {
    Pasture pasture = {exhibit->cell, (uint32_t)wildlife->habitat->tick_ms,
                       is_brief && !exhibit->has_new_cover ? (Bytes){0} : buffer_bytes(&exhibit->cover),
                       exhibit->heard_ms, exhibit->number};
    return (Message){MESSAGE_HERD,
                     .herd = {pasture, buffer_bytes(is_brief ? &exhibit->brief : &exhibit->whole)}};
}

static void show(Wildlife *wildlife, Viewer *viewer, const ObjectState *avatar, Point at) {
    Viewer after = {0};
    int32_t radius_cm = edge_rules_for(wildlife->config.edge, avatar->id).view_radius_cm;
    CellRange range = cells_around(0, at, radius_cm);
    for (int32_t i = 0; avatar->place == 0 && i < cell_range_count(range); i++) {
        const Exhibit *exhibit = exhibit_in_view(wildlife, cell_range_at(range, i), at, radius_cm);
        if (!exhibit) continue;
        uint64_t had = id_map_get_number(&viewer->sent, exhibit->cell);
        bool lacks = id_map_get_number(&viewer->lacking, exhibit->cell);
        id_map_put_number(&after.sent, exhibit->cell, exhibit->number);
        if (had != exhibit->number) {
            Message herd = herd_of(wildlife, exhibit, had && had + 1 == exhibit->number && !lacks);
            edge_tell(wildlife->config.edge, avatar->id, &herd);
        } else if (lacks) {
            id_map_put_number(&after.lacking, exhibit->cell, 1);
        }
    }
    empty_viewer(viewer);
    *viewer = after;
}

static void free_exhibit(Exhibit *exhibit) {
    array_free(&exhibit->beasts);
    buffer_free(&exhibit->whole);
    buffer_free(&exhibit->brief);
    buffer_free(&exhibit->cover);
    free(exhibit);
}

static void free_viewers(IdMap *viewers) {
    size_t cursor = 0;
    for (Viewer *viewer; (viewer = id_map_next(viewers, &cursor));) empty_viewer(viewer);
    id_map_free_with_values(viewers);
}

/* Whoever is left in the old table has gone. */
void gallery_tick(Wildlife *wildlife) {
    if (!wildlife->config.edge || (!wildlife->has_news && wildlife->now_ms < wildlife->show_due_ms)) return;
    wildlife->has_news = false;
    wildlife->rounds_shown++;
    wildlife->show_due_ms = wildlife->now_ms + SHOW_EVERY_MS;
    IdMap viewers = {0};
    size_t cursor = 0;
    for (PlayerInfo player; edge_next_player(wildlife->config.edge, &cursor, &player);) {
        Viewer *viewer = id_map_remove(&wildlife->viewers, player.peer);
        if (!viewer) viewer = memory_alloc(1, sizeof *viewer);
        id_map_put(&viewers, player.peer, viewer);
        show(wildlife, viewer,
             &world_find(edge_replicas(wildlife->config.edge), player.account->avatar)->state,
             player.position);
    }
    free_viewers(&wildlife->viewers);
    wildlife->viewers = viewers;
}

static CellKey cell_of_beast(void *context, Point viewer, ObjectId animal) {
    const Wildlife *wildlife = context;
    int32_t radius_cm =
        rules_for_outlook(wildlife->config.rules, true).view_radius_cm; /* The most that it may see. */
    CellRange range = cells_around(0, viewer, radius_cm);
    for (int32_t i = 0; i < cell_range_count(range); i++) {
        const Exhibit *exhibit = exhibit_in_view(wildlife, cell_range_at(range, i), viewer, radius_cm);
        if (exhibit && find_beast(&exhibit->beasts, animal)) return exhibit->cell;
    }
    return 0;
}

static void examine(void *context, ObjectId avatar, CellKey cell, ObjectId animal) {
    Wildlife *wildlife = context;
    Slot master = cell ? directory_cell_master(wildlife->config.directory, cell) : NO_MEMBER;
    if (master != NO_MEMBER) {
        post_send(&wildlife->post, slot_bit(master),
                  &(Message){MESSAGE_EXAMINE, .examine = {avatar, animal}});
    } else {
        edge_tell(wildlife->config.edge, avatar,
                  &(Message){MESSAGE_EXAMINED, .examined.beast = {.id = animal, .dead = true}});
    }
}

static void send_charts(void *context, ObjectId avatar) {
    Wildlife *wildlife = context;
    edge_tell(wildlife->config.edge, avatar, &(Message){MESSAGE_CHARTS, .charts = *charts_latest(wildlife)});
}

/* Asking brings no extra Herd, so it needs no limit. */
static void note_lacking(void *context, PeerId peer, CellKey cell) {
    Wildlife *wildlife = context;
    Viewer *viewer = id_map_get(&wildlife->viewers, peer);
    if (viewer && id_map_get_number(&viewer->sent, cell)) id_map_put_number(&viewer->lacking, cell, 1);
}

EdgeNature gallery_nature(Wildlife *wildlife) {
    return (EdgeNature){cell_of_beast, examine, send_charts, note_lacking, wildlife};
}

void gallery_free(Wildlife *wildlife) {
    size_t cursor = 0;
    for (Exhibit *exhibit; (exhibit = id_map_next(&wildlife->herds, &cursor));) free_exhibit(exhibit);
    id_map_free(&wildlife->herds);
    free_viewers(&wildlife->viewers);
}

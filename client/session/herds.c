/* The wild animals and the plant cover in view. Most Herds leave out what the one before held, and any may be
 * dropped on the way, so the session asks for a whole one when it has missed something. */
#include "client/session/state.h"

#include "common/map/tiled.h"

enum { PASTURE_SIDE = CELL_CM / CM_PER_TILE };

static void note_lacking(Herds *herds, CellKey cell) {
    LackingMessage *lacking = &herds->lacking;
    if (lacking->cells_count < COUNT_OF(lacking->cells)) lacking->cells[lacking->cells_count++] = cell;
}

static bool has_cover_for(const Replication *replication, const Pasture *pasture) {
    if (pasture->cover.size) return true;
    const Pasture *before = pasture_find(replication, pasture->cell);
    return before && before->cover.size && before->number + 1 == pasture->number;
}

void herds_receive(Session *session, const HerdMessage *herd) {
    Replication *replication = &session->replication;
    if (cell_place(herd->pasture.cell) != 0) return;
    session->herds.has_any = true;
    witness_herd(session, herd);
    replication->slant = atlas_place(session->atlas, 0)->map->projection.slant;
    bool is_whole = has_cover_for(replication, &herd->pasture);
    pasture_receive(replication, herd->pasture);
    for (WireReader in = {.rest = herd->beasts}; in.rest.size;) {
        Beast beast;
        decode_beast(&in, &beast);
        if (in.failed) break;
        if (id_is_wild(beast.id)) is_whole &= beast_receive(replication, beast, &herd->pasture);
    }
    if (!is_whole) note_lacking(&session->herds, herd->pasture.cell);
}

void herds_step(Session *session) {
    LackingMessage *lacking = &session->herds.lacking;
    if (lacking->cells_count) session_send(session, &(Message){MESSAGE_LACKING, .lacking = *lacking});
    lacking->cells_count = 0;
}

static bool is_outdoors(const Session *session) {
    return session->self && session->self->state.place == 0;
}

bool session_has_wildlife(const Session *session) {
    return session->herds.has_any;
}

const Beast *session_next_beast(const Session *session, size_t *cursor) {
    return is_outdoors(session) ? beast_next(&session->replication, cursor) : NULL;
}

const Beast *session_beast(const Session *session, ObjectId id) {
    return is_outdoors(session) ? beast_find(&session->replication, id.value) : NULL;
}

BeastPose session_beast_pose(const Session *session, const Beast *beast) {
    TweenSample now = beast_predict_at(&session->replication, beast);
    return (BeastPose){now.position, now.is_moving, now.side ? now.side < 0 : beast->id.value & 1,
                       now.covered_cm};
}

Point session_beast_position(const Session *session, const Beast *beast) {
    return session_beast_pose(session, beast).position;
}

int session_plant_cover(const Session *session, Point point) {
    const Pasture *pasture = pasture_find(&session->replication, cell_at(0, point));
    if (!is_outdoors(session) || !pasture || pasture->cover.size != (size_t)PASTURE_SIDE * PASTURE_SIDE)
        return COVER_NONE;
    Point corner = cell_area(cell_of(point)).min;
    int column = (point.x - corner.x) / CM_PER_TILE, row = (point.y - corner.y) / CM_PER_TILE;
    return clamp_i32(pasture->cover.data[row * PASTURE_SIDE + column], COVER_NONE, COVER_LUSH);
}

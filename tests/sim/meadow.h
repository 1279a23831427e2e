/* A small map with wildlife, all in view of its spawn. */
#pragma once

#include "tests/sim/play.h"

enum { MEADOW_HERD_MS = 500 };
#define MEADOW_SPAWN ((Point){1600, 1600})

/* With one server that hosts alone, and without players. */
static inline Rig *meadow_create(void) {
    Rig *rig = rig_create(scratch_write(
        scratch_folder(), "meadow.tmx",
        "<map orientation='orthogonal' width='32' height='32' tilewidth='100' tileheight='100'>"
        "<properties><property name='wildlife' type='bool' value='true'/>"
        "<property name='wildlife_tick' value='0.5'/><property name='wildlife_cell' value='2'/></properties>"
        "<objectgroup><object id='1' type='spawn' x='1600' y='1600'><point/></object>"
        "<object id='2' type='water' x='400' y='400' width='400' height='400'/></objectgroup></map>"));
    rig_start(rig, "server", AS_ONLY_SERVER);
    rig_await_order(rig);
    return rig;
}

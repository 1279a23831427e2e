/* What the parts of the Tiled loader share. */
#pragma once

#include "common/map/document.h"
#include "common/map/name_table.h"
#include "common/map/tiled.h"

typedef enum { QUOTA_CELLS, QUOTA_LAYERS, QUOTA_OBJECTS, QUOTA_DETAILS, QUOTA_COUNT } Quota;

struct TiledLoader {
    Files *files;
    Arena arena;
    NameTable maps, tilesets, templates;
    size_t used[QUOTA_COUNT];
    int open_files;
};

/* The reading of one file. */
typedef struct {
    TiledLoader *loader;
    const File *file;
    const TiledTilesetUse *tilesets; /* What this file's gids mean. */
    size_t tileset_count;
    Error *error;
} TiledReader;

/* What the positions of objects are measured in. */
typedef struct {
    const TiledLayer *layer; /* NULL for a tile's collision shapes. */
    TiledPoint origin, isometric_cell;
} ObjectFrame;

/* One of the kinds of file. `read` gives NULL on failure. */
typedef struct {
    const char *root;
    void *(*read)(TiledReader *reader, const XmlElement *root);
} TiledFileKind;

/* What the file that an attribute names holds, from `cache` if it was read before. NULL on failure. */
const void *tiled_read_linked(TiledReader *reader, const XmlElement *element, const char *attribute,
                              const TiledFileKind *kind, NameTable *cache);

/* Fails once the world has more of something than its limit. */
bool tiled_spend(TiledReader *reader, const XmlElement *element, Quota quota, size_t amount);
/* Room for each child of that name, charged to the quota. NULL on failure. */
void *tiled_allocate_children(TiledReader *reader, const XmlElement *parent, const char *name, Quota quota,
                              size_t item_size);

/* These leave the value alone if the attribute is absent. */
bool tiled_read_pixels(TiledReader *reader, const XmlElement *element, const char *name, double *value);
bool tiled_read_flag(TiledReader *reader, const XmlElement *element, const char *name, bool *value);
bool tiled_read_colour(TiledReader *reader, const XmlElement *element, const char *name, TiledColour *value);
void tiled_read_text(TiledReader *reader, const XmlElement *element, const char *name, const char **value);
void tiled_read_class(TiledReader *reader, const XmlElement *element, const char **value);

/* These read children of `parent`, if it has them. */
bool tiled_read_properties(TiledReader *reader, const XmlElement *parent, TiledProperties *properties);
bool tiled_read_image(TiledReader *reader, const XmlElement *parent, TiledImage *image);
bool tiled_read_tilesets(TiledReader *reader, const XmlElement *parent);
bool tiled_read_objects(TiledReader *reader, const XmlElement *parent, const ObjectFrame *frame,
                        const TiledObject **objects, size_t *count);

/* Finds a tile layer's extent, and widens an infinite map's bounds to cover it. */
bool tiled_measure_cells(TiledReader *reader, const XmlElement *element, TiledMap *map, TiledLayer *layer);
bool tiled_fill_cells(TiledReader *reader, const XmlElement *element, const TiledMap *map, TiledLayer *layer);
/* Fails if a map or layer of that extent, in tiles, is past the limit. */
bool tiled_check_area(TiledReader *reader, const XmlElement *element, Area area);

void *tiled_read_map(TiledReader *reader, const XmlElement *root);

bool tiled_lookup_gid(const TiledTilesetUse *tilesets, size_t count, uint32_t gid, TiledTile *tile);

/* Tiled's maps, tilesets and templates as plain data. This knows the format and nothing of the game.
 * Lengths are pixels of the map's picture (see projection.h).
 * Whatever has `file` and `line` can be given to xml_fail. */
#pragma once

#include "common/map/files.h"
#include "common/map/slant.h"

enum {
    TILED_MAX_REACH = 100 * 1000,          /* In tiles from the origin, either way. */
    TILED_MAX_AREA = 4096 * 4096,          /* In tiles, of one map's bounds. */
    TILED_MAX_CELLS = 100 * 1000 * 1000,   /* This and those below are for all of a loader's maps. */
    TILED_MAX_LAYERS = 20 * 1000,          /* Groups too. */
    TILED_MAX_OBJECTS = 500 * 1000,        /* Collision shapes too. */
    TILED_MAX_DETAILS = 4 * 1000 * 1000,   /* Properties, polygon points, tilesets, tiles and frames. */
    TILED_MAX_PIXELS = 1000 * 1000 * 1000, /* Any one position or length. */
};

/* The top bits of a gid. */
#define TILED_FLIP_X 0x80000000U
#define TILED_FLIP_Y 0x40000000U
#define TILED_FLIP_DIAGONAL 0x20000000U /* On a hexagonal map, a turn by 60 degrees. */
#define TILED_TURN_120 0x10000000U
#define TILED_FLAGS 0xF0000000U

typedef struct {
    uint8_t r, g, b, a;
} TiledColour;

typedef struct {
    TiledPoint min, max;
} TiledBox;

typedef struct {
    int x, y, width, height;
} TiledRect;

typedef struct {
    const struct TiledProperty *items; /* Sorted by name. */
    size_t count;
} TiledProperties;

/* Names and values have no white space at their ends. */
typedef struct TiledProperty {
    const char *name, *value;
    const char *type;        /* As Tiled writes it: "string", "int", "file", "object", "class"... */
    TiledProperties members; /* Of a class. */
    const char *owner;       /* The name in Files that a file property is relative to. */
    const char *file;
    int line;
} TiledProperty;

typedef struct {
    const char *name; /* In Files. NULL if there is no image. */
    int width, height;
    bool has_colour_key;
    TiledColour colour_key;
} TiledImage;

typedef struct {
    uint32_t tile_id;
    int64_t end_ms; /* From the start of the animation. */
} TiledFrame;

/* What a tileset says about one of its tiles. */
typedef struct {
    uint32_t id;
    const char *class_name;
    TiledProperties properties;
    TiledImage image; /* With `source`, only in an image collection. */
    TiledRect source;
    const struct TiledObject *shapes; /* For collision, from the tile's top left corner. */
    size_t shape_count;
    TiledBox shapes_box; /* Around them all, if there are any. */
    const TiledFrame *frames;
    size_t frame_count;
} TiledTileDetails;

typedef struct {
    TiledImage image; /* None in an image collection. */
    int tile_width, tile_height, margin, spacing;
    uint32_t columns, tile_count; /* Of `image`. */
    TiledPoint offset;
    bool has_anchor;
    TiledPoint anchor;         /* For its tile objects, in place of the map's usual one. */
    TiledPoint isometric_cell; /* The size of the diamond that its collision shapes are drawn on, or {0}. */
    bool fits_grid, keeps_aspect;
    bool is_blank;                   /* It has no image at all: its tiles can block, but show nothing. */
    const TiledTileDetails *details; /* Sorted by id. */
    size_t detail_count;
} TiledTileset;

/* One use of a tile. */
typedef struct {
    const TiledTileset *tileset;     /* NULL for no tile. */
    const TiledTileDetails *details; /* NULL if the tileset has none for it. */
    const TiledImage *image;
    TiledRect source; /* The part of the image. */
    uint32_t flips;
} TiledTile;

typedef enum {
    TILED_RECTANGLE, /* Tile and text objects too. */
    TILED_ELLIPSE,
    TILED_POINT,
    TILED_POLYGON,
    TILED_POLYLINE,
} TiledShape;

/* With its template applied. */
typedef struct TiledObject {
    uint32_t id;                   /* 0 in old maps. */
    const char *name, *class_name; /* "" for none. The class may be its tile's. */
    TiledShape shape;
    TiledPoint position; /* In the picture, with its layer's offset. It turns about this. */
    TiledPoint anchor;   /* Where that lies in a tile object, from 0 to 1. */
    /* Unless this is {0}, a shape's size and points run along the edges of this diamond: see
     * tiled_along_diamond. */
    TiledPoint isometric_cell;
    double width, height, rotation_deg;
    double opacity;
    bool visible;             /* Its own flag; see its layer's as well. */
    const TiledPoint *points; /* Of a polygon or polyline, from `position`. */
    size_t point_count;
    TiledTile tile;
    TiledProperties properties, template_properties;
    const struct TiledLayer *layer; /* NULL for a tile's collision shape. */
    const char *file;
    int line;
} TiledObject;

typedef enum { TILED_TILE_LAYER, TILED_OBJECT_LAYER, TILED_IMAGE_LAYER, TILED_GROUP } TiledLayerKind;

/* Offset, opacity, tint and visibility include those of the groups around it. */
typedef struct TiledLayer {
    TiledLayerKind kind;
    const char *name;
    const struct TiledLayer *group; /* NULL at the top level. */
    TiledPoint offset;
    double opacity;
    TiledColour tint;
    bool visible;
    TiledProperties properties;

    Area cells;           /* In tiles. */
    const uint32_t *gids; /* Row by row over `cells`. Each is 0 or a tile that exists. */
    size_t tile_count;    /* Cells that are not empty. */
    TiledBox overhang;    /* Covers any of its tiles, measured from the top left corner of its cell. */

    const TiledObject *objects;
    size_t object_count;

    TiledImage image;
    bool repeats_x, repeats_y;

    const char *file;
    int line;
} TiledLayer;

typedef struct {
    uint32_t first_gid;
    const TiledTileset *tileset;
} TiledTilesetUse;

typedef enum {
    TILED_ORTHOGONAL,
    TILED_ISOMETRIC,
    TILED_STAGGERED,
    TILED_HEXAGONAL,
    TILED_OBLIQUE,
    TILED_ORIENTATION_COUNT,
} TiledOrientation;

/* What follows from a map's orientation and tile size. See projection.h. */
typedef struct {
    Slant slant;
    TiledPoint pixels_per_metre; /* In the picture, of what stands upright. */
    TiledPoint cell_size, step;  /* The boxes around cells start at whole steps. */
    double side;                 /* Of a hexagon. */
    bool has_hexagons;           /* Those with very short sides count as diamonds. */
} TiledProjection;

typedef struct TiledMap {
    const char *name; /* In Files. */
    TiledOrientation orientation;
    int width, height; /* As declared, in tiles. */
    int tile_width, tile_height;
    bool staggers_x,
        staggers_even; /* Which lines of cells are shifted: rows unless x, and odd unless even. */
    int hex_side;
    TiledProjection projection;
    bool infinite;
    Area bounds;               /* In tiles: the declared size and every chunk. */
    bool draws_left, draws_up; /* The render order. */
    TiledColour background;    /* Transparent if it has none. */
    TiledProperties properties;
    const TiledTilesetUse *tilesets; /* Sorted by first gid. */
    size_t tileset_count;
    const TiledLayer *layers; /* Bottom first. A group comes just before what it holds. */
    size_t layer_count;
    const char *file;
    int line;
} TiledMap;

/* Owns the maps that it loads, and shares tilesets and templates between them. */
typedef struct TiledLoader TiledLoader;

/* Borrows `files`. */
TiledLoader *tiled_loader_create(Files *files);
void tiled_loader_destroy(TiledLoader *loader);

/* One file gives one map, however often it is asked for. NULL on failure. */
const TiledMap *tiled_load(TiledLoader *loader, const char *name, Error *error);

/* As Tiled writes it. */
const char *tiled_orientation_name(TiledOrientation orientation);

/* Whether every other row or column is shifted, as on hexagonal maps too. */
static inline bool tiled_is_staggered(const TiledMap *map) {
    return map->orientation == TILED_STAGGERED || map->orientation == TILED_HEXAGONAL;
}

/* Tiled measures isometric objects along a cell's two edges, each as long as the cell is high. This gives the
 * pixels right and down. With a cell of {0}, they are the same. */
TiledPoint tiled_along_diamond(TiledPoint cell, TiledPoint lengths);

/* 0 for an empty cell, or one outside the layer. */
uint32_t tiled_gid_at(const TiledLayer *layer, int x, int y);

/* False if there is no such tile. */
bool tiled_find_tile(const TiledMap *map, uint32_t gid, TiledTile *tile);

/* The frame that an animated tile shows at that time; any other tile is itself. */
TiledTile tiled_animate(const TiledTile *tile, int64_t time_ms);

/* Names match in any letter case. NULL if there is none. */
const TiledProperty *tiled_property(TiledProperties properties, const char *name);
/* Its own, or else its template's, or else its tile's. */
const TiledProperty *tiled_object_property(const TiledObject *object, const char *name);
/* Its own, or else that of the nearest group around it. */
const TiledProperty *tiled_layer_property(const TiledLayer *layer, const char *name);

/* "true", "yes" or "1", in any letter case. False for NULL. */
bool tiled_is_true(const TiledProperty *property);

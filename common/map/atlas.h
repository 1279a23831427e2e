/* Everything about a world that its files decide: its places, their objects and ground, and the types.
 * It never changes once loaded, and is the same on the server and on each client. */
#pragma once

#include "common/base/id.h"
#include "common/base/random.h"
#include "common/map/collision.h"
#include "common/map/files.h"
#include "common/map/types.h"

enum { ATLAS_MAX_PLACES = 1000, ATLAS_MAX_DOORS = 20 * 1000, ATLAS_MAX_TEMPLATES = 8 };
enum { ROOM_NUMBER_MAX = 1000 * 1000 };

typedef struct TiledMap TiledMap;
typedef struct TiledObject TiledObject;

/* An object as a map places it. Items and containers are only the first state of a stored object; all the
 * other kinds are fixtures, which are never stored or sent. */
typedef struct MapObject {
    /* From the place's name, the Tiled id and the class, with MAP_ID_BIT set. Moving or renaming the object,
     * or editing the rest of the map, leaves it the same. Unique in the atlas. */
    ObjectId id;
    const char *name;       /* Its Tiled name as clean text; "" if it has none. */
    const char *type_name;  /* The type's name, or the unknown class as written, or "scenery". */
    const ObjectType *type; /* An unknown class has the type "scenery". */
    uint32_t place;         /* In a room, its template's: see atlas_object_is_in. */
    Point position;         /* The centre of `area`. */
    Area area;              /* The box around the ground that it takes; empty for a point. */
    Area picture; /* The box around it in the map's picture (see slant.h). On an orthogonal map, `area`. */
    uint32_t weight_g, capacity_g; /* The type's, unless the object overrides them. */
    bool overrides_weight, overrides_capacity;
    const struct MapObject *inside; /* The container or bag that an item starts in, or NULL. */
    struct {
        bool leads_somewhere;
        bool is_exit;   /* A template's door with no destination of its own: it leads to the main spawn. */
        uint32_t place; /* See atlas_door_destination. */
        Point arrival;  /* On free ground. */
    } door;
    const TiledObject *tiled; /* For its picture and its line. */
} MapObject;

typedef struct {
    /* "" for the main map, whatever its file is called; else its name in Files. See atlas_place_name. */
    const char *name;
    const char *title; /* For people: the file's name without folder and ending. */
    const TiledMap *map;
    const Collision *collision;
    const MapObject *objects;
    size_t object_count;
} Place;

typedef struct Atlas Atlas;

/* Loads the main map, its templates, every map that doors lead to, the shipped types and the maps' own.
 * Refuses maps that cannot be played. Takes over `files`, on failure too. Files read from disk include every
 * image used. */
Atlas *atlas_load(Files *files, Error *error);
void atlas_destroy(Atlas *atlas);

Files *atlas_files(const Atlas *atlas);
const Types *atlas_types(const Atlas *atlas);
/* The species of the main map's wildlife, unparsed. NULL if it has no wildlife. */
const File *atlas_species_file(const Atlas *atlas);

/* Place 0 is the main map. For a room, this is its template's. NULL if there is no such place. */
const Place *atlas_place(const Atlas *atlas, uint32_t index);
/* Of maps, templates included. Rooms have indexes beyond these. */
uint32_t atlas_place_count(const Atlas *atlas);

typedef struct {
    char text[FILE_NAME_MAX + 1];
} PlaceName;

/* The key in the store: the Place's name, or for a room its template's title and its number, as "home#12". */
PlaceName atlas_place_name(const Atlas *atlas, uint32_t place);
/* By that key. Never a template. */
bool atlas_find_place(const Atlas *atlas, const char *name, uint32_t *index);

/* A room is an instance of a template, which is a map that the main map's `rooms` lists. Nobody and nothing
 * is ever in a template itself. Letter case makes no difference to a title. */
bool atlas_find_template(const Atlas *atlas, const char *title, uint32_t *template_place);
bool atlas_is_template(const Atlas *atlas, uint32_t place);
/* The room's place index. `number` is from 1 to ROOM_NUMBER_MAX. */
uint32_t atlas_room(const Atlas *atlas, uint32_t template_place, uint32_t number);
/* 0 for an ordinary place or a template. */
uint32_t place_room_number(uint32_t place);
/* The template of a room that the atlas has; any other place is its own. */
uint32_t atlas_map_of(const Atlas *atlas, uint32_t place);
/* A template's fixtures are in each of its rooms. */
bool atlas_object_is_in(const Atlas *atlas, const MapObject *object, uint32_t place);

/* NULL if no map has it. */
const MapObject *atlas_object(const Atlas *atlas, ObjectId id);

/* The id that the object would have with another class, and so had before its class was changed. */
ObjectId atlas_id_with_class(const Atlas *atlas, const MapObject *object, const char *class_name);

/* The ground that a door covers: at least a metre each way. */
Area atlas_doorway(const MapObject *door);
/* The door that leads somewhere and covers the point, or NULL. */
const MapObject *atlas_door_at(const Atlas *atlas, uint32_t place, Point point);
/* The place that it takes someone in `place` to. A door within a template stays within the room. */
uint32_t atlas_door_destination(const Atlas *atlas, const MapObject *door, uint32_t place);

/* Where a new player starts in place 0: free ground, at random within a spawn's area; or with no spawn, the
 * centre of the free tile nearest the map's centre. */
Point atlas_spawn_point(const Atlas *atlas, Random *random);

/* The ground that players can get to in a place, from its spawns and door arrivals. The caller's to destroy.
 */
Collision *atlas_reachable_ground(const Atlas *atlas, uint32_t place);

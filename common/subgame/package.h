/* A subgame's folder, read and checked: what it declares, its types and its files. docs/subgames.md gives the
 * XML. A client loads the same from the files that it is sent, which are never the scripts. */
#pragma once

#include "common/base/array.h"
#include "common/map/atlas.h"
#include "common/world/action.h"

enum {
    SUBGAME_NAME_MAX = 31, /* Also of a team and an action. */
    SUBGAMES_MAX = 256,
    SUBGAME_MAX_BYTES = 32 << 20,
    SUBGAME_MAX_TEXT_BYTES = 1 << 20, /* Of one script or XML file. */
    SUBGAME_MAX_FILES = 500,
    SUBGAME_MAX_FOLDER_DEPTH = 8,
    SUBGAME_MAX_FOLDER_ENTRIES = 10 * 1000, /* Of any kind, in all of its folders. */
    SUBGAME_TITLE_MAX = 63,                 /* Also of a label. */
    SUBGAME_ABOUT_MAX = 1000,
    SUBGAME_MAX_NEEDS = 16, /* Of other subgames. */
    SUBGAME_MAX_ACTIONS = 32,
    SUBGAME_MAX_TEAMS = 16,
    SUBGAME_MAX_DEPTH = 8,    /* Of parents. */
    SUBGAME_MAX_GESTURES = 9, /* Of one action. */
    SUBGAME_MAX_CHARTS = 32,  /* <chart> elements. */
    GESTURE_MAX_POINTS = 32,
};

/* BLAKE2b. */
typedef struct {
    uint8_t bytes[32];
} ContentHash;

ContentHash content_hash(Bytes contents);

/* What only one of a player's games may change. */
typedef enum {
    ASPECT_SPEED = 1,
    ASPECT_LOOKS = 2,
    ASPECT_CARRYING = 4,
    ASPECT_VISIBILITY = 8,
    ASPECT_FIGURES = 16
} Aspect;

/* As the XML spells it. */
const char *aspect_name(Aspect aspect);

typedef enum { INSTANCES_MANY, INSTANCES_ONE, INSTANCES_ALWAYS } Instancing;

/* What those who are not in an instance may do with its items. Each allows what those before it do. */
typedef enum {
    ACCESS_HIDDEN,
    ACCESS_LOOK,
    ACCESS_HOLD, /* Pick up from the ground, and drop. */
    ACCESS_USE,
} Access;

typedef enum { TARGET_NONE, TARGET_PLAYER, TARGET_THING, TARGET_POINT } TargetKind;

/* A stroke of the mouse that does an action, with the argument "NAME QUALITY", from 0 to 100. */
typedef struct {
    const char *name, *label;
    char key;          /* A digit that does it too, or 0. */
    ARRAY(Point) path; /* From start to end, in any scale. y grows downwards. */
} Gesture;

typedef struct {
    const char *name, *label;
    TargetKind target;
    const char *type; /* What a thing must be or descend from; NULL for anything. */
    int32_t reach_cm; /* 0 for the world's. */
    char key;         /* A lower-case letter that does it to the nearest target, or 0. */
    const char *hint; /* For a player who has never done it, or NULL. */
    int line;
    ARRAY(Gesture) gestures; /* Only without a target. */
} GameAction;

/* Walls stop an action done at arm's length. One with a longer reach is aimed, as a throw or a call is. */
static inline bool game_action_minds_walls(const GameAction *action) {
    return action->reach_cm <= 3 * CM_PER_TILE;
}

/* A chart that objects get without the script's asking. */
typedef struct {
    const char *path; /* Within the folder, as package_chart takes it. */
    const char *name; /* The machine's: the file's, without folder and ending. */
    const char *type; /* What the object must be or descend from. NULL for the instance itself. */
    int line;
} ChartRule;

typedef struct {
    const char *action; /* A default one. */
    bool for_players, for_outsiders, only_in_rooms;
    int line;
} Override;

typedef struct {
    const char *name, *label;
    uint32_t colour; /* RRGGBB, never 0. */
} Team;

typedef struct {
    const char *name; /* Its folder's, in lower case, with a dash for each space. */
    const char *title, *about;
    const char *parent; /* NULL if it has none. */
    const char *icon;   /* A type, or NULL. */
    Instancing instancing;
    uint32_t max_players;    /* 0 for any number. */
    unsigned changes, needs; /* Of Aspect. It needs those to be changed by no other game. */
    ARRAY(const char *) needed_subgames;
    bool shares_items; /* Between its instances. */
    Access outsiders;
    ARRAY(Team) teams;
    ARRAY(GameAction) actions;
    ARRAY(Override) overrides;
    ARRAY(ChartRule) charts;
    bool has_private_views; /* A player's view changes only with their own data, figures and charts. */
    const char *library;    /* The one that it uses, or NULL. */

    Types *types; /* The world's, with its own on top. */
    Files *files;
    ContentHash hash; /* Of all its files. */
    Arena arena;
} Package;

/* From a folder: subgame.xml, types.xml if there is one, the images that names, every .lua and .scxml file,
 * and the library that it uses. NULL on failure. The atlas is borrowed. */
Package *package_read(const char *folder, const Atlas *atlas, Error *error);
/* The title of a room that the folder's subgame needs and the map lacks, to be freed. NULL if there is none.
 */
char *package_missing_room(const char *folder, const Atlas *atlas);
/* All of its files as one run of bytes, the same whenever they are. This form is stored. */
void package_pack(const Package *package, Buffer *packed);
Package *package_unpack(const char *name, Bytes packed, const Atlas *atlas, Error *error);
/* From the files that a client is sent. Takes them over, on failure too. */
Package *package_without_scripts(const char *name, Files *files, const Atlas *atlas, Error *error);
void package_destroy(Package *package);

typedef struct {
    char text[SUBGAME_NAME_MAX + 1];
} SubgameName;

/* The name that a folder's own name, or a person's spelling, stands for. False if it can be none. */
bool subgame_name(const char *spelling, SubgameName *name, Error *error);
/* Whether a file or folder of this name is hidden, or an editor's or an archiver's, and so no part of it. */
bool package_ignores(const char *entry_name);
/* Whether a file of this name is Lua or a chart, which no client is ever sent. */
bool package_is_script(const char *file_name);

/* The text of main.lua for "main", or of lib/maths.lua for "lib.maths", as UTF-8 without a byte order mark.
 * *path is what messages should call it. False if there is none. */
bool package_script(const Package *package, const char *module, Bytes *text, const char **path);

/* The bytes of an .scxml file, or of a .lua file as UTF-8, by its path within the folder, as people write it:
 * in any letter case, with either slash, "." and "..". *path is what messages should call it, and is taken as
 * `name` too. False if there is none. */
bool package_chart(const Package *package, const char *name, Bytes *contents, const char **path);
/* The *path of each .scxml file. NULL past the last. */
const char *package_chart_at(const Package *package, size_t index);

/* Each is NULL if there is none. */
const Team *package_team(const Package *package, const char *name);
const GameAction *package_action(const Package *package, const char *name);
const Override *package_override(const Package *package, const char *action);
/* The same, if it holds for an actor in that place. */
const Override *package_override_in(const Package *package, const char *action, uint32_t place);

/* Whether the actor may aim the action at that, going by kind, type and reach, which is stretched by
 * `slack_cm`. `target_type` is its type as the asker knows it, or NULL. */
Result game_action_check_target(const GameAction *action, const Situation *situation, ObjectId target,
                                const ObjectType *target_type, Point point, int32_t slack_cm);

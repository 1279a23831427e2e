/* subgame.xml. */
#include "common/base/text.h"
#include "common/map/file_paths.h"
#include "common/subgame/attributes.h"
#include "common/subgame/parts.h"
#include "common/world/owning.h"

#include <math.h>

enum { MAX_PLAYERS_LIMIT = 1000 * 1000, REACH_MAX_M = 100, CHART_PATH_MAX = 127 };

/* Each is in the order of its enum. */
static const char *const aspects[] = {"speed", "looks", "carrying", "visibility", "figures", NULL};
static const char *const instancings[] = {"many", "one", "always", NULL};
static const char *const accesses[] = {"hidden", "look", "hold", "use", NULL};
static const char *const targets[] = {"none", "player", "thing", "point", NULL};

const char *aspect_name(Aspect aspect) {
    for (unsigned i = 0; aspects[i]; i++) {
        if (aspect == 1U << i) return aspects[i];
    }
    return "";
}

static bool is_default_action(const char *name) {
    ActionController *controller = controller_create();
    bool found = controller_find_type(controller, name) && !owning_has_action(name);
    controller_destroy(controller);
    return found;
}

static bool read_type(Package *package, const XmlElement *element, const char *name, const char **value,
                      Error *error) {
    const char *text = xml_attribute(element, name, NULL);
    if (!text) return true;
    const ObjectType *type = types_find(package->types, text_as_one_line(&package->arena, text));
    if (!type)
        return xml_fail(element, error,
                        "<%s> has %s=\"%.60s\", which is not a type of this world or of the subgame",
                        element->name, name, text);
    *value = type->name;
    return true;
}

static bool read_aspect(const XmlElement *element, unsigned *set, Error *error) {
    int place = -1;
    if (!attribute_choice(element, "what", aspects, &place, error)) return false;
    if (place >= 0) *set |= 1U << place;
    return true;
}

static bool check_room(const XmlElement *element, size_t count, size_t limit, Error *error) {
    return count < limit ||
           xml_fail(element, error, "a subgame may have at most %zu of <%s>", limit, element->name);
}

static bool refuse_repeat(const XmlElement *element, const char *name, Error *error) {
    return xml_fail(element, error, "there is already a <%s> for \"%s\"", element->name, name);
}

static int line_of(const Manifest *manifest, const XmlElement *element) {
    return manifest->uses_line ? manifest->uses_line : element->line;
}

static bool read_about(Manifest *manifest, const XmlElement *element, Error *error) {
    Package *package = manifest->package;
    package->about = text_as_one_line(&package->arena, element->text);
    size_t length = strlen(package->about);
    return (length <= SUBGAME_ABOUT_MAX && text_is_clean(package->about, length)) ||
           xml_fail(element, error, "<about> must be plain text of at most %d bytes", SUBGAME_ABOUT_MAX);
}

static bool read_changes(Manifest *manifest, const XmlElement *element, Error *error) {
    return attribute_require(element, "what", error) &&
           read_aspect(element, &manifest->package->changes, error);
}

static bool read_needed_room(Manifest *manifest, const XmlElement *element, Error *error) {
    const char *title = NULL;
    uint32_t template_place;
    if (!attribute_label(&manifest->package->arena, element, "room", &title, error)) return false;
    if (!title || atlas_find_template(manifest->atlas, title, &template_place)) return true;
    manifest->missing_room = title;
    return xml_fail(
        element, error,
        "<needs> has room=\"%s\", which is not among the maps in the main map's property \"rooms\"", title);
}

static bool read_needs(Manifest *manifest, const XmlElement *element, Error *error) {
    Package *package = manifest->package;
    const char *type = NULL, *subgame = NULL;
    if (!element->attribute_count)
        return xml_fail(element, error, "<needs> must have one of what, type, subgame, room");
    if (!read_aspect(element, &package->needs, error) || !read_type(package, element, "type", &type, error) ||
        !read_needed_room(manifest, element, error) ||
        !attribute_subgame(&package->arena, element, "subgame", &subgame, error))
        return false;
    if (!subgame) return true;
    if (strcmp(subgame, package->name) == 0) return xml_fail(element, error, "a subgame cannot need itself");
    if (!check_room(element, package->needed_subgames.count, SUBGAME_MAX_NEEDS, error)) return false;
    array_push(&package->needed_subgames, subgame);
    return true;
}

static bool read_items(Manifest *manifest, const XmlElement *element, Error *error) {
    Package *package = manifest->package;
    int shared = 0, outsiders = (int)package->outsiders;
    if (!attribute_choice(element, "instances", WORDS("own", "shared"), &shared, error) ||
        !attribute_choice(element, "outsiders", accesses, &outsiders, error))
        return false;
    package->shares_items = shared;
    package->outsiders = (Access)outsiders;
    return true;
}

static bool read_team(Manifest *manifest, const XmlElement *element, Error *error) {
    Package *package = manifest->package;
    static const uint32_t colours[] = {0xD9453D, 0x3D7BD9, 0x46A546, 0xE0B73A,
                                       0x9256C9, 0xE07F2E, 0x35B5B0, 0xD962A8};
    Team team = {.colour = colours[package->teams.count % COUNT_OF(colours)]};
    if (!check_room(element, package->teams.count, SUBGAME_MAX_TEAMS, error) ||
        !attribute_name_and_label(&package->arena, element, &team.name, &team.label, error) ||
        !attribute_colour(element, "colour", &team.colour, error))
        return false;
    if (package_team(package, team.name)) return refuse_repeat(element, team.name, error);
    array_push(&package->teams, team);
    return true;
}

static bool read_key(Package *package, const XmlElement *element, char *key, Error *error) {
    const char *text = xml_attribute(element, "key", NULL);
    if (!text) return true;
    text = text_as_one_line(&package->arena, text);
    *key = (char)(*text >= 'A' && *text <= 'Z' ? *text - 'A' + 'a' : *text);
    if (*key < 'a' || *key > 'z' || text[1])
        return xml_fail(element, error, "<action> has key=\"%.60s\"; it must be one letter from a to z",
                        text);
    ARRAY_EACH (other, &package->actions) {
        if (other->key == *key)
            return xml_fail(element, error, "the action \"%s\" already has the key %c", other->name, *key);
    }
    return true;
}

static bool read_aim(Package *package, const XmlElement *element, GameAction *action, Error *error) {
    int target = TARGET_NONE;
    double reach_m = 0;
    if (!attribute_choice(element, "target", targets, &target, error) ||
        !read_type(package, element, "type", &action->type, error) ||
        !xml_double(element, "reach", 0.01, REACH_MAX_M, &reach_m, error))
        return false;
    action->target = (TargetKind)target;
    action->reach_cm = (int32_t)lround(reach_m * CM_PER_TILE);
    if (action->type && target != TARGET_THING)
        return xml_fail(element, error, "<action> may have a type only with target=\"thing\"");
    return !action->reach_cm || target != TARGET_NONE ||
           xml_fail(element, error, "<action> may have a reach only with a target");
}

static bool read_action(Manifest *manifest, const XmlElement *element, Error *error) {
    Package *package = manifest->package;
    GameAction action = {.line = line_of(manifest, element)};
    if (!check_room(element, package->actions.count, SUBGAME_MAX_ACTIONS, error) ||
        !attribute_name_and_label(&package->arena, element, &action.name, &action.label, error))
        return false;
    if (package_action(package, action.name)) return refuse_repeat(element, action.name, error);
    if (is_default_action(action.name))
        return xml_fail(element, error,
                        "\"%s\" is a default action; choose another name, or use <override action=\"%s\"/>",
                        action.name, action.name);
    if (!read_aim(package, element, &action, error) || !read_key(package, element, &action.key, error) ||
        !attribute_hint(&package->arena, element, "hint", &action.hint, error))
        return false;
    array_push(&package->actions, action);
    return true;
}

static bool read_gesture(Manifest *manifest, const XmlElement *element, Error *error) {
    Package *package = manifest->package;
    return gesture_read(&package->arena, element, &package->actions.items[package->actions.count - 1], error);
}

static bool read_override(Manifest *manifest, const XmlElement *element, Error *error) {
    Package *package = manifest->package;
    enum { PLAYERS, OUTSIDERS };
    Override override = {.line = line_of(manifest, element)};
    int audience = PLAYERS, only_in_rooms = 0;
    if (!attribute_require(element, "action", error) ||
        !attribute_identifier(&package->arena, element, "action", &override.action, error) ||
        !attribute_choice(element, "for", WORDS("players", "outsiders", "everyone"), &audience, error) ||
        !attribute_choice(element, "in", WORDS("world", "rooms"), &only_in_rooms, error))
        return false;
    if (!is_default_action(override.action))
        return xml_fail(element, error,
                        "\"%s\" is not a default action, such as take or drop, so it cannot be overridden",
                        override.action);
    if (package_override(package, override.action)) return refuse_repeat(element, override.action, error);
    override.for_players = audience != OUTSIDERS;
    override.for_outsiders = audience != PLAYERS;
    override.only_in_rooms = only_in_rooms;
    array_push(&package->overrides, override);
    return true;
}

/* Whether the file is there is checked once the scripts have been read. */
static bool read_chart_path(Arena *arena, const XmlElement *element, ChartRule *rule, Error *error) {
    char *written = memory_copy_text(xml_attribute(element, "src", "")),
         *tidy = file_path_tidy(text_trim(written));
    rule->path = arena_copy_text(arena, tidy, strlen(tidy));
    free(written);
    free(tidy);
    if (!scripts_is_chart(rule->path))
        return xml_fail(element, error, "<chart> has src=\"%.60s\"; it must name an .scxml file", rule->path);
    const char *slash = strrchr(rule->path, '/'), *name = slash ? slash + 1 : rule->path;
    rule->name = arena_copy_text(arena, name, (size_t)(strrchr(name, '.') - name));
    return (strlen(rule->name) <= SUBGAME_NAME_MAX && strlen(rule->path) <= CHART_PATH_MAX) ||
           xml_fail(element, error, "a chart's name may have at most %d bytes before .scxml, and its path %d",
                    SUBGAME_NAME_MAX, CHART_PATH_MAX);
}

static bool read_chart(Manifest *manifest, const XmlElement *element, Error *error) {
    Package *package = manifest->package;
    ChartRule rule = {.line = line_of(manifest, element)};
    if (!check_room(element, package->charts.count, SUBGAME_MAX_CHARTS, error) ||
        !attribute_require(element, "src", error) ||
        !read_chart_path(&package->arena, element, &rule, error) ||
        !read_type(package, element, "type", &rule.type, error))
        return false;
    ARRAY_EACH (other, &package->charts) {
        if (strcmp(other->name, rule.name) == 0 && other->type == rule.type)
            return refuse_repeat(element, rule.name, error);
    }
    array_push(&package->charts, rule);
    return true;
}

static bool read_declarations(Manifest *manifest, const XmlElement *root, Error *error);

/* The subgame's own copy comes first. */
static char *library_manifest_name(Package *package) {
    static const char own[] = LIBRARY_ALIAS "library.xml";
    if (files_have(package->files, own)) return memory_copy_text(own);
    return memory_format(LIBRARIES_FOLDER "%s/library.xml", package->library);
}

static bool read_library(Manifest *manifest, const char *name, Error *error) {
    Arena tree = {0};
    const XmlElement *root = package_parse(manifest->package->files, name, "library", &tree, error);
    bool ok = root && attributes_check(root, (const char *const[]){NULL}, error) &&
              read_declarations(manifest, root, error);
    arena_free(&tree);
    return ok;
}

static bool read_uses(Manifest *manifest, const XmlElement *element, Error *error) {
    Package *package = manifest->package;
    if (!attribute_require(element, "library", error) ||
        !attribute_subgame(&package->arena, element, "library", &package->library, error))
        return false;
    char *name = library_manifest_name(package);
    manifest->uses_line = element->line;
    bool ok =
        !strpbrk(package->library, ".\\") && files_have(package->files, name)
            ? read_library(manifest, name, error)
            : xml_fail(element, error,
                       "there is no library \"%s\"; the libraries are the folders in Tusk's assets/libraries",
                       package->library);
    manifest->uses_line = 0;
    free(name);
    return ok;
}

typedef struct Declaration {
    const char *name;
    const char *attributes[7];
    bool (*read)(Manifest *manifest, const XmlElement *element, Error *error);
    bool comes_once, holds_text;
    const struct Declaration *holds;
} Declaration;

static const Declaration gesture = {
    .name = "gesture", .attributes = {"name", "label", "path", "key"}, .read = read_gesture};

static const Declaration declarations[] = {
    {.name = "about", .read = read_about, .comes_once = true, .holds_text = true},
    {.name = "changes", .attributes = {"what"}, .read = read_changes},
    {.name = "needs", .attributes = {"what", "type", "subgame", "room"}, .read = read_needs},
    {.name = "items", .attributes = {"instances", "outsiders"}, .read = read_items, .comes_once = true},
    {.name = "team", .attributes = {"name", "label", "colour"}, .read = read_team},
    {.name = "action",
     .attributes = {"name", "label", "target", "type", "reach", "key", "hint"},
     .read = read_action,
     .holds = &gesture},
    {.name = "override", .attributes = {"action", "for", "in"}, .read = read_override},
    {.name = "chart", .attributes = {"src", "type"}, .read = read_chart},
    {.name = "uses", .attributes = {"library"}, .read = read_uses, .comes_once = true},
};

static bool check_no_text(const XmlElement *element, Error *error) {
    return !element->text[strspn(element->text, " \t\r\n")] ||
           xml_fail(element, error, "<%s> may not hold text; a description goes in <about>", element->name);
}

static bool read_as(Manifest *manifest, const Declaration *known, const XmlElement *element, Error *error) {
    XML_EACH (child, element) {
        if (!known->holds || !xml_is(child, known->holds->name))
            return xml_fail(child, error, "<%s> may not hold <%.60s>", known->name, child->name);
    }
    bool ok = attributes_check(element, known->attributes, error) &&
              (known->holds_text || check_no_text(element, error)) && known->read(manifest, element, error);
    XML_EACH (child, element) ok = ok && known->holds && read_as(manifest, known->holds, child, error);
    return ok;
}

static bool read_declaration(Manifest *manifest, const XmlElement *root, const XmlElement *element,
                             Error *error) {
    for (unsigned i = 0; i < COUNT_OF(declarations); i++) {
        if (!xml_is(element, declarations[i].name)) continue;
        if (declarations[i].comes_once && manifest->seen & 1U << i)
            return xml_fail(element, error, "there may be only one <%s>", element->name);
        manifest->seen |= 1U << i;
        return read_as(manifest, &declarations[i], element, error);
    }
    return xml_fail(
        element, error,
        "<%s> holds <%.60s>; it may hold about, changes, needs, items, team, action, override, chart, uses",
        root->name, element->name);
}

static bool read_declarations(Manifest *manifest, const XmlElement *root, Error *error) {
    if (!check_no_text(root, error)) return false;
    XML_EACH (element, root) {
        if (!read_declaration(manifest, root, element, error)) return false;
    }
    return true;
}

static bool read_root(Package *package, const XmlElement *root, Error *error) {
    int instancing = INSTANCES_MANY, max_players = 0, private_views = 0;
    if (!attributes_check(root, WORDS("title", "instances", "max-players", "parent", "icon", "views"),
                          error) ||
        !attribute_choice(root, "views", WORDS("shared", "private"), &private_views, error) ||
        !attribute_label(&package->arena, root, "title", &package->title, error) ||
        !attribute_choice(root, "instances", instancings, &instancing, error) ||
        !xml_int(root, "max-players", 1, MAX_PLAYERS_LIMIT, &max_players, error) ||
        !attribute_subgame(&package->arena, root, "parent", &package->parent, error) ||
        !read_type(package, root, "icon", &package->icon, error))
        return false;
    package->instancing = (Instancing)instancing;
    package->has_private_views = private_views;
    package->max_players = (uint32_t)max_players;
    return !max_players || instancing != INSTANCES_ALWAYS ||
           xml_fail(root, error,
                    "a subgame that is always on has everyone in it, so it cannot have max-players");
}

bool manifest_read(Manifest *manifest, const XmlElement *root, Error *error) {
    Package *package = manifest->package;
    package->title = package->name;
    package->about = "";
    package->outsiders = ACCESS_LOOK;
    return read_root(package, root, error) && read_declarations(manifest, root, error);
}

#include "client/ui/context_menu.h"

#include "client/session/wildlife.h"
#include "client/ui/game_actions.h"
#include "client/ui/keys.h"
#include "common/world/owning.h"

enum { LEAST_WIDTH = 160, MOST_WIDTH = 340, KEY_ROOM = 48, ROW_HEIGHT = 26, PADDING = 4, USUAL_ENTRIES = 10 };

enum { MOST_GUEST_ENTRIES = 6, STANDING_BY_CM = 600 };

static void add(ContextMenu *menu, const char *label, char key, Intent intent) {
    menu->entries[menu->count++] = (MenuEntry){wording_phrase(label), key, intent};
}

static void add_usual(ContextMenu *menu, Intent intent) {
    const char *label = intent_label(intent);
    for (size_t i = menu->game_count; label && i < menu->count; i++)
        if (strcmp(menu->entries[i].label.text, label) == 0) return;
    if (label && menu->count < MENU_MAX_ENTRIES) add(menu, label, 0, intent);
}

static Phrase title_for(const Session *session, Aim aim) {
    const Beast *beast = session_beast(session, aim.beast);
    if (beast) return wording_beast(beast);
    const Object *object = world_find(session_world(session), aim_target(aim));
    return wording_phrase(object ? wording_name(session, object) : "Here");
}

/* An action that everyone always has for any spot must not put a menu in the way of carrying and opening. */
static bool stands_back(const Session *session, OfferedAction offered, Aim aim) {
    bool is_needed = aim.object.value || session_self(session)->state.hand.value;
    return is_needed && offered.action->target == TARGET_POINT &&
           game_is_always_on(session, offered.instance);
}

/* A thing or a player that has a menu whatever the games offer. A disguise and a game's own things have none,
 * so that it cannot tell one from the other. With a full hand, a right click is needed for walking. */
static const Object *plain_target(const Session *session, Aim aim) {
    const Object *object = world_find(session_world(session), aim.object.value ? aim.object : aim.player);
    if (!object || aim.kind == AIM_OFFER || session_self(session)->state.hand.value) return NULL;
    bool is_worlds = types_find(atlas_types(session_atlas(session)), object->state.type) != NULL;
    return is_worlds && !scene_disguises(session, object) ? object : NULL;
}

static void add_action_types(ContextMenu *menu, const Session *session, const Object *thing) {
    const ActionType *type;
    for (size_t i = 0; (type = session_action_type_at(session, i)); i++) {
        Action action = {type, .target = thing->state.id};
        Result result =
            type->operand == OPERAND_TARGET ? session_check(session, action) : RESULT_WRONG_TARGET;
        if (result == RESULT_OK || result == RESULT_OUT_OF_REACH)
            add_usual(menu, (Intent){INTENT_ACT, .action = action});
    }
}

/* For the owner of a container: each player who stands by can be let in or shut out. */
static void add_guests(ContextMenu *menu, const Session *session, const ObjectState *container) {
    size_t cursor = 0, last = SDL_min(menu->count + MOST_GUEST_ENTRIES, MENU_MAX_ENTRIES);
    for (const Object *other; menu->count < last && (other = world_next(session_world(session), &cursor));) {
        Point position;
        if (other->state.object_class != OBJECT_CLASS_AVATAR || other == session_self(session) ||
            scene_disguises(session, other) || !session_position(session, other, &position) ||
            !point_within(position, container->motion.to, STANDING_BY_CM))
            continue;
        bool is_guest = ownership_has_guest(&container->ownership, other->state.id);
        Action action = {session_action_type(session, is_guest ? "shut_out" : "let_in"),
                         .target = container->id, .guest = other->state.id};
        add(menu, wording_sentence("%s %s", is_guest ? "Shut out" : "Let in", other->state.name).text, 0,
            (Intent){INTENT_ACT, .action = action});
    }
}

static void add_for_plain(ContextMenu *menu, const Session *session, const Object *object) {
    const ObjectState *state = &object->state;
    if (state->object_class == OBJECT_CLASS_AVATAR) {
        add_usual(menu, (Intent){INTENT_WHISPER, .action.target = state->id});
        return;
    }
    if (state->object_class == OBJECT_CLASS_ITEM) {
        add_usual(menu, intent_to_fetch(session, object));
        if (!id_equal(state->holder, session_self(session)->state.id))
            add_usual(menu, (Intent){INTENT_STOW, .action.item = state->id});
        if (state->holder.value) add_usual(menu, (Intent){INTENT_PUT_DOWN, .action.item = state->id});
    }
    add_action_types(menu, session, object);
    if (id_equal(state->ownership.owner, session_self(session)->state.id)) add_guests(menu, session, state);
}

ContextMenu context_menu_for(const Session *session, Aim aim, SDL_Point at) {
    ContextMenu menu = {title_for(session, aim), .at = at};
    OfferedAction offered;
    for (size_t i = 0; session_offered_action_at(session, i, &offered); i++) {
        if (stands_back(session, offered, aim)) continue;
        Intent intent = game_action_on_aim(session, offered, aim);
        if (intent.kind != INTENT_NONE && menu.count < MENU_MAX_ENTRIES - USUAL_ENTRIES)
            add(&menu, offered.action->label, game_action_key(offered.action), intent);
    }
    menu.game_count = menu.count;
    add_usual(&menu, intent_to_tame(session, aim.beast));
    add_usual(&menu, intent_to_examine(aim.beast));
    add_usual(&menu, intent_to_inspect(aim.figure));
    add_usual(&menu, intent_to_hunt(session, aim.beast));
    add_usual(&menu, intent_to_tend(session, aim));
    menu.is_special = menu.count > 0;
    const Object *plain = plain_target(session, aim);
    if (!menu.is_special && !plain) return menu;
    if (plain)
        add_usual(&menu, plain->state.capacity_g && !aim.player.value ? intent_of_right_click(session, aim)
                                                                      : (Intent){0});
    add_usual(&menu, intent_of_left_click(session, aim));
    if (plain) add_for_plain(&menu, session, plain);
    add_usual(&menu, intent_of_right_click(session, aim));
    add_usual(&menu, intent_to_walk(aim));
    return menu;
}

static bool show_entry(const ContextMenu *menu, size_t index, Ui *ui, SDL_Rect row) {
    const MenuEntry *entry = &menu->entries[index];
    RegionId id = ui_id("menu entry", index);
    bool clicked = ui_clickable(ui, id, row), is_lit = ui->hovered == id, is_games = index < menu->game_count;
    if (is_lit) shapes_fill_rounded(&ui->shapes, row, THEME_RADIUS, COLOR_LEAF);
    row = rect_inset(row, PADDING);
    if (entry->key) {
        KeyName key = keys_name_letter(entry->key);
        row.w -= key_width(ui, key.text);
        widget_key(ui, key.text, (SDL_Point){row.x + row.w, rect_centre(row).y});
    }
    SDL_Color ink = is_games ? COLOR_LEAF : COLOR_INK;
    widget_text(ui, entry->label.text, is_games ? FONT_BOLD : FONT_BODY, row, ALIGN_LEFT,
                is_lit ? COLOR_PAPER : ink);
    return clicked;
}

static int width_of(const ContextMenu *menu, Ui *ui) {
    int width = LEAST_WIDTH;
    for (size_t i = 0; i < menu->count; i++)
        width =
            SDL_max(width, labels_text_width(ui->labels, FONT_BOLD, menu->entries[i].label.text) + KEY_ROOM);
    return SDL_min(width, MOST_WIDTH);
}

/* The first entry comes up beside the pointer. */
static SDL_Rect show_frame(const ContextMenu *menu, Ui *ui) {
    SDL_Rect box = {menu->at.x + PADDING, menu->at.y - ROW_HEIGHT * 3 / 2, width_of(menu, ui),
                    (int)(menu->count + 1) * ROW_HEIGHT + 2 * PADDING};
    box = rect_keep_inside(box, ui->screen);
    ui_region(ui, ui_id("menu", 0), ui->screen);
    widget_box(ui, box, 2, COLOR_OUTLINE, COLOR_PAPER);
    SDL_Rect room = rect_inset(box, PADDING), title = cut_top(&room, ROW_HEIGHT, 0);
    widget_text(ui, menu->title.text, FONT_SMALL_BOLD, rect_inset(title, PADDING), ALIGN_LEFT,
                COLOR_INK_SOFT);
    shapes_fill(&ui->shapes, (SDL_Rect){room.x + PADDING, room.y - 2, room.w - 2 * PADDING, 1},
                COLOR_PARCHMENT_EDGE);
    return room;
}

Intent context_menu_show(ContextMenu *menu, Ui *ui) {
    Intent chosen = {.kind = INTENT_NONE};
    SDL_Rect room = show_frame(menu, ui);
    for (size_t i = 0; i < menu->count; i++)
        if (show_entry(menu, i, ui, cut_top(&room, ROW_HEIGHT, 0))) chosen = menu->entries[i].intent;
    if (ui->pressed) menu->count = 0;
    return chosen;
}

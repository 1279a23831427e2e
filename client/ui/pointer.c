#include "client/ui/pointer.h"

#include "client/ui/advice.h"
#include "client/ui/context_menu.h"
#include "client/ui/errand.h"
#include "client/ui/game_actions.h"
#include "client/ui/widgets.h"
#include "client/ui/wording.h"
#include "common/base/duration.h"
#include "common/world/litter.h"
#include "common/world/owning.h"

#include <stdarg.h>
#include <stdio.h>

enum { HELD_SIZE = 48, TOOLTIP_WIDTH = 320, TOOLTIP_OFFSET = 24, TOOLTIP_LINES = 8 };

typedef struct {
    struct TooltipLine {
        Label label;
        SDL_Color color;
    } lines[TOOLTIP_LINES];
    int count, width, height;
    bool has_refusal;
} Tooltip;

PRINTF_LIKE(5)
static void add_line(Tooltip *tooltip, Ui *ui, Font font, SDL_Color color, const char *format, ...) {
    char text[512];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    Label label = labels_get(ui->labels, text, (TextLayout){font, TOOLTIP_WIDTH, .wraps = true});
    tooltip->lines[tooltip->count++] = (struct TooltipLine){label, color};
    tooltip->width = SDL_max(tooltip->width, label.width);
    tooltip->height += label.height + 2;
}

static void describe_ownership(Tooltip *tooltip, Ui *ui, const Session *session,
                               const ObjectState *container) {
    const Ownership *ownership = &container->ownership;
    const char *lock = ownership->locked ? "locked" : "unlocked";
    if (id_equal(ownership->owner, session_self(session)->state.id)) {
        add_line(tooltip, ui, FONT_SMALL, COLOR_INK_SOFT, "Yours, %s", lock);
    } else if (ownership->owner.value) {
        add_line(tooltip, ui, FONT_SMALL, COLOR_INK_SOFT, ISOLATED("%s") "'s, %s", ownership->owner_name,
                 lock);
    } else if (owning_is_on_offer(session_atlas(session), container)) {
        add_line(tooltip, ui, FONT_SMALL, COLOR_INK_SOFT, "Nobody's: right-click to claim it");
    }
}

static void describe_object(Tooltip *tooltip, Ui *ui, const Session *session, const Object *object) {
    add_line(tooltip, ui, FONT_BOLD, COLOR_INK, "%s", wording_name(session, object));
    Phrase weight = wording_weight(object_total_weight_g(object)),
           room = wording_weight(object->state.capacity_g);
    if (object->state.object_class == OBJECT_CLASS_CONTAINER) {
        add_line(tooltip, ui, FONT_SMALL, COLOR_INK_SOFT, "Holds up to %s", room.text);
        describe_ownership(tooltip, ui, session, &object->state);
    } else if (object->state.capacity_g) {
        add_line(tooltip, ui, FONT_SMALL, COLOR_INK_SOFT, "%s, holds up to %s", weight.text, room.text);
    } else {
        add_line(tooltip, ui, FONT_SMALL, COLOR_INK_SOFT, "%s", weight.text);
    }
}

static void warn_of_litter(Tooltip *tooltip, Ui *ui, const Session *session, const Action *action) {
    int64_t lies_ms =
        rules_litter_ms(session_rules(session), session_atlas(session), session_self(session)->state.place);
    if (lies_ms && action->type == session_action_type(session, "drop"))
        add_line(tooltip, ui, FONT_SMALL, COLOR_INK_SOFT, "Cleared away after %s",
                 duration_text(lies_ms).text);
}

static void describe_click(Tooltip *tooltip, Ui *ui, const Session *session, const char *click,
                           Intent intent) {
    if (!intent_label(intent) || intent.kind == INTENT_WALK) return;
    Result result = intent.kind == INTENT_ACT ? errand_foresee(session, intent.action) : RESULT_OK;
    if (result == RESULT_OK || result == RESULT_ACTION_PENDING) {
        add_line(tooltip, ui, FONT_SMALL_BOLD, COLOR_LEAF, "%s: %s", click, intent_label(intent));
        if (intent.kind == INTENT_ACT) warn_of_litter(tooltip, ui, session, &intent.action);
    } else if (!tooltip->has_refusal) {
        tooltip->has_refusal = true;
        add_line(tooltip, ui, FONT_SMALL, COLOR_ALARM, "%s", advice_on(result, "").text);
    }
}

/* One who is disguised reads like the thing itself. */
static void describe_player(Tooltip *tooltip, Ui *ui, const Session *session, const Object *player) {
    const ObjectType *look =
        scene_disguises(session, player) ? session_type(session, player->state.guise.look) : NULL;
    if (!look || look->kind == KIND_AVATAR) {
        add_line(tooltip, ui, FONT_BOLD, COLOR_INK, "%s", wording_name(session, player));
        return;
    }
    Object thing = {
        .state = {.weight_g = look->weight_g, .capacity_g = look->capacity_g, .guise = player->state.guise}};
    thing.state.object_class = look->kind == KIND_CONTAINER ? OBJECT_CLASS_CONTAINER : OBJECT_CLASS_ITEM;
    describe_object(tooltip, ui, session, &thing);
    if (session_self(session)->state.hand.value) return;
    const ActionType *usual = session_action_type(session, look->kind == KIND_CONTAINER ? "open" : "take");
    add_line(tooltip, ui, FONT_SMALL_BOLD, COLOR_LEAF, "Click: %s", usual->label);
}

static void describe_beast(Tooltip *tooltip, Ui *ui, const Beast *beast) {
    add_line(tooltip, ui, FONT_BOLD, COLOR_INK, "%s", wording_beast(beast).text);
    add_line(tooltip, ui, FONT_SMALL, COLOR_INK_SOFT, "%s · %s",
             beast->looks.eats_meat ? "Meat eater" : "Plant eater", wording_beast_state(beast));
}

static void describe_figure(Tooltip *tooltip, Ui *ui, const Session *session, const Object *figure) {
    add_line(tooltip, ui, FONT_BOLD, COLOR_INK, "%s", wording_name(session, figure));
    const Object *owner = world_find(session_world(session), figure->state.mien.owner);
    if (owner == session_self(session)) {
        add_line(tooltip, ui, FONT_SMALL, COLOR_INK_SOFT, "Yours");
    } else if (owner && !scene_disguises(session, owner)) {
        add_line(tooltip, ui, FONT_SMALL, COLOR_INK_SOFT, "Belongs to %s", owner->state.name);
    }
}

static void describe_clicks(Tooltip *tooltip, Ui *ui, const Session *session, Aim aim) {
    Intent left = intent_of_left_click(session, aim), right = intent_of_right_click(session, aim);
    describe_click(tooltip, ui, session, "Click", left);
    ContextMenu menu = context_menu_for(session, aim, ui->pointer);
    bool holds = session_self(session)->state.hand.value;
    if (aim.beast.value && !holds) {
        add_line(tooltip, ui, FONT_SMALL_BOLD, COLOR_LEAF, "Right click: Hunt…");
    } else if (left.kind == INTENT_PLAY) {
        add_line(tooltip, ui, FONT_SMALL_BOLD, COLOR_LEAF, "Click: %s",
                 game_action_find(session, left.call.instance, left.call.name)->label);
    } else if (left.kind == INTENT_CHOOSE) {
        add_line(tooltip, ui, FONT_SMALL_BOLD, COLOR_LEAF, "Click: %s…", menu.entries[0].label.text);
    } else if (menu.count && !menu.is_special) {
        if (aim.kind == AIM_WINDOW)
            add_line(tooltip, ui, FONT_SMALL, COLOR_INK_SOFT, "Drag to move, right-click for more");
    } else if (menu.count && (aim_target(aim).value || holds)) {
        add_line(tooltip, ui, FONT_SMALL_BOLD, COLOR_LEAF, "Right click: %s…", menu.entries[0].label.text);
    } else if (right.action.type != left.action.type) {
        describe_click(tooltip, ui, session, "Right click", right);
    }
}

static Tooltip describe(Ui *ui, const Session *session, Aim aim) {
    Tooltip tooltip = {0};
    const Object *object = world_find(session_world(session), aim.object);
    const Object *player = world_find(session_world(session), aim.player);
    const Beast *beast = session_beast(session, aim.beast);
    const Object *figure = world_find(session_world(session), aim.figure);
    const MapObject *door = aim_target(aim).value ? NULL : aim_door(session, aim);
    if (figure) describe_figure(&tooltip, ui, session, figure);
    if (beast) describe_beast(&tooltip, ui, beast);
    if (player) describe_player(&tooltip, ui, session, player);
    if (aim.offered) describe_object(&tooltip, ui, session, &(Object){.state = *aim.offered});
    if (object) describe_object(&tooltip, ui, session, object);
    if (door) {
        add_line(&tooltip, ui, FONT_BOLD, COLOR_INK, "%s", door->name[0] ? door->name : "Door");
        add_line(&tooltip, ui, FONT_SMALL_BOLD, COLOR_LEAF, "Click: %s",
                 session_action_type(session, "enter")->label);
    }
    describe_clicks(&tooltip, ui, session, aim);
    return tooltip;
}

static void draw_tooltip(Ui *ui, const Tooltip *tooltip) {
    SDL_Rect box = {ui->pointer.x + TOOLTIP_OFFSET, ui->pointer.y + TOOLTIP_OFFSET / 2,
                    tooltip->width + 2 * THEME_GAP, tooltip->height + THEME_GAP};
    if (box.x + box.w > ui->screen.w) box.x = ui->pointer.x - TOOLTIP_OFFSET - box.w;
    box = rect_keep_inside(box, ui->screen);
    widget_box(ui, box, 1, COLOR_OUTLINE, COLOR_PAPER);
    SDL_Point at = {box.x + THEME_GAP, box.y + THEME_GAP / 2 + 1};
    for (int i = 0; i < tooltip->count; i++) {
        widget_label(ui, tooltip->lines[i].label, at, tooltip->lines[i].color);
        at.y += tooltip->lines[i].label.height + 2;
    }
}

void pointer_show(Ui *ui, View *view, Aim aim, ObjectId dragged) {
    const Session *session = view->session;
    const Object *held =
        world_find(session_world(session), dragged.value ? dragged : session_self(session)->state.hand);
    if (aim_target(aim).value || aim_door(session, aim)) ui->cursor = CURSOR_HAND;
    if (held) ui->cursor = CURSOR_HIDDEN;
    if (session_is_acting(session) || session_is_resuming(session)) ui->cursor = CURSOR_WAIT;
    if (!ui->has_pointer) return;

    if (held) view_draw_icon(view, held, rect_around(ui->pointer, HELD_SIZE, HELD_SIZE));
    Tooltip tooltip = describe(ui, session, aim);
    if (tooltip.count && !ui->held) draw_tooltip(ui, &tooltip);
}

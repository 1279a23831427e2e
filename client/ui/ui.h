/* The pointer and the screen, for one frame at a time. Windows are declared anew in every frame, and a
 * press goes to the topmost region of the frame before: to what the player was looking at. */
#pragma once

#include "client/render/shapes.h"
#include "client/settings/settings.h"
#include "client/ui/labels.h"
#include "client/ui/theme.h"
#include "common/base/array.h"

typedef uint64_t RegionId;

typedef struct {
    RegionId id;
    SDL_Rect rect;
    RegionId scroller; /* That it lies in, if any. */
} Region;

typedef ARRAY(Region) Regions;

typedef enum { BUTTON_NONE, BUTTON_LEFT, BUTTON_RIGHT } MouseButton;
typedef enum { CURSOR_ARROW, CURSOR_HAND, CURSOR_TEXT, CURSOR_WAIT, CURSOR_HIDDEN, CURSOR_COUNT } Cursor;

typedef struct {
    Shapes shapes;
    Labels *labels;
    Settings *settings; /* Borrowed. The main loop saves them. */
    SDL_Rect screen;    /* In points, as all lengths are. */
    int64_t now_ms, typed_ms;
    bool is_hosting; /* Friends can join the world in this process. */

    SDL_Point pointer;
    bool has_pointer;    /* It is over the window. */
    MouseButton pressed; /* Went down since the last frame. */
    MouseButton held;
    MouseButton released; /* Came up since the last frame. */
    int clicks;           /* Of the latest press: 2 for a double click. */
    int wheel_sideways;
    int wheel; /* Notches away from the player since the last frame. */

    Regions regions;
    Region scroller; /* While its contents are declared, which are cut to it. */
    RegionId hovered_scroller;
    RegionId hovered; /* 0 over the bare world. */
    RegionId dragged; /* Set by a region when it is pressed, and cleared when the button comes up. */

    /* For a gamepad's pointer: what can be clicked in the world, and the nearest of it. */
    ARRAY(SDL_Point) landmarks;
    SDL_Point at_hand;
    /* What is under the pointer can take the wheel: sideways, or up, or down. */
    bool slides, scrolls_up, scrolls_down;

    /* What the frame asks of the desktop. */
    enum { WANTS_NOTHING, WANTS_SETTINGS, WANTS_HOST_CARD } wanted;
    bool is_in_menu; /* The arrow keys may move the pointer. */
    Cursor cursor;
    SDL_Rect typing_at; /* Empty unless a field has the keyboard. */
} Ui;

bool ui_init(Ui *ui, SDL_Renderer *renderer, Error *error);
void ui_free(Ui *ui);
/* Pixels to a point. */
void ui_set_scale(Ui *ui, float scale);

void ui_handle(Ui *ui, const SDL_Event *event);
void ui_begin_frame(Ui *ui, int64_t now_ms);
void ui_end_frame(Ui *ui);

/* Tells apart regions of one kind by a number. */
RegionId ui_id(const char *kind, uint64_t number);
/* Covers what was declared before it. True while the pointer is on it. With the id 0 it lets the
 * pointer through, and only says that the room is taken. */
bool ui_region(Ui *ui, RegionId id, SDL_Rect rect);
/* A region that shows it can be clicked. True in the frame of a left click. */
bool ui_clickable(Ui *ui, RegionId id, SDL_Rect rect);

static inline bool ui_points_at(const Ui *ui, SDL_Rect rect) {
    return ui->has_pointer && SDL_PointInRect(&ui->pointer, &rect);
}

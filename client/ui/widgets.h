/* The parts that windows are made of. Each draws itself and answers the pointer in one call. */
#pragma once

#include "client/ui/field.h"
#include "client/ui/ui.h"

typedef enum { ALIGN_LEFT, ALIGN_CENTRE, ALIGN_RIGHT } Align;
typedef enum { EMPHASIS_PLAIN, EMPHASIS_MAIN, EMPHASIS_DISABLED } Emphasis;

/* Takes a strip off the top of `rest`, and a gap after it. */
SDL_Rect cut_top(SDL_Rect *rest, int height, int gap);
SDL_Rect cut_bottom(SDL_Rect *rest, int height, int gap);
SDL_Rect cut_left(SDL_Rect *rest, int width, int gap);
SDL_Rect cut_right(SDL_Rect *rest, int width, int gap);

void widget_label(Ui *ui, Label label, SDL_Point top_left, SDL_Color color);
/* So much of its top left corner is in another colour. */
void widget_label_with_lead(Ui *ui, Label label, SDL_Point top_left, SDL_Point lead_size, SDL_Color lead,
                            SDL_Color rest);
/* Wrapped text, which takes its height and a gap off the top of `room`. */
void widget_prose(Ui *ui, const char *text, Font font, SDL_Rect *room, SDL_Color color);
int prose_height(Ui *ui, const char *text, Font font, int width);
/* One line in the middle of the box's height, shortened to fit its width. */
void widget_text(Ui *ui, const char *text, Font font, SDL_Rect box, Align align, SDL_Color color);
/* Over a group of rows, with a rule after it. */
void widget_heading(Ui *ui, const char *text, SDL_Rect row);
/* A label on a rounded patch, and the size of that patch. */
void widget_badge(Ui *ui, Label label, SDL_Rect rect, SDL_Color ink, SDL_Color ground);
SDL_Rect badge_around(Label label, SDL_Point centre, int padding);

/* A filled shape with a border. */
void widget_box(Ui *ui, SDL_Rect rect, int border, SDL_Color edge, SDL_Color fill);
/* Marks what the keyboard has reached. */
void widget_ring(Ui *ui, SDL_Rect around);
/* Wood around parchment, with a title bar unless `title` is NULL. Returns the room for its contents. */
SDL_Rect widget_panel(Ui *ui, SDL_Rect rect, const char *title);
/* The size of the panel that has that much room, at 0, 0. */
SDL_Rect panel_holding(int width, int height, bool has_title);

/* {0} is where it starts. */
typedef struct {
    SDL_Point moved, grip;
} Dragging;

/* Takes the room of a window that starts at `home` and is dragged by its title bar. Returns where it is. */
SDL_Rect widget_movable(Ui *ui, RegionId id, Dragging *dragging, SDL_Rect home);

/* True in the frame of a click, unless it is disabled. */
bool widget_button(Ui *ui, const char *text, SDL_Rect rect, Emphasis emphasis);
/* For one of several with the same text. */
bool widget_button_as(Ui *ui, RegionId id, const char *text, SDL_Rect rect, Emphasis emphasis);
/* At the end of that panel's title bar. */
bool widget_close_button(Ui *ui, RegionId id, SDL_Rect panel);
/* The mouse moves its caret and selects. True in the frame of a click. */
bool widget_field(Ui *ui, Field *field, const char *placeholder, SDL_Rect rect, bool has_focus);
bool widget_field_as(Ui *ui, RegionId id, Field *field, const char *placeholder, SDL_Rect rect,
                     bool has_focus);

/* Both are true in the frame of a click. */
bool widget_tick_box(Ui *ui, const char *text, SDL_Rect row, bool is_ticked);
bool widget_choice(Ui *ui, RegionId id, const char *text, SDL_Rect rect, bool is_chosen);
/* Both return the value, which the player may have changed. */
int widget_tabs(Ui *ui, const char *const *names, int count, SDL_Rect row, int chosen);
int widget_slider(Ui *ui, RegionId id, SDL_Rect rect, int value, int highest);

/* `share` runs from 0 to 1. */
void widget_meter(Ui *ui, SDL_Rect rect, double share, SDL_Color color);
/* Returns the first row to show, which the player may have dragged. */
int widget_scrollbar(Ui *ui, RegionId id, SDL_Rect rect, int first_row, int rows_shown, int rows);
/* A key's name on a key cap. Returns the width it took. */
int widget_key(Ui *ui, const char *name, SDL_Point left_middle);
int key_width(Ui *ui, const char *name);

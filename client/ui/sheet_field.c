#include "client/ui/sheet_field.h"

#include "common/base/text.h"

enum { LABEL_HEIGHT = 19, SEND_WIDTH = 40 };

static void send_draft(Typing *typing, GameCalls *calls) {
    text_copy_clean(typing->call.argument, sizeof typing->call.argument, typing->draft.text);
    game_calls_add(calls, typing->call);
    *typing = (Typing){0};
}

void typing_handle(Typing *typing, const SDL_Event *event, GameCalls *calls) {
    field_handle(&typing->draft, event);
    if (event->type != SDL_KEYDOWN || event->key.repeat || field_is_composing(&typing->draft)) return;
    if (key_is_enter(event->key.keysym.sym)) send_draft(typing, calls);
    if (event->key.keysym.sym == SDLK_ESCAPE) *typing = (Typing){0};
}

void typing_end_frame(Typing *typing) {
    if (!typing->is_on_show) *typing = (Typing){0};
    typing->is_on_show = false;
}

static RegionId id_of(const Sheet *sheet, const Widget *widget) {
    return ui_id(widget->action, ui_id(widget->text, sheet->key));
}

static Field as_given(const Widget *widget) {
    Field field = {.max_bytes = sizeof((GameCall *)0)->argument - 1};
    field_set(&field, widget->argument);
    return field;
}

void sheet_field_focus(Typing *typing, const Sheet *sheet, const Widget *widget) {
    if (typing->id != id_of(sheet, widget))
        *typing = (Typing){id_of(sheet, widget), as_given(widget),
                           .call = game_call(GAME_VERB_ACT, widget->action, sheet->game->shown.instance)};
    typing->has_focus = typing->is_on_show = true;
}

void sheet_field_show(Typing *typing, Ui *ui, const Sheet *sheet, const Widget *widget, SDL_Rect rect,
                      GameCalls *calls) {
    RegionId id = id_of(sheet, widget);
    bool has_draft = typing->id == id;
    typing->is_on_show |= has_draft;
    widget_text(ui, widget->text, FONT_SMALL_BOLD, cut_top(&rect, LABEL_HEIGHT, 0), ALIGN_LEFT,
                COLOR_INK_SOFT);
    Field given = as_given(widget);
    SDL_Rect line = cut_left(&rect, rect.w - SEND_WIDTH - 4, 4);
    bool clicked = widget_field_as(ui, id, has_draft ? &typing->draft : &given, "", line,
                                   has_draft && typing->has_focus);
    bool sends = widget_button_as(ui, ui_id("send", id), "OK", rect, EMPHASIS_MAIN);
    if (clicked || sends) sheet_field_focus(typing, sheet, widget);
    if (sends) send_draft(typing, calls);
    if (has_draft && ui->pressed && !clicked) typing->has_focus = false;
}

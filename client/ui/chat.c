#include "client/ui/chat.h"

#include "client/ui/layout.h"

enum { LINE_STAYS_MS = 30000, LINE_FADES_MS = 1000, LINE_PADDING = 2 };

void chat_start_typing(Chat *chat) {
    chat->is_typing = true;
    chat->field = (Field){.max_bytes = CHAT_MAX_BYTES};
}

static void stop_typing(Chat *chat) {
    chat->is_typing = false;
    chat->scrolled = 0;
}

static void scroll(Chat *chat, int lines_back) {
    for (; lines_back > 0 && chat_log_line(&chat->log, chat->scrolled + 1); lines_back--) chat->scrolled++;
    for (; lines_back < 0 && chat->scrolled; lines_back++) chat->scrolled--;
}

void chat_handle(Chat *chat, Session *session, const SDL_Event *event) {
    field_handle(&chat->field, event);
    chat->field.is_secret = SDL_strncasecmp(chat->field.text, "/password ", strlen("/password ")) == 0;
    if (event->type == SDL_MOUSEWHEEL) scroll(chat, event->wheel.y);
    if (event->type != SDL_KEYDOWN || field_is_composing(&chat->field)) return;
    SDL_Keycode key = event->key.keysym.sym;
    if (key == SDLK_PAGEUP || key == SDLK_PAGEDOWN) scroll(chat, key == SDLK_PAGEUP ? 5 : -5);
    if (event->key.repeat) return;
    if (key_is_enter(key) && session_is_resuming(session)) return; /* The line would be lost. */
    if (key_is_enter(key)) session_say(session, chat->field.text);
    if (key_is_enter(key) || key == SDLK_ESCAPE) stop_typing(chat);
}

/* The caller's to free. */
static char *prefix_of(const ChatMessage *message) {
    if (message->kind == CHAT_KIND_NOTICE) return memory_copy_text(FROM_THE_LEFT "◆ ");
    const char *verb = message->kind == CHAT_KIND_SHOUT     ? " shouts"
                       : message->kind == CHAT_KIND_WHISPER ? " whispers"
                                                            : "";
    return memory_format(ISOLATED("%s") "%s: ", message->name, verb);
}

/* Takes its height off the bottom of `room`, and is left out if it would pass the ceiling. */
static void draw_line(Ui *ui, const ChatLine *line, SDL_Rect *room, int ceiling, float opacity) {
    char *prefix = prefix_of(&line->message),
         *text = memory_format(line->message.kind == CHAT_KIND_NOTICE ? "%s%s" : "%s" ISOLATED("%s"), prefix,
                               line->message.text);
    Label label =
        labels_get(ui->labels, text, (TextLayout){FONT_BODY, room->w - 2 * THEME_GAP, .wraps = true});
    int lead_width = labels_text_width(ui->labels, FONT_BODY, prefix),
        height = label.height + 2 * LINE_PADDING;
    free(text);
    free(prefix);
    room->h -= height + LINE_PADDING;
    SDL_Rect patch = {room->x, room->y + room->h, label.width + 2 * THEME_GAP, height};
    if (patch.y < ceiling) return;
    ui_region(ui, 0, patch);
    shapes_fill_rounded(&ui->shapes, patch, THEME_RADIUS, color_faded(COLOR_SMOKE, opacity));

    bool is_notice = line->message.kind == CHAT_KIND_NOTICE;
    SDL_Color ink = line->is_failure ? COLOR_ROSE : is_notice ? COLOR_SKY : COLOR_PAPER;
    if (line->message.kind == CHAT_KIND_WHISPER) ink = COLOR_LILAC;
    widget_label_with_lead(ui, label, (SDL_Point){patch.x + THEME_GAP, patch.y + LINE_PADDING},
                           (SDL_Point){lead_width, labels_line_height(ui->labels, FONT_BODY)},
                           color_faded(is_notice ? ink : COLOR_GOLD, opacity), color_faded(ink, opacity));
}

void chat_show(Chat *chat, Ui *ui, int ceiling) {
    SDL_Rect room = layout_chat(ui->screen, ceiling);
    if (chat->is_typing) {
        SDL_Rect box = {room.x, room.y + room.h - THEME_FIELD_HEIGHT, room.w, THEME_FIELD_HEIGHT};
        widget_field(ui, &chat->field, "Say something, or type /help", box, true);
        room.y -= THEME_FIELD_HEIGHT;
    }
    const ChatLine *line;
    for (size_t age = chat->scrolled; room.h > 0 && (line = chat_log_line(&chat->log, age)); age++) {
        float opacity =
            chat->is_typing ? 1 : (float)(line->at_ms + LINE_STAYS_MS - ui->now_ms) / LINE_FADES_MS;
        if (opacity <= 0) break;
        /* The latest is shown however long it is. */
        draw_line(ui, line, &room, age == chat->scrolled ? INT32_MIN : ceiling, opacity);
    }
}

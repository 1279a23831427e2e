#include "client/ui/emblem.h"

/* None is a triangle, which on a marker would read as a direction. */
static const char *const signs[SUBGAME_MAX_TEAMS] = {"★", "■", "♥", "●", "◆", "✚", "♠", "♣",
                                                     "☾", "✖", "✿", "♪", "☂", "⚑", "☀", "⚓"};

static const char *sign_in(const Package *package, uint32_t colour) {
    for (size_t i = 0; package && i < package->teams.count; i++)
        if (package->teams.items[i].colour == colour) return signs[i % COUNT_OF(signs)];
    return NULL;
}

/* Only the colour is sent, so the team is looked for: in the player's own games first. */
static const char *sign_of(const Session *session, uint32_t colour) {
    const char *sign = NULL;
    const JoinedGame *joined;
    for (size_t i = 0; !sign && (joined = session_joined_game_at(session, i)); i++)
        sign = sign_in(session_subgame(session, joined->shown.game), colour);
    const Package *package;
    for (size_t i = 0; !sign && (package = session_subgame_at(session, i)); i++)
        sign = sign_in(package, colour);
    return sign ? sign : "";
}

static bool is_light(SDL_Color color) {
    return 3 * color.r + 6 * color.g + color.b > 1600;
}

void emblem_draw(Ui *ui, const Session *session, uint32_t colour, SDL_Point centre) {
    SDL_Color ground = color_of_rgb(colour);
    shapes_fill_disc(&ui->shapes, centre, EMBLEM_SIZE / 2, COLOR_OUTLINE);
    shapes_fill_disc(&ui->shapes, centre, EMBLEM_SIZE / 2 - 1, ground);
    SDL_Rect box = rect_around((SDL_Point){centre.x, centre.y - 2}, EMBLEM_SIZE, EMBLEM_SIZE);
    widget_text(ui, sign_of(session, colour), FONT_SMALL, box, ALIGN_CENTRE,
                is_light(ground) ? COLOR_INK : COLOR_PAPER);
}

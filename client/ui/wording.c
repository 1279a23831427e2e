#include "client/ui/wording.h"

#include "client/render/scene.h"
#include "common/base/text.h"

#include <ctype.h>
#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>

Phrase wording_phrase(const char *text) {
    Phrase phrase;
    text_copy_clean(phrase.text, sizeof phrase.text, text);
    return phrase;
}

Sentence wording_sentence(const char *format, ...) {
    Sentence sentence;
    char whole[2 * sizeof sentence.text];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(whole, sizeof whole, format, arguments);
    va_end(arguments);
    text_copy_clean(sentence.text, sizeof sentence.text, whole);
    return sentence;
}

Phrase wording_weight(uint64_t grams) {
    Phrase phrase;
    uint64_t hundredths = (grams + 5) / 10;
    if (grams < 1000) {
        snprintf(phrase.text, sizeof phrase.text, "%" PRIu64 " g", grams);
    } else {
        snprintf(phrase.text, sizeof phrase.text, "%.10g kg", (double)hundredths / 100);
    }
    return phrase;
}

Phrase wording_load(uint64_t load_g, uint64_t capacity_g) {
    Phrase phrase;
    snprintf(phrase.text, sizeof phrase.text, "%.24s of %.24s", wording_weight(load_g).text,
             wording_weight(capacity_g).text);
    return phrase;
}

Phrase wording_countdown(int64_t left_ms) {
    Phrase phrase;
    int64_t seconds = left_ms / 1000 + (left_ms % 1000 > 0), minutes = seconds / 60;
    if (minutes < 60) {
        snprintf(phrase.text, sizeof phrase.text, "%d:%02d", (int)minutes, (int)(seconds % 60));
    } else {
        snprintf(phrase.text, sizeof phrase.text, "%" PRId64 ":%02d:%02d", minutes / 60, (int)(minutes % 60),
                 (int)(seconds % 60));
    }
    return phrase;
}

Phrase wording_players(size_t count, uint32_t most) {
    if (most > 1) return wording_phrase(wording_sentence("%zu of %" PRIu32 " players", count, most).text);
    return wording_phrase(wording_sentence("%zu player%s", count, count == 1 ? "" : "s").text);
}

Sentence wording_frozen(const Session *session) {
    const char *culprit = "a game";
    const JoinedGame *game;
    for (size_t i = 0; (game = session_joined_game_at(session, i)); i++) {
        const Package *package = session_subgame(session, game->shown.game);
        if (package && package->changes & ASPECT_SPEED) culprit = package->title;
    }
    return wording_sentence("You cannot walk: %s has frozen you.", culprit);
}

const char *wording_name(const Session *session, const Object *object) {
    bool is_disguised = scene_disguises(session, object);
    if (object->state.name[0] && !is_disguised) return object->state.name;
    const char *type_name = is_disguised ? object->state.guise.look : object->state.type;
    const ObjectType *type = session_type(session, type_name);
    return type ? type->label : type_name;
}

Phrase wording_title(const char *title) {
    Phrase phrase = wording_phrase(title);
    for (char *at = phrase.text; *at; at++)
        if (*at == '_') *at = ' ';
    phrase.text[0] = (char)toupper((unsigned char)phrase.text[0]);
    return phrase;
}

Phrase wording_duration(uint32_t seconds) {
    enum { MINUTE = 60, HOUR = 60 * MINUTE, DAY = 24 * HOUR };
    Sentence sentence = seconds < 2 * MINUTE ? wording_sentence("%" PRIu32 " s", seconds)
                        : seconds < 2 * HOUR ? wording_sentence("%" PRIu32 " min", seconds / MINUTE)
                        : seconds < 2 * DAY  ? wording_sentence("%.1f h", (double)seconds / HOUR)
                                             : wording_sentence("%.1f days", (double)seconds / DAY);
    return wording_phrase(sentence.text);
}

Phrase wording_hour(double hour) {
    int tens = (int)(hour * 6);
    return wording_phrase(wording_sentence("%02d:%d0", tens / 6 % 24, tens % 6).text);
}

Phrase wording_number(double value) {
    Sentence sentence = value < 100       ? wording_sentence("%.3g", value)
                        : value < 10000   ? wording_sentence("%.0f", value)
                        : value < 1000000 ? wording_sentence("%.0fk", value / 1000)
                                          : wording_sentence("%.3gM", value / 1000000);
    return wording_phrase(sentence.text);
}

Phrase wording_beast(const Beast *beast) {
    return wording_title(wording_sentence("%s%s %s", beast->young ? "young " : "", beast->looks.species,
                                          beast->looks.male ? "♂" : "♀")
                             .text);
}

const char *wording_beast_state(const Beast *beast) {
    return beast->busy ? "Eating or resting" : beast_state_text(beast->state);
}

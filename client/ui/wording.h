/* Objects and weights as players read them. */
#pragma once

#include "client/session/session.h"

typedef struct {
    char text[64];
} Phrase;

typedef struct {
    char text[256];
} Sentence;

/* Both are cut short between characters. */
Phrase wording_phrase(const char *text);
Sentence wording_sentence(const char *format, ...) PRINTF_LIKE(1);

/* "50 g", "1.2 kg" */
Phrase wording_weight(uint64_t grams);
/* "1.2 kg of 20 kg" */
Phrase wording_load(uint64_t load_g, uint64_t capacity_g);

/* "1:05", "1:00:00". It reaches "0:00" only when the time is up. */
Phrase wording_countdown(int64_t left_ms);
/* "45 s", "12 min", "3.5 h", "2.1 days" */
Phrase wording_duration(uint32_t seconds);
/* "07:40": the time of day, in steps of ten minutes. */
Phrase wording_hour(double hour);
/* To about three figures: "0.25", "31.4", "1200", "45k". */
Phrase wording_number(double value);
/* "1 player", "3 of 8 players". `most` is 0 for any number. */
Phrase wording_players(size_t count, uint32_t most);
/* Why the player cannot walk. */
Sentence wording_frozen(const Session *session);

/* Its own name, or else its type's label; for a disguised player, the label of the disguise. Borrowed from
 * the object or the type. */
const char *wording_name(const Session *session, const Object *object);

/* "Grazer ♀", "Young hunter ♂" */
Phrase wording_beast(const Beast *beast);
const char *wording_beast_state(const Beast *beast);

/* "old_cellar" as "Old cellar". */
Phrase wording_title(const char *title);

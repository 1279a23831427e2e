/* The values that subgame.xml is made of. Each reader leaves *value alone if the attribute is absent. */
#pragma once

#include "common/base/xml.h"

/* Ends in NULL. */
typedef const char *const *Words;
#define WORDS(...) ((const char *const[]){__VA_ARGS__, NULL})

bool attributes_check(const XmlElement *element, Words known, Error *error);
bool attribute_require(const XmlElement *element, const char *name, Error *error);

/* The place of the value among the words, in any letter case. */
bool attribute_choice(const XmlElement *element, const char *name, Words words, int *value, Error *error);
/* These keep the value in `arena`. */
bool attribute_label(Arena *arena, const XmlElement *element, const char *name, const char **value,
                     Error *error);
bool attribute_hint(Arena *arena, const XmlElement *element, const char *name, const char **value,
                    Error *error);
/* What scripts and bots call a team or an action. */
bool attribute_identifier(Arena *arena, const XmlElement *element, const char *name, const char **value,
                          Error *error);
/* The name is required, and stands in for the label. */
bool attribute_name_and_label(Arena *arena, const XmlElement *element, const char **name, const char **label,
                              Error *error);
bool attribute_subgame(Arena *arena, const XmlElement *element, const char *name, const char **value,
                       Error *error);
/* From "#RRGGBB". Never 0. */
bool attribute_colour(const XmlElement *element, const char *name, uint32_t *value, Error *error);

/* A copy with one space for each run of white space, and none at its ends. */
const char *text_as_one_line(Arena *arena, const char *text);

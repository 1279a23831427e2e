#include "common/subgame/attributes.h"

#include "common/base/text.h"
#include "common/subgame/package.h"

#include <strings.h>

static const char white_space[] = " \t\r\n";

const char *text_as_one_line(Arena *arena, const char *text) {
    char *line = arena_alloc(arena, strlen(text) + 1, 1), *end = line;
    while (*(text += strspn(text, white_space))) {
        if (end != line) *end++ = ' ';
        while (*text && !strchr(white_space, *text)) *end++ = *text++;
    }
    return line;
}

static int place_among(Words words, const char *word, int (*compare)(const char *, const char *)) {
    for (int place = 0; words[place]; place++) {
        if (compare(words[place], word) == 0) return place;
    }
    return -1;
}

static Error listed(Words words) {
    Error list = {"none"};
    for (Words word = words; *word; word++)
        error_format(&list, "%s%s%s", word == words ? "" : list.text, word == words ? "" : ", ", *word);
    return list;
}

bool attributes_check(const XmlElement *element, Words known, Error *error) {
    for (int i = 0; i < element->attribute_count; i++) {
        const char *name = element->attributes[i].name;
        if (place_among(known, name, strcmp) < 0)
            return xml_fail(element, error, "<%s> has the unknown attribute \"%.60s\"; it may have %s",
                            element->name, name, listed(known).text);
    }
    return true;
}

bool attribute_require(const XmlElement *element, const char *name, Error *error) {
    return xml_attribute(element, name, NULL) ||
           xml_fail(element, error, "<%s> needs the attribute \"%s\"", element->name, name);
}

/* The error says what it must be. */
static bool refuse(const XmlElement *element, const char *name, Error *error) {
    return xml_fail(element, error, "<%s> has %s=\"%.60s\"; it must be %s", element->name, name,
                    xml_attribute(element, name, ""), error->text);
}

bool attribute_choice(const XmlElement *element, const char *name, Words words, int *value, Error *error) {
    const char *text = xml_attribute(element, name, NULL);
    if (!text) return true;
    char *copy = memory_copy_text(text);
    *value = place_among(words, text_trim(copy), strcasecmp);
    free(copy);
    if (*value >= 0) return true;
    error_format(error, "one of %s", listed(words).text);
    return refuse(element, name, error);
}

static bool read_line(Arena *arena, const XmlElement *element, const char *name, size_t most_bytes,
                      const char **value, Error *error) {
    const char *text = xml_attribute(element, name, NULL);
    if (!text) return true;
    *value = text_as_one_line(arena, text);
    size_t length = strlen(*value);
    if (length && length <= most_bytes && text_is_clean(*value, length)) return true;
    error_format(error, "plain text of 1 to %zu bytes", most_bytes);
    return refuse(element, name, error);
}

bool attribute_label(Arena *arena, const XmlElement *element, const char *name, const char **value,
                     Error *error) {
    return read_line(arena, element, name, SUBGAME_TITLE_MAX, value, error);
}

bool attribute_hint(Arena *arena, const XmlElement *element, const char *name, const char **value,
                    Error *error) {
    enum { HINT_MAX_BYTES = 200 };
    return read_line(arena, element, name, HINT_MAX_BYTES, value, error);
}

bool attribute_identifier(Arena *arena, const XmlElement *element, const char *name, const char **value,
                          Error *error) {
    const char *text = xml_attribute(element, name, NULL);
    if (!text) return true;
    const char *word = *value = text_as_one_line(arena, text);
    size_t length = strspn(word, "abcdefghijklmnopqrstuvwxyz0123456789_-");
    if (*word >= 'a' && *word <= 'z' && !word[length] && length <= SUBGAME_NAME_MAX) return true;
    error_format(error, "1 to %d lower-case letters, digits, dashes and underscores, starting with a letter",
                 SUBGAME_NAME_MAX);
    return refuse(element, name, error);
}

bool attribute_name_and_label(Arena *arena, const XmlElement *element, const char **name, const char **label,
                              Error *error) {
    if (!attribute_require(element, "name", error) ||
        !attribute_identifier(arena, element, "name", name, error))
        return false;
    *label = *name;
    return attribute_label(arena, element, "label", label, error);
}

bool attribute_subgame(Arena *arena, const XmlElement *element, const char *name, const char **value,
                       Error *error) {
    const char *text = xml_attribute(element, name, NULL);
    SubgameName subgame;
    if (!text) return true;
    if (!subgame_name(text, &subgame, error)) return xml_fail(element, error, "%s: %s", name, error->text);
    *value = arena_copy_text(arena, subgame.text, strlen(subgame.text));
    return true;
}

bool attribute_colour(const XmlElement *element, const char *name, uint32_t *value, Error *error) {
    const char *text = xml_attribute(element, name, NULL);
    if (!text) return true;
    text += strspn(text, white_space);
    text += *text == '#';
    if (strspn(text, "0123456789abcdefABCDEF") != 6 || text[6 + strspn(text + 6, white_space)]) {
        error_format(error, "a colour such as #d9453d");
        return refuse(element, name, error);
    }
    uint32_t colour = (uint32_t)strtoul(text, NULL, 16);
    *value = colour ? colour : 1; /* 0 means no colour, and no eye tells this from black. */
    return true;
}

#include "common/base/xml.h"

#include "common/base/id_map.h"
#include "common/base/text.h"

#include <inttypes.h>
#include <libxml/SAX2.h>
#include <libxml/parser.h>
#include <libxml/parserInternals.h>
#include <libxml/valid.h>
#include <limits.h>
#include <string.h>

/* Of all the different element and attribute names. libxml2's table of them gets slower as it fills. */
enum { NAMES_MAX_BYTES = 64 * 1024 };

/* Built from SAX events, since libxml2's own tree loses line numbers past 65535. */
typedef struct {
    Arena *arena;
    const char *file;
    xmlParserCtxt *parser;
    Error *error;
    bool failed;
    XmlElement *root;
    struct {
        XmlElement *element, *last_child;
    } open[XML_MAX_DEPTH];
    int depth;
    Buffer text;
    struct {
        const xmlChar *uri; /* libxml2 has one address for each. */
        const char *copy;
    } spaces[XML_MAX_ATTRIBUTES];
    int space_count;
    IdMap names; /* Our copies, by libxml2's address. */
} Builder;

static void fail(Builder *builder, int line, const char *cause) {
    if (builder->failed) return;
    builder->failed = true;
    error_format(builder->error, "%s:%d: %.*s", builder->file, line > 0 ? line : 1, (int)strcspn(cause, "\n"),
                 cause);
}

static void refuse(Builder *builder, const char *cause) {
    fail(builder, xmlSAX2GetLineNumber(builder->parser), cause);
    xmlStopParser(builder->parser);
}

static const char *copy_name(Builder *builder, const xmlChar *name) {
    char *copy = id_map_get(&builder->names, (uintptr_t)name);
    if (copy) return copy;
    copy = arena_copy_text(builder->arena, (const char *)name, strlen((const char *)name));
    id_map_put(&builder->names, (uintptr_t)name, copy);
    return copy;
}

static const char *copy_space(Builder *builder, const xmlChar *uri) {
    if (!uri) return NULL;
    for (int i = 0; i < builder->space_count; i++) {
        if (builder->spaces[i].uri == uri) return builder->spaces[i].copy;
    }
    if (builder->space_count == XML_MAX_ATTRIBUTES) {
        fail(builder, xmlSAX2GetLineNumber(builder->parser), "too many namespaces are declared");
        return NULL;
    }
    builder->spaces[builder->space_count].uri = uri;
    return builder->spaces[builder->space_count++].copy = copy_name(builder, uri);
}

/* With entity substitution off, libxml2 hands an ampersand over as "&#38;". */
static const char *copy_value(Builder *builder, const xmlChar *start, const xmlChar *end) {
    char *value = arena_copy_text(builder->arena, (const char *)start, (size_t)(end - start));
    char *write = value;
    for (const char *read = value; *read; read += strncmp(read, "&#38;", 5) == 0 ? 5 : 1) *write++ = *read;
    *write = '\0';
    return value;
}

static void keep_text(Builder *builder) {
    if (builder->depth && builder->text.size) {
        XmlElement *previous = builder->open[builder->depth - 1].last_child;
        *(previous ? &previous->tail : &builder->open[builder->depth - 1].element->text) =
            arena_copy_text(builder->arena, buffer_text(&builder->text), builder->text.size);
    }
    builder->text.size = 0;
}

static void adopt(Builder *builder, XmlElement *element) {
    if (builder->depth) {
        XmlElement **last = &builder->open[builder->depth - 1].last_child;
        *(*last ? &(*last)->next : &builder->open[builder->depth - 1].element->first_child) = element;
        *last = element;
    } else {
        builder->root = element;
    }
    builder->open[builder->depth].element = element;
    builder->open[builder->depth++].last_child = NULL;
}

static void on_start(void *context, const xmlChar *name, const xmlChar *prefix, const xmlChar *uri,
                     int namespace_count, const xmlChar **namespaces, int attribute_count,
                     int defaulted_count, const xmlChar **attributes) {
    (void)prefix, (void)namespace_count, (void)namespaces, (void)defaulted_count;
    Builder *builder = context;
    if (builder->depth == XML_MAX_DEPTH) refuse(builder, "elements are nested more than 200 deep");
    if (builder->parser->nsNr / 2 > XML_MAX_ATTRIBUTES) refuse(builder, "too many namespaces are declared");
    if (builder->failed) return;
    keep_text(builder);
    XmlElement *element = arena_alloc(builder->arena, 1, sizeof *element);
    *element = (XmlElement){
        .name = copy_name(builder, name),
        .space = copy_space(builder, uri),
        .text = "",
        .tail = "",
        .file = builder->file,
        .attributes = arena_alloc(builder->arena, (size_t)attribute_count, sizeof(XmlAttribute)),
        .attribute_count = attribute_count,
        .line = xmlSAX2GetLineNumber(builder->parser),
    };
    for (int i = 0; i < attribute_count; i++, attributes += 5) {
        element->attributes[i] = (XmlAttribute){copy_name(builder, attributes[0]),
                                                copy_value(builder, attributes[3], attributes[4]),
                                                copy_space(builder, attributes[2])};
    }
    adopt(builder, element);
}

static void on_end(void *context, const xmlChar *name, const xmlChar *prefix, const xmlChar *uri) {
    (void)name, (void)prefix, (void)uri;
    Builder *builder = context;
    if (builder->failed) return;
    keep_text(builder);
    builder->depth--;
}

static void on_text(void *context, const xmlChar *text, int length) {
    buffer_append(&((Builder *)context)->text, text, (size_t)length);
}

static void on_entity(void *context, const xmlChar *name, int type, const xmlChar *public_id,
                      const xmlChar *system_id, xmlChar *content) {
    (void)name, (void)type, (void)public_id, (void)system_id, (void)content;
    refuse(context, "entity declarations are not allowed");
}

/* A DTD's defaults would multiply a small file's size. */
static void on_attribute_declaration(void *context, const xmlChar *element, const xmlChar *name, int type,
                                     int presence, const xmlChar *fallback, xmlEnumeration *choices) {
    (void)element, (void)name, (void)type, (void)presence, (void)fallback;
    xmlFreeEnumeration(choices);
    refuse(context, "attribute declarations are not allowed");
}

static void on_error(void *context, xmlError *problem) {
    Builder *builder = context;
    if (problem->level < XML_ERR_FATAL || builder->failed) return;
    Error cause;
    error_format(&cause, "not valid XML: %s", problem->message ? problem->message : "");
    if (problem->code == XML_ERR_ENTITYREF_SEMICOL_MISSING || strstr(cause.text, "EntityRef: no name"))
        error_format(&cause, "not valid XML: write & as &amp;");
    if (strstr(cause.text, "StartTag: invalid element name"))
        error_format(&cause, "not valid XML: a name must follow <; in text, write it as &lt;");
    if (xmlDictGetUsage(builder->parser->dict) > NAMES_MAX_BYTES)
        error_format(&cause, "there are too many different element and attribute names");
    fail(builder, problem->line, text_trim(cause.text));
    builder->parser->instate = XML_PARSER_EOF; /* xmlStopParser would free the input under our caller. */
}

static void run_parser(Builder *builder, Bytes contents) {
    xmlInitParser();
    builder->parser = xmlCreateMemoryParserCtxt((const char *)contents.data, (int)contents.size);
    if (!builder->parser) abort();
    xmlCtxtUseOptions(builder->parser, XML_PARSE_NONET);
    xmlDictSetLimit(builder->parser->dict, NAMES_MAX_BYTES);
    *builder->parser->sax = (xmlSAXHandler){
        .initialized = XML_SAX2_MAGIC,
        .startElementNs = on_start,
        .endElementNs = on_end,
        .characters = on_text,
        .ignorableWhitespace = on_text,
        .cdataBlock = on_text,
        .entityDecl = on_entity,
        .attributeDecl = on_attribute_declaration,
        .serror = on_error,
    };
    builder->parser->userData = builder;
    xmlSetStructuredErrorFunc(builder, on_error); /* Encoding errors bypass the parser's own handler. */
    xmlParseDocument(builder->parser);
    xmlSetStructuredErrorFunc(NULL, NULL);
    if (!builder->root || !builder->parser->wellFormed) fail(builder, 1, "not valid XML");
    xmlFreeDoc(builder->parser->myDoc);
    xmlFreeParserCtxt(builder->parser);
}

/* libxml2 compares each of a tag's attributes with every other before we see any, so they are counted first.
 * No attribute holds a '<', and each has '=' and then a quote. NULs are passed over for the sake of UTF-16.
 * Elements are counted here too, which spares building a tree of millions only to refuse it.
 */
static void check_counts(Builder *builder, Bytes contents) {
    int count = 0, elements = 0, line = 1;
    uint8_t previous = 0;
    for (size_t i = 0; i < contents.size && count <= XML_MAX_ATTRIBUTES && elements <= XML_MAX_ELEMENTS;
         i++) {
        uint8_t byte = contents.data[i];
        line += byte == '\n';
        if (byte <= ' ') continue;
        if (byte == '<') count = 0;
        count += previous == '=' && (byte == '"' || byte == '\'');
        elements += previous == '<' && byte != '/' && byte != '!' && byte != '?';
        previous = byte;
    }
    if (count > XML_MAX_ATTRIBUTES) fail(builder, line, "an element has more than 256 attributes");
    if (elements > XML_MAX_ELEMENTS) fail(builder, line, "there are more than 5,000,000 elements");
}

const XmlElement *xml_parse(Arena *arena, const char *file, Bytes contents, Error *error) {
    Builder builder = {.arena = arena, .file = arena_copy_text(arena, file, strlen(file)), .error = error};
    if (!contents.size || contents.size > INT_MAX) {
        fail(&builder, 1, contents.size ? "the file is too large" : "the file is empty");
    } else {
        check_counts(&builder, contents);
    }
    if (!builder.failed) run_parser(&builder, contents);
    buffer_free(&builder.text);
    id_map_free(&builder.names);
    return builder.failed ? NULL : builder.root;
}

bool xml_is(const XmlElement *element, const char *name) {
    return strcmp(element->name, name) == 0;
}

const XmlElement *xml_child(const XmlElement *parent, const char *name) {
    XML_EACH (child, parent) {
        if (xml_is(child, name)) return child;
    }
    return NULL;
}

const char *xml_attribute(const XmlElement *element, const char *name, const char *fallback) {
    for (int i = 0; i < element->attribute_count; i++) {
        if (strcmp(element->attributes[i].name, name) == 0) return element->attributes[i].value;
    }
    return fallback;
}

bool xml_integer(const XmlElement *element, const char *name, int64_t lowest, int64_t highest, int64_t *value,
                 Error *error) {
    const char *text = xml_attribute(element, name, NULL);
    if (!text || text_to_integer(text, lowest, highest, value)) return true;
    return xml_fail(element, error,
                    "<%s> has %s=\"%.60s\"; it must be a whole number from %" PRId64 " to %" PRId64,
                    element->name, name, text, lowest, highest);
}

bool xml_int(const XmlElement *element, const char *name, int lowest, int highest, int *value, Error *error) {
    int64_t wide = *value;
    if (!xml_integer(element, name, lowest, highest, &wide, error)) return false;
    *value = (int)wide;
    return true;
}

bool xml_double(const XmlElement *element, const char *name, double lowest, double highest, double *value,
                Error *error) {
    const char *text = xml_attribute(element, name, NULL);
    if (!text) return true;
    if (text_to_double(text, value) && *value >= lowest && *value <= highest) return true;
    return xml_fail(element, error,
                    "<%s> has %s=\"%.60s\"; it must be a number such as 1.5, from %.10g to %.10g",
                    element->name, name, text, lowest, highest);
}

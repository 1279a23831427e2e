/* Samples are written from protocol.xml by an encoder of the test's own, so a new message is covered at once.
 */
#include "common/base/array.h"
#include "common/base/disk.h"
#include "common/base/random.h"
#include "common/base/xml.h"
#include "common/schema/protocol.h"
#include "tests/support/test.h"

enum { SAMPLES = 100 };

static Arena arena;

static const XmlElement *schema_file(const char *name) {
    char *path = memory_format(TUSK_SOURCE_DIR "/common/schema/%s", name);
    Buffer text = {0};
    Error error;
    assert_true(disk_read(path, 1 << 20, &text, &error));
    const XmlElement *root = xml_parse(&arena, name, buffer_bytes(&text), &error);
    buffer_free(&text);
    free(path);
    assert_non_null(root);
    return root;
}

static ARRAY(const XmlElement *) declarations;

static void read_declarations(const char *file) {
    XML_EACH (element, schema_file(file)) {
        if (xml_is(element, "include")) read_declarations(xml_attribute(element, "file", ""));
        if (xml_attribute(element, "name", NULL)) array_push(&declarations, element);
    }
}

static const XmlElement *declaration(const char *name) {
    if (!declarations.count) read_declarations("protocol.xml");
    ARRAY_EACH (element, &declarations) {
        if (strcmp(xml_attribute(*element, "name", ""), name) == 0) return *element;
    }
    return NULL;
}

static uint64_t number_of(const XmlElement *field, const char *name, uint64_t fallback) {
    const char *text = xml_attribute(field, name, NULL);
    return text ? strtoull(text, NULL, 10) : fallback;
}

/* From 1 up, of any magnitude, and often the highest itself. */
static uint64_t some_number(Random *random, uint64_t highest) {
    return random_below(random, 4) ? 1 + (random_next(random) >> random_below(random, 64)) % highest
                                   : highest;
}

static uint64_t highest_of(const XmlElement *field, const char *type) {
    uint64_t of_type = strcmp(type, "u32") == 0    ? UINT32_MAX
                       : strcmp(type, "i32") == 0  ? INT32_MAX
                       : strcmp(type, "time") == 0 ? WIRE_TIME_MAX_MS
                                                   : INT64_MAX;
    return number_of(field, "max", of_type);
}

static void write_letters(Buffer *out, Random *random, uint64_t most) {
    uint64_t size = some_number(random, most < 1024 ? most : 1024);
    wire_write_unsigned(out, size);
    while (size--) *buffer_extend(out, 1) = (uint8_t)('a' + random_below(random, 26));
}

static void write_struct(Buffer *out, Random *random, const XmlElement *declared);

/* Never zero, which the codec would leave out. */
static void write_value(Buffer *out, Random *random, const XmlElement *field) {
    const char *type = xml_attribute(field, "type", "");
    const XmlElement *declared = declaration(type);
    if (declared && xml_is(declared, "enum")) {
        uint64_t count = 0;
        XML_EACH (value, declared) count++;
        assert_true(count > 1);
        wire_write_unsigned(out, some_number(random, count - 1));
    } else if (declared) {
        write_struct(out, random, declared);
    } else if (strcmp(type, "text") == 0 || strcmp(type, "bytes") == 0) {
        write_letters(out, random, highest_of(field, type));
    } else if (strcmp(type, "point") == 0) {
        wire_write_signed(out, -(int64_t)some_number(random, COORDINATE_LIMIT_CM));
        wire_write_signed(out, (int64_t)some_number(random, COORDINATE_LIMIT_CM));
    } else if (strcmp(type, "i32") == 0) {
        wire_write_signed(out, (int64_t)some_number(random, highest_of(field, type)));
    } else if (strcmp(type, "bool") != 0) {
        wire_write_unsigned(out, some_number(random, highest_of(field, type)));
    }
}

static void write_struct(Buffer *out, Random *random, const XmlElement *declared) {
    uint64_t present = 0, bit = 1;
    XML_EACH (field, declared) {
        if (xml_attribute(field, "required", NULL) || number_of(field, "min", 0) || random_below(random, 4))
            present |= bit;
        bit <<= 1;
    }
    if (!present) present = 1;
    wire_write_unsigned(out, present);
    XML_EACH (field, declared) {
        uint64_t most = number_of(field, "list", 0), count = most ? some_number(random, most) : 1;
        if (present & 1 && most) wire_write_unsigned(out, count);
        while (present & 1 && count--) write_value(out, random, field);
        present >>= 1;
    }
}

static Buffer sample(int type, uint64_t seed) {
    const XmlElement *declared = declaration(message_infos[type].name);
    assert_non_null(declared);
    Buffer out = {0};
    wire_write_unsigned(&out, (uint64_t)type);
    write_struct(&out, &(Random){seed}, declared);
    return out;
}

static Hop a_hop_of(int type) {
    return (Hop)(message_infos[type].hops & -message_infos[type].hops);
}

/* From a block of just that size, so that the sanitizer sees a read past its end. */
static bool decodes(const Buffer *bytes, size_t size, Hop hop) {
    uint8_t *exact = memory_alloc(size, 1);
    memcpy(exact, bytes->data, size);
    Message message;
    bool ok = message_decode(&(WireReader){.rest = {exact, size}}, hop, &message);
    free(exact);
    return ok;
}

static bool survives_a_round_trip(int type, const Buffer *bytes) {
    WireReader in = {.rest = buffer_bytes(bytes)};
    Message message;
    if (!message_decode(&in, a_hop_of(type), &message) || in.rest.size) return false;
    Buffer again = {0};
    message_encode(&again, &message);
    bool same = again.size == bytes->size && memcmp(again.data, bytes->data, again.size) == 0;
    buffer_free(&again);
    return same;
}

static void every_message_survives_a_round_trip(void **state) {
    (void)state;
    for (int type = 0; type < MESSAGE_TYPE_COUNT; type++) {
        for (unsigned seed = 0; seed < SAMPLES; seed++) {
            Buffer bytes = sample(type, seed);
            if (!survives_a_round_trip(type, &bytes)) fail_msg("%s, seed %u", message_infos[type].name, seed);
            buffer_free(&bytes);
        }
    }
}

static void every_message_is_refused_when_cut_short_at_any_byte(void **state) {
    (void)state;
    for (int type = 0; type < MESSAGE_TYPE_COUNT; type++) {
        for (unsigned seed = 0; seed < SAMPLES / 10; seed++) {
            Buffer bytes = sample(type, seed);
            for (size_t size = 0; size < bytes.size; size++) {
                if (decodes(&bytes, size, a_hop_of(type)))
                    fail_msg("%s, seed %u, %zu bytes", message_infos[type].name, seed, size);
            }
            buffer_free(&bytes);
        }
    }
}

/* Decodes a class, and encodes it again unless that failed. */
#define DEFINE_RECODER(Type, name)                                                                           \
    static void recode_##name(WireReader *in, Buffer *out) {                                                 \
        Type value;                                                                                          \
        decode_##name(in, &value);                                                                           \
        if (!in->failed) encode_##name(out, &value);                                                         \
    }
PROTOCOL_EACH_CLASS(DEFINE_RECODER)

typedef struct {
    const char *name;
    void (*recode)(WireReader *in, Buffer *out);
} ClassCodec;

#define LIST_RECODER(Type, name) {#Type, recode_##name},
static const ClassCodec class_codecs[] = {PROTOCOL_EACH_CLASS(LIST_RECODER)};

/* Empty if it is refused. Like `decodes`, it reads from a block of just that size. */
static Buffer recoded(const ClassCodec *codec, const Buffer *bytes, size_t size) {
    uint8_t *exact = memory_alloc(size, 1);
    memcpy(exact, bytes->data, size);
    Buffer again = {0};
    codec->recode(&(WireReader){.rest = {exact, size}}, &again);
    free(exact);
    return again;
}

static void check_every_class(unsigned samples, bool (*holds)(const ClassCodec *codec, Buffer *bytes)) {
    for (const ClassCodec *codec = class_codecs; codec < class_codecs + COUNT_OF(class_codecs); codec++) {
        for (unsigned seed = 0; seed < samples; seed++) {
            Buffer bytes = {0};
            write_struct(&bytes, &(Random){seed}, declaration(codec->name));
            if (!holds(codec, &bytes)) fail_msg("%s, seed %u", codec->name, seed);
            buffer_free(&bytes);
        }
    }
}

static bool is_recoded_alike(const ClassCodec *codec, Buffer *bytes) {
    Buffer again = recoded(codec, bytes, bytes->size);
    bool same = again.size == bytes->size && memcmp(again.data, bytes->data, again.size) == 0;
    buffer_free(&again);
    return same;
}

static bool is_refused_when_cut_short(const ClassCodec *codec, Buffer *bytes) {
    for (size_t size = 0; size < bytes->size; size++) {
        if (recoded(codec, bytes, size).size) return false;
    }
    return true;
}

static bool is_refused_or_kept_when_damaged(const ClassCodec *codec, Buffer *bytes) {
    Random random = {bytes->size};
    bytes->data[random_next(&random) % bytes->size] = (uint8_t)random_next(&random);
    Buffer once = recoded(codec, bytes, bytes->size);
    bool holds = !once.size || is_recoded_alike(codec, &once);
    buffer_free(&once);
    return holds;
}

static void every_class_survives_a_round_trip(void **state) {
    (void)state;
    check_every_class(SAMPLES / 2, is_recoded_alike);
}

static void every_class_is_refused_when_cut_short_at_any_byte(void **state) {
    (void)state;
    check_every_class(SAMPLES / 20, is_refused_when_cut_short);
}

static void a_damaged_class_is_refused_or_else_can_be_passed_on(void **state) {
    (void)state;
    check_every_class(SAMPLES / 2, is_refused_or_kept_when_damaged);
}

static void a_message_is_accepted_only_on_its_declared_hops(void **state) {
    (void)state;
    const struct {
        Hop hop;
        const char *name;
    } hops[] = {{HOP_CLIENT_EDGE, "client-edge"},
                {HOP_EDGE_CLIENT, "edge-client"},
                {HOP_EDGE_NODE, "edge-node"},
                {HOP_NODE_EDGE, "node-edge"}};
    for (int type = 0; type < MESSAGE_TYPE_COUNT; type++) {
        Buffer bytes = sample(type, 0);
        const char *declared = xml_attribute(declaration(message_infos[type].name), "hops", "");
        for (size_t i = 0; i < COUNT_OF(hops); i++)
            assert_int_equal(decodes(&bytes, bytes.size, hops[i].hop),
                             strstr(declared, hops[i].name) != NULL);
        buffer_free(&bytes);
    }
}

static bool arrives(Message message) {
    Buffer bytes = {0};
    message_encode(&bytes, &message);
    bool ok = decodes(&bytes, bytes.size, a_hop_of((int)message.type));
    buffer_free(&bytes);
    return ok;
}

static void a_value_outside_its_declaration_is_refused(void **state) {
    (void)state;
    static const uint8_t password[257];
    assert_true(arrives((Message){MESSAGE_LOGIN, .login.password = {password, 256}}));
    assert_false(arrives((Message){MESSAGE_LOGIN, .login.password = {password, 257}}));
    assert_false(arrives((Message){MESSAGE_LOGIN, .login.name = "\x1B[2J"}));
    assert_false(arrives((Message){MESSAGE_REQUEST, .request.act.request = 0}));
    assert_false(arrives((Message){MESSAGE_WALK, .walk.to.x = COORDINATE_LIMIT_CM + 1}));
    assert_false(arrives((Message){MESSAGE_WALK, .walk.start_ms = -1}));
    assert_false(arrives((Message){MESSAGE_OUTCOME, .outcome.result = (Result)RESULT_COUNT}));
    assert_false(arrives((Message){MESSAGE_WELCOME, .welcome.rules.reach_cm = 1}));
}

static void numbers_keep_their_extremes_and_an_overlong_one_fails(void **state) {
    (void)state;
    Buffer bytes = {0};
    wire_write_signed(&bytes, INT64_MIN);
    wire_write_unsigned(&bytes, UINT64_MAX);
    buffer_append(&bytes, "\xFF\xFF\xFF\xFF\xFF\xFF\xFF\xFF\xFF\x02", 10);
    WireReader in = {.rest = buffer_bytes(&bytes)};
    assert_true(wire_read_signed(&in, INT64_MIN, INT64_MAX) == INT64_MIN);
    assert_true(wire_read_unsigned(&in, 0, UINT64_MAX) == UINT64_MAX);
    assert_int_equal(wire_read_unsigned(&in, 0, UINT64_MAX), 0);
    assert_true(in.failed);
    buffer_free(&bytes);
}

static void every_result_is_found_by_its_name(void **state) {
    (void)state;
    Result found;
    for (int i = 0; i < RESULT_COUNT; i++)
        assert_true(result_from_name(result_name((Result)i), &found) && found == (Result)i);
    assert_false(result_from_name("Ok", &found));
}

/* An edge passes clients' messages on in a packet that they all share. */
static void whatever_decodes_can_be_passed_on(void **state) {
    (void)state;
    for (int type = 0; type < MESSAGE_TYPE_COUNT; type++) {
        for (unsigned seed = 0; seed < SAMPLES / 10; seed++) {
            Buffer bytes = sample(type, seed);
            for (size_t at = 1; at < bytes.size && at < 64; at++) {
                uint8_t before = bytes.data[at];
                bytes.data[at] = 0;
                Message message;
                if (message_decode(&(WireReader){.rest = buffer_bytes(&bytes)}, a_hop_of(type), &message))
                    assert_true(arrives(message));
                bytes.data[at] = before;
            }
            buffer_free(&bytes);
        }
    }
    Buffer zero_request = {0};
    message_encode(&zero_request, &(Message){MESSAGE_REQUEST, .request.act.request = 1});
    zero_request.data[zero_request.size - 1] = 0;
    assert_false(decodes(&zero_request, zero_request.size, HOP_CLIENT_EDGE));
    buffer_free(&zero_request);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_message_survives_a_round_trip),
        cmocka_unit_test(every_message_is_refused_when_cut_short_at_any_byte),
        cmocka_unit_test(every_class_survives_a_round_trip),
        cmocka_unit_test(every_class_is_refused_when_cut_short_at_any_byte),
        cmocka_unit_test(a_damaged_class_is_refused_or_else_can_be_passed_on),
        cmocka_unit_test(a_message_is_accepted_only_on_its_declared_hops),
        cmocka_unit_test(a_value_outside_its_declaration_is_refused),
        cmocka_unit_test(numbers_keep_their_extremes_and_an_overlong_one_fails),
        cmocka_unit_test(every_result_is_found_by_its_name),
        cmocka_unit_test(whatever_decodes_can_be_passed_on),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

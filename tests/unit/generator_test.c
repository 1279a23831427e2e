#include "common/base/disk.h"
#include "common/base/memory.h"
#include "tests/support/process.h"
#include "tests/support/test.h"

#include <unistd.h>

#define FIELD "<field name='id' type='id' required='true'/>"
/* Each takes a line. */
#define CLASS(name, levels) "<class name='" name "' " levels ">" FIELD "</class>\n"
#define RELATION(kind, from, to) "<relation kind='" kind "' from='" from "' to='" to "'/>\n"
#define REPLICA(class, on_time, parts)                                                                       \
    "<replica class='" class "' on_time='" on_time "' late='rewind'>" parts "</replica>\n"
#define CARRIER(attributes) "<message name='M' hops='edge-client' " attributes ">" FIELD "</message>\n"
#define URGENT "urgency='now' relevance='must'"

/* `body` starts on line 2. */
static void assert_refused(const char *body, const char *message) {
    const char *folder = scratch_folder(), *header = scratch_path(folder, "protocol.h");
    char *text = memory_format("<protocol version='1'>\n%s</protocol>", body);
    const char *schema = scratch_write(folder, "schema.xml", text);
    free(text);
    assert_fails_with_one_message(process_run(ARGS(TUSK_GENERATOR, "codecs", schema, folder), NULL), message);
    assert_int_not_equal(access(header, F_OK), 0);
}

static void a_faulty_declaration_is_named_by_file_and_line(void **state) {
    (void)state;
    assert_refused("<class/>", "schema.xml:2: <class> needs a name");
    assert_refused("\n<thing name='A'/>", "schema.xml:3: unknown element <thing>");
    assert_refused("<class name='A'/>", "schema.xml:2: A must have from 1 to");
    assert_refused("<message name='A' hops='edge-node'>" FIELD "</message>",
                   "schema.xml:2: a message needs its urgency");
    assert_refused(CLASS("A", "") CLASS("A", ""), "schema.xml:3: A is declared already");
    assert_refused("\n\n<class>", "schema.xml:4: not valid XML");
}

static void a_faulty_field_is_named_by_file_and_line(void **state) {
    (void)state;
    assert_refused("<class name='A'>\n<field name='a' type='A'/></class>", "schema.xml:3: no type 'A'");
    assert_refused("<class name='A'>\n<field name='a' type='text'/></class>",
                   "schema.xml:3: a text field needs a max");
    assert_refused("<class name='A'>\n<field type='u32'/></class>", "schema.xml:3: expected <field name");
    assert_refused("<class name='A'>\n<field name='a' type='u32' list='0'/></class>",
                   "schema.xml:3: <field> has list");
}

static void closely_related_classes_with_different_levels_are_refused(void **state) {
    (void)state;
    assert_refused(CLASS("A", URGENT) CLASS("B", "urgency='tick'") RELATION("close", "A", "B"),
                   "schema.xml:4: A and B are closely related, but their urgency differs: now and tick");
    assert_refused(CLASS("A", URGENT) CLASS("B", "") CLASS("C", "relevance='low'") RELATION("close", "A", "B")
                       RELATION("close", "B", "C"),
                   "schema.xml:6: B and C are closely related, but their relevance differs: must and low");
    assert_refused(CLASS("A", URGENT) CLASS("B", "urgency='tick'") RELATION("light", "A", "B"),
                   "schema.xml:4: A and B are lightly related, but their urgency differs");
    assert_refused(CLASS("A", URGENT) CLASS("B", "") RELATION("light", "A", "B")
                       REPLICA("A", "rewind", "<clock/>") REPLICA("B", "rewind", "<clock/>"),
                   "schema.xml:4: A and B are lightly related, so only one of them may set a clock");
}

static void a_message_has_the_levels_of_the_class_that_it_carries(void **state) {
    (void)state;
    const char *folder = scratch_folder();
    scratch_write(folder, "more.xml", "<more>" RELATION("light", "A", "B") "</more>");
    const char *schema =
        scratch_write(folder, "schema.xml",
                      "<protocol version='1'>" CLASS("A", URGENT) CLASS("B", "relevance='low'")
                          CARRIER("carries='B'") "<include file='more.xml'/></protocol>");
    assert_int_equal(process_run(ARGS(TUSK_GENERATOR, "codecs", schema, folder), NULL).status, 0);
    Buffer code = {0};
    Error error;
    assert_true(disk_read(scratch_path(folder, "protocol.c"), 1 << 20, &code, &error));
    assert_contains(buffer_text(&code), "{\"M\", HOP_EDGE_CLIENT, URGENCY_NOW, RELEVANCE_LOW,");
    buffer_free(&code);

    assert_refused(CLASS("A", URGENT) CARRIER("carries='A' urgency='tick'"),
                   "schema.xml:3: M takes its urgency from A");
    assert_refused(CLASS("A", "urgency='now'") CARRIER("carries='A'"), "schema.xml:2: A needs its relevance");
    assert_refused(CLASS("A", URGENT) CLASS("B", "urgency='now' relevance='low'") CARRIER("carries='A B'"),
                   "schema.xml:4: M carries classes whose relevance differs");
}

static void a_faulty_replica_is_named_by_file_and_line(void **state) {
    (void)state;
    assert_refused(REPLICA("A", "rewind", ""), "schema.xml:2: there is no class 'A'");
    assert_refused(CLASS("A", URGENT) REPLICA("A", "blend", ""), "schema.xml:3: a replica's 'on_time' is");
    assert_refused(CLASS("A", URGENT) REPLICA("A", "rewind", ""), "schema.xml:3: A needs a clock");
    assert_refused(CLASS("A", URGENT) REPLICA("A", "merge", "<clock/>"),
                   "schema.xml:3: no merge can be generated for A: supply one");
    assert_refused(CLASS("A", URGENT) REPLICA("A", "rewind", "\n<copies key='id' most='9'/>"),
                   "schema.xml:4: copies need a referrer, or else a stamp");
    assert_refused(CLASS("A", URGENT) "<relation kind='close' from='A' to='A' via='id'>\n"
                                      "<dependent field='id' source='id' when='id'/></relation>",
                   "schema.xml:4: 'id' is of type id, and must be one of: bool");
    assert_refused("<include file='schema.xml'/>", "schema.xml:2: files are included too deeply");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_faulty_declaration_is_named_by_file_and_line),
        cmocka_unit_test(a_faulty_field_is_named_by_file_and_line),
        cmocka_unit_test(closely_related_classes_with_different_levels_are_refused),
        cmocka_unit_test(a_message_has_the_levels_of_the_class_that_it_carries),
        cmocka_unit_test(a_faulty_replica_is_named_by_file_and_line),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

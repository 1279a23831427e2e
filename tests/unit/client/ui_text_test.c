#include "client/ui/chat_log.h"
#include "client/ui/field.h"
#include "client/ui/wording.h"
#include "tests/support/test.h"

static void press_with(Field *field, SDL_Keymod modifiers, SDL_Keycode key) {
    field_handle(
        field, &(SDL_Event){.key = {.type = SDL_KEYDOWN, .keysym = {.sym = key, .mod = (Uint16)modifiers}}});
}

static void press(Field *field, SDL_Keycode key) {
    press_with(field, KMOD_NONE, key);
}

static void a_field_is_edited_by_whole_characters(void **state) {
    (void)state;
    Field field = {.max_bytes = 32};
    field_set(&field, "Жé木a");
    press(&field, SDLK_LEFT);
    press(&field, SDLK_BACKSPACE);
    field_insert(&field, "ß");
    press(&field, SDLK_HOME);
    press(&field, SDLK_BACKSPACE);
    press(&field, SDLK_DELETE);
    press(&field, SDLK_END);
    press(&field, SDLK_RIGHT);
    press(&field, SDLK_DELETE);
    assert_string_equal(field.text, "éßa");
}

static void a_field_takes_only_clean_text_that_fits(void **state) {
    (void)state;
    Field field = {.max_bytes = 6};
    field_insert(&field, "a\n\x1bЖЖ");
    assert_string_equal(field.text, "a ?Ж");
}

static void an_accent_a_flag_and_a_family_each_go_with_one_key(void **state) {
    (void)state;
    Field field = {.max_bytes = 64};
    field_set(&field, "ae\u0301\U0001F1EB\U0001F1F7\U0001F469\u200D\U0001F467");
    for (int i = 0; i < 3; i++) press(&field, SDLK_BACKSPACE);
    assert_string_equal(field.text, "a");
    field.max_bytes = 3;
    field_insert(&field, "e\u0301");
    assert_string_equal(field.text, "a");
}

static void in_hebrew_the_right_arrow_goes_back(void **state) {
    (void)state;
    Field field = {.max_bytes = 32};
    field_set(&field, "\u05D0\u05D1");
    press(&field, SDLK_RIGHT);
    assert_int_equal(field.caret, 2);
}

static void what_an_input_method_composes_is_not_text_until_it_says_so(void **state) {
    (void)state;
    Field field = {.max_bytes = 32};
    field_set(&field, "a");
    field_handle(&field, &(SDL_Event){.edit = {.type = SDL_TEXTEDITING, .text = "ni hao"}});
    press(&field, SDLK_BACKSPACE);
    assert_true(field_is_composing(&field));
    assert_string_equal(field.text, "a");
    field_handle(&field, &(SDL_Event){.text = {.type = SDL_TEXTINPUT, .text = "你好"}});
    assert_false(field_is_composing(&field));
    assert_string_equal(field.text, "a你好");
}

static int open_clipboard(void **state) {
    (void)state;
    setenv("SDL_VIDEODRIVER", "dummy", 1);
    setenv("DBUS_SESSION_BUS_ADDRESS", "disabled:", 1); /* Looking for a bus leaks inside libdbus. */
    return SDL_Init(SDL_INIT_VIDEO);
}

static int close_clipboard(void **state) {
    (void)state;
    SDL_Quit();
    return 0;
}

static void control_v_pastes_without_the_line_break(void **state) {
    (void)state;
    SDL_SetClipboardText("example.org:7373\n");
    Field field = {.max_bytes = 32};
    press_with(&field, KMOD_LCTRL, SDLK_v);
    assert_string_equal(field.text, "example.org:7373");
}

static void a_word_is_selected_cut_and_pasted_but_a_secret_is_not(void **state) {
    (void)state;
    Field field = {.max_bytes = 32}, secret = {.max_bytes = 32, .is_secret = true};
    field_set(&field, "one два");
    press_with(&field, KMOD_LCTRL | KMOD_LSHIFT, SDLK_LEFT);
    press_with(&field, KMOD_LCTRL, SDLK_x);
    field_set(&secret, "hunter2");
    press_with(&secret, KMOD_LCTRL, SDLK_a);
    press_with(&secret, KMOD_LCTRL, SDLK_c);
    press(&field, SDLK_HOME);
    press_with(&field, KMOD_LSHIFT, SDLK_RIGHT);
    press_with(&field, KMOD_LCTRL, SDLK_v);
    assert_string_equal(field.text, "дваne ");
}

static void weights_are_in_grams_up_to_a_kilogram(void **state) {
    (void)state;
    assert_string_equal(wording_weight(999).text, "999 g");
    assert_string_equal(wording_weight(1000).text, "1 kg");
    assert_string_equal(wording_weight(WEIGHT_MAX_G).text, "1000000 kg");
    assert_string_equal(wording_load(1248, 20000).text, "1.25 kg of 20 kg");
}

static void the_chat_log_keeps_the_latest_lines(void **state) {
    (void)state;
    ChatLog log = {0};
    for (int i = 0; i < 250; i++) chat_log_add(&log, &(ChatMessage){.text = "hello"}, i);
    assert_int_equal(chat_log_line(&log, 0)->at_ms, 249);
    assert_int_equal(chat_log_line(&log, CHAT_LOG_LINES - 1)->at_ms, 250 - CHAT_LOG_LINES);
    assert_null(chat_log_line(&log, CHAT_LOG_LINES));
}

static void a_repeated_failure_takes_one_line(void **state) {
    (void)state;
    ChatLog log = {0};
    chat_log_add_failure(&log, "Too heavy.", 1);
    chat_log_add_failure(&log, "Too heavy.", 2);
    assert_null(chat_log_line(&log, 1));
    chat_log_add_failure(&log, "Too far.", 3);
    assert_string_equal(chat_log_line(&log, 1)->message.text, "Too heavy.");
}

static void a_players_latest_speech_stays_over_that_player_for_a_while(void **state) {
    (void)state;
    ChatLog log = {0};
    ObjectId ada = {1}, ben = {2};
    chat_log_add(&log, &(ChatMessage){ada, CHAT_KIND_SAY, "Ada", "first"}, 0);
    chat_log_add(&log, &(ChatMessage){ada, CHAT_KIND_SAY, "Ada", "second"}, 100);
    chat_log_add(&log, &(ChatMessage){ada, CHAT_KIND_NOTICE, "", "Welcome."}, 200);
    assert_string_equal(chat_log_speech(&log, ada, 1000), "second");
    assert_null(chat_log_speech(&log, ben, 1000));
    assert_null(chat_log_speech(&log, ada, 60000));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_field_is_edited_by_whole_characters),
        cmocka_unit_test(a_field_takes_only_clean_text_that_fits),
        cmocka_unit_test(control_v_pastes_without_the_line_break),
        cmocka_unit_test(a_word_is_selected_cut_and_pasted_but_a_secret_is_not),
        cmocka_unit_test(an_accent_a_flag_and_a_family_each_go_with_one_key),
        cmocka_unit_test(in_hebrew_the_right_arrow_goes_back),
        cmocka_unit_test(what_an_input_method_composes_is_not_text_until_it_says_so),
        cmocka_unit_test(weights_are_in_grams_up_to_a_kilogram),
        cmocka_unit_test(the_chat_log_keeps_the_latest_lines),
        cmocka_unit_test(a_repeated_failure_takes_one_line),
        cmocka_unit_test(a_players_latest_speech_stays_over_that_player_for_a_while),
    };
    return cmocka_run_group_tests(tests, open_clipboard, close_clipboard);
}

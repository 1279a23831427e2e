#include "client/ui/chat_log.h"

#include "common/base/text.h"

#include <string.h>

enum { SPEECH_MS = 5000, SPEECH_MS_PER_CHARACTER = 50 };

static void add(ChatLog *log, const ChatLine *line) {
    log->lines[log->added++ % CHAT_LOG_LINES] = *line;
}

void chat_log_add(ChatLog *log, const ChatMessage *message, int64_t now_ms) {
    add(log, &(ChatLine){.message = *message, .at_ms = now_ms});
}

static void add_own(ChatLog *log, const char *text, bool is_failure, int64_t now_ms) {
    ChatLine line = {.message = {.kind = CHAT_KIND_NOTICE}, .is_failure = is_failure, .at_ms = now_ms};
    text_copy_clean(line.message.text, sizeof line.message.text, text);
    add(log, &line);
}

void chat_log_add_notice(ChatLog *log, const char *text, int64_t now_ms) {
    add_own(log, text, false, now_ms);
}

void chat_log_add_failure(ChatLog *log, const char *text, int64_t now_ms) {
    const ChatLine *latest = chat_log_line(log, 0);
    if (latest && latest->is_failure && strcmp(latest->message.text, text) == 0) log->added--;
    add_own(log, text, true, now_ms);
}

const ChatLine *chat_log_line(const ChatLog *log, size_t age) {
    if (age >= log->added || age >= CHAT_LOG_LINES) return NULL;
    return &log->lines[(log->added - 1 - age) % CHAT_LOG_LINES];
}

static bool is_aloud(const ChatLine *line) {
    return line->message.kind == CHAT_KIND_SAY || line->message.kind == CHAT_KIND_SHOUT;
}

int64_t chat_line_speech_left_ms(const ChatLine *line, int64_t now_ms) {
    if (!is_aloud(line)) return 0;
    int64_t lasts_ms =
        SPEECH_MS + SPEECH_MS_PER_CHARACTER * (int64_t)text_character_count(line->message.text);
    return line->at_ms + lasts_ms > now_ms ? line->at_ms + lasts_ms - now_ms : 0;
}

const char *chat_log_speech(const ChatLog *log, ObjectId speaker, int64_t now_ms) {
    const ChatLine *line;
    for (size_t age = 0; (line = chat_log_line(log, age)); age++)
        if (id_equal(line->message.actor, speaker) && is_aloud(line))
            return chat_line_speech_left_ms(line, now_ms) ? line->message.text : NULL;
    return NULL;
}

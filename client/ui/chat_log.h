/* The latest of what was said, and of what went wrong. */
#pragma once

#include "common/schema/protocol.h"

enum { CHAT_LOG_LINES = 100 };

typedef struct {
    ChatMessage message;
    bool is_failure; /* The client's own notice. */
    int64_t at_ms;
} ChatLine;

/* {0} is empty. */
typedef struct {
    ChatLine lines[CHAT_LOG_LINES];
    size_t added;
} ChatLog;

void chat_log_add(ChatLog *log, const ChatMessage *message, int64_t now_ms);
/* A notice of the client's own. */
void chat_log_add_notice(ChatLog *log, const char *text, int64_t now_ms);
/* The same failure twice in a row takes one line. */
void chat_log_add_failure(ChatLog *log, const char *text, int64_t now_ms);

/* 0 is the latest. NULL past the oldest that is kept. */
const ChatLine *chat_log_line(const ChatLog *log, size_t age);

/* How much longer it stays over the speaker's head: longer for more words, and not at all unless it was said
 * aloud. */
int64_t chat_line_speech_left_ms(const ChatLine *line, int64_t now_ms);
/* What belongs over a speaker's head now, or NULL. */
const char *chat_log_speech(const ChatLog *log, ObjectId speaker, int64_t now_ms);

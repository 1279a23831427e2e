/* The settings' form for changing the password. The server's answer comes in the chat. */
#pragma once

#include "client/session/session.h"
#include "client/ui/widgets.h"

enum { PASSWORD_OLD, PASSWORD_NEW, PASSWORD_AGAIN, PASSWORD_FIELDS };

typedef struct {
    Field fields[PASSWORD_FIELDS];
    size_t focus;
    bool is_submitted;
    const char *problem; /* Or NULL. */
} PasswordPage;

void password_page_init(PasswordPage *page);
void password_page_handle(PasswordPage *page, const SDL_Event *event);
/* True once the change has been sent. */
bool password_page_show(PasswordPage *page, Ui *ui, SDL_Rect room, Session *session);

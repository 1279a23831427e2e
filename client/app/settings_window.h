/* The window of settings, over the start screen or the game. Every change takes effect at once. */
#pragma once

#include "client/app/display.h"
#include "client/app/keys_page.h"
#include "client/app/password_page.h"

typedef enum { PAGE_DISPLAY, PAGE_SOUND, PAGE_KEYS, PAGE_PASSWORD, PAGE_COUNT } SettingsPage;

/* {0} is closed. */
typedef struct {
    bool is_open;
    SettingsPage page;
    int scrolled;
    KeysPage keys;
    PasswordPage password;
} SettingsWindow;

void settings_window_open(SettingsWindow *window);
/* For every event while it is open. */
void settings_window_handle(SettingsWindow *window, Settings *settings, const SDL_Event *event);
/* `account` is the session whose password may be changed, or NULL. */
void settings_window_show(SettingsWindow *window, Ui *ui, Display *display, Session *account);

/* The browser's right side: what one game is about, its instances, and the buttons to play it. */
#pragma once

#include "client/ui/browser.h"

void browser_page_show(Browser *browser, Ui *ui, View *view, const Package *package, SDL_Rect room,
                       GameCalls *calls, Company *company);

bool browser_is_playing(const Session *session, const Package *package);

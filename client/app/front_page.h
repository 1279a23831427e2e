/* The start screen's first page: a look, the ways to play, and the form for joining a server. */
#pragma once

#include "client/app/start_choice.h"
#include "client/app/title.h"
#include "client/app/wardrobe.h"

/* In the order that Tab visits them. */
typedef enum {
    FOCUS_OFFLINE,
    FOCUS_ADDRESS,
    FOCUS_NAME,
    FOCUS_PASSWORD,
    FOCUS_INVITE,
    FOCUS_LOOK,
    FOCUS_HOST,
    FOCUS_SETTINGS,
    FOCUS_COUNT
} StartFocus;

typedef struct {
    Settings *settings;
    Wardrobe wardrobe;
    Field address, name, password, invite;
    bool asks_for_invite, asks_for_settings;
    StartFocus focus;
    size_t recalled; /* Which of the recent servers the arrow keys have reached. */
} FrontPage;

void front_page_init(FrontPage *page, Ui *ui);
void front_page_free(FrontPage *page);

/* Both may set the problem. */
StartChoice front_page_handle(FrontPage *page, const SDL_Event *event, Error *problem);
StartChoice front_page_show(FrontPage *page, Ui *ui, Title *title, Error *problem);

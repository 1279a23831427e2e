/* The start screen's form for opening the offline world to friends. */
#pragma once

#include "client/app/start_choice.h"
#include "client/app/title.h"
#include "common/transport/transport.h"

typedef struct {
    Field name, port;
    bool port_has_focus, is_for_this_computer;
} HostPage;

/* Who the player is in the offline world. */
const char *offline_name(const Settings *settings);

HostPage host_page_open(Settings *settings);
StartChoice host_page_handle(HostPage *page, const SDL_Event *event);
StartChoice host_page_show(HostPage *page, Ui *ui, Title *title, const Error *problem);

/* Where to listen. It remembers the form, name and all, unless something is wrong with it. */
bool host_page_accept(HostPage *page, Settings *settings, Address *address, Error *problem);

#include "client/app/host_card.h"

#include "client/ui/dialogs.h"
#include "client/ui/keys.h"
#include "client/ui/scroller.h"

#include <ifaddrs.h>
#include <net/if.h>
#include <netinet/in.h>

enum { WIDTH = 520, COPY_WIDTH = 100, HEADING_HEIGHT = 22, ADDRESS_HEIGHT = 40, BUTTON_WIDTH = 200 };

static void find_own_addresses(HostCard *card) {
    struct ifaddrs *all;
    if (getifaddrs(&all) != 0) return;
    for (const struct ifaddrs *one = all; one && card->count < SHARED_ADDRESSES_MAX; one = one->ifa_next) {
        bool is_linked = (one->ifa_flags & IFF_RUNNING) && !(one->ifa_flags & IFF_LOOPBACK);
        if (is_linked && one->ifa_addr && one->ifa_addr->sa_family == AF_INET)
            card->shared[card->count++] =
                (Address){((const struct sockaddr_in *)one->ifa_addr)->sin_addr.s_addr, card->listening.port};
    }
    freeifaddrs(all);
}

void host_card_open(HostCard *card, Address listening, Fingerprint identity) {
    *card = (HostCard){.is_open = true, .listening = listening, .identity = identity};
    if (listening.host) {
        card->shared[card->count++] = listening;
    } else {
        find_own_addresses(card);
    }
}

void host_card_handle(HostCard *card, const SDL_Event *event) {
    bool is_enter = event->type == SDL_KEYDOWN && !event->key.repeat && key_is_enter(event->key.keysym.sym);
    if (is_enter || key_pressed(event) == KEY_BACK) card->is_open = false;
}

static void show_address(HostCard *card, Ui *ui, size_t index, SDL_Rect row) {
    AddressText address = address_text(card->shared[index]);
    SDL_Rect button = cut_right(&row, COPY_WIDTH, THEME_GAP);
    widget_box(ui, row, 2, COLOR_PARCHMENT_EDGE, COLOR_PAPER);
    widget_text(ui, address.text, FONT_HEADING, row, ALIGN_CENTRE, COLOR_INK);
    if (widget_button_as(ui, ui_id("copy", index), card->copied == index + 1 ? "Copied" : "Copy", button,
                         EMPHASIS_PLAIN) &&
        SDL_SetClipboardText(address.text) == 0)
        card->copied = index + 1;
}

typedef struct {
    Error outside, identity;
} Advice;

static Advice advice_for(const HostCard *card) {
    Advice advice;
    if (address_is_loopback(card->listening)) {
        error_format(&advice.outside,
                     "Nobody else can come. To let them, host again and choose “Other computers”.");
    } else if (!card->count) {
        error_format(&advice.outside,
                     "This computer is on no network. Connect it, and open this window again from the menu.");
    } else {
        error_format(&advice.outside,
                     "In your router's settings, forward UDP port %u to this computer, and let it through "
                     "any firewall. "
                     "Then share the public address that the router shows, followed by :%u.",
                     card->listening.port, card->listening.port);
    }
    error_format(&advice.identity,
                 "Friends choose a name and a password as they join. This world's identity is %s",
                 card->identity.text);
    return advice;
}

void host_card_show(HostCard *card, Ui *ui) {
    Advice advice = advice_for(card);
    int height = 2 * (HEADING_HEIGHT + 4) + (int)card->count * (ADDRESS_HEIGHT + THEME_GAP) + 2 * THEME_GAP +
                 prose_height(ui, advice.outside.text, FONT_BODY, WIDTH) +
                 prose_height(ui, advice.identity.text, FONT_SMALL, WIDTH);
    SDL_Rect frame = dialog_open(ui, "Your world is open", WIDTH,
                                 dialog_height_that_fits(ui, height + THEME_BUTTON_HEIGHT + THEME_GAP));
    SDL_Rect footer = cut_bottom(&frame, THEME_BUTTON_HEIGHT, THEME_GAP);
    SDL_Rect room = scroller_begin(ui, ui_id("host card", 0), frame, height, &card->scrolled);
    widget_heading(
        ui, address_is_loopback(card->listening) ? "On this computer, join" : "Friends on your network join",
        cut_top(&room, HEADING_HEIGHT, 4));
    for (size_t i = 0; i < card->count; i++)
        show_address(card, ui, i, cut_top(&room, ADDRESS_HEIGHT, THEME_GAP));
    widget_heading(ui, "Friends elsewhere", cut_top(&room, HEADING_HEIGHT, 4));
    widget_prose(ui, advice.outside.text, FONT_BODY, &room, COLOR_INK);
    widget_prose(ui, advice.identity.text, FONT_SMALL, &room, COLOR_INK_SOFT);
    scroller_end(ui);
    if (widget_button(ui, "Play", rect_around(rect_centre(footer), BUTTON_WIDTH, footer.h), EMPHASIS_MAIN))
        card->is_open = false;
}

#include "client/ui/scroller.h"

enum { BAR_WIDTH = 6, BAR_GAP = 2, PIXELS_PER_NOTCH = 44 };

SDL_Rect scroller_begin(Ui *ui, RegionId id, SDL_Rect room, int height, int *offset) {
    if (ui->hovered_scroller == id) *offset -= ui->wheel * PIXELS_PER_NOTCH;
    if (height > room.h && room.h > 0) {
        SDL_Rect bar = {room.x + room.w + BAR_GAP, room.y, BAR_WIDTH, room.h};
        *offset = widget_scrollbar(ui, ui_id("scrollbar", id), bar, *offset, room.h, height);
    } else {
        *offset = 0;
    }
    ui->scrolls_up |= ui->hovered_scroller == id && *offset > 0;
    ui->scrolls_down |= ui->hovered_scroller == id && *offset + room.h < height;
    ui->scroller = (Region){id, .rect = room};
    ui_region(ui, id, room);
    SDL_RenderSetClipRect(ui->shapes.renderer, &room);
    return (SDL_Rect){room.x, room.y - *offset, room.w, height};
}

void scroller_end(Ui *ui) {
    ui->scroller = (Region){0};
    SDL_RenderSetClipRect(ui->shapes.renderer, NULL);
}

#include "client/app/wardrobe.h"

#include "common/base/disk.h"
#include "common/base/xml.h"

#include <SDL_image.h>

enum { ROWS = 2, GAP = 4, TYPES_MAX_BYTES = 1 << 20, FRAME_MS = 160 };

#define SETTING "player.look"

static const XmlElement *find_sprite(const XmlElement *types) {
    XML_EACH (type, types)
        if (strcmp(xml_attribute(type, "name", ""), "avatar") == 0) return xml_child(type, "sprite");
    return NULL;
}

static int number(const XmlElement *sprite, const char *name, int least) {
    int value = least;
    xml_int(sprite, name, least, UINT16_MAX, &value, &(Error){0});
    return value;
}

static Wardrobe from_sprite(SDL_Renderer *renderer, const XmlElement *sprite) {
    char *name = memory_format("assets/%s", xml_attribute(sprite, "image", "")),
         *path = disk_shipped_path(name);
    Wardrobe wardrobe = {IMG_LoadTexture(renderer, path),
                         {number(sprite, "x", 0), number(sprite, "y", 0), number(sprite, "width", 1),
                          number(sprite, "height", 1)},
                         number(sprite, "frames", 1),
                         number(sprite, "directions", 1),
                         number(sprite, "variants", 1)};
    if (wardrobe.sheet) SDL_SetTextureScaleMode(wardrobe.sheet, SDL_ScaleModeLinear);
    free(path);
    free(name);
    return wardrobe;
}

/* No world is loaded yet, so it reads the shipped types itself. */
Wardrobe wardrobe_load(SDL_Renderer *renderer) {
    char *path = disk_shipped_path("assets/types.xml");
    Buffer contents = {0};
    Arena arena = {0};
    Error error;
    const XmlElement *types = disk_read(path, TYPES_MAX_BYTES, &contents, &error)
                                  ? xml_parse(&arena, path, buffer_bytes(&contents), &error)
                                  : NULL;
    const XmlElement *sprite = types ? find_sprite(types) : NULL;
    Wardrobe wardrobe = sprite ? from_sprite(renderer, sprite) : (Wardrobe){0};
    arena_free(&arena);
    buffer_free(&contents);
    free(path);
    return wardrobe;
}

void wardrobe_free(Wardrobe *wardrobe) {
    if (wardrobe->sheet) SDL_DestroyTexture(wardrobe->sheet);
}

uint8_t wardrobe_choice(Settings *settings) {
    return (uint8_t)settings_number(settings, SETTING, 0, UINT8_MAX, 0);
}

void wardrobe_step(const Wardrobe *wardrobe, Settings *settings, int step) {
    if (!wardrobe->variants || !step) return;
    settings_set_number(settings, SETTING,
                        (wardrobe_choice(settings) - 1 + step + 2 * wardrobe->variants) % wardrobe->variants +
                            1);
}

/* The first frame stands, and the rest walk. */
static void draw_look(const Wardrobe *wardrobe, Ui *ui, int variant, SDL_Rect cell, bool walks) {
    SDL_Rect from = wardrobe->first_frame;
    from.y += variant * wardrobe->directions * from.h;
    if (walks && wardrobe->frames > 1)
        from.x += (int)(1 + ui->now_ms / FRAME_MS % (wardrobe->frames - 1)) * from.w;
    int height = SDL_min(cell.h - GAP, (cell.w - GAP) * from.h / from.w);
    SDL_Rect to = rect_around(rect_centre(cell), height * from.w / from.h, height);
    SDL_RenderCopy(ui->shapes.renderer, wardrobe->sheet, &from, &to);
}

void wardrobe_show(const Wardrobe *wardrobe, Ui *ui, SDL_Rect room, bool has_focus) {
    int columns = (wardrobe->variants + ROWS - 1) / ROWS;
    for (int variant = 0; wardrobe->sheet && variant < wardrobe->variants; variant++) {
        int width = (room.w + GAP) / columns, height = (room.h + GAP) / ROWS;
        SDL_Rect cell = {room.x + variant % columns * width, room.y + variant / columns * height, width - GAP,
                         height - GAP};
        bool is_chosen = wardrobe_choice(ui->settings) == variant + 1;
        RegionId id = ui_id("look", (uint64_t)variant);
        if (widget_choice(ui, id, "", cell, is_chosen))
            settings_set_number(ui->settings, SETTING, variant + 1);

        draw_look(wardrobe, ui, variant, cell, is_chosen || ui->hovered == id);
    }
    if (has_focus) widget_ring(ui, rect_inset(room, 3));
}

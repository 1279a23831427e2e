#include "client/render/daylight.h"

#include "client/render/drawing.h"
#include "common/base/text.h"

static const double shortest_day_minutes = 1, longest_day_minutes = 7 * 24 * 60;

/* Nights are short, and no darker than moonlight: everything must stay easy to make out. */
static const struct {
    double hour;
    float darkness;
    SDL_Color ambient;
} skies[] = {
    {0, 1, {130, 138, 196, 255}},     {4, 1, {130, 138, 196, 255}},    {5.25, 0.5F, {214, 178, 190, 255}},
    {6.5, 0, {255, 255, 255, 255}},   {18.5, 0, {255, 255, 255, 255}}, {20, 0.3F, {255, 220, 188, 255}},
    {21, 0.8F, {180, 160, 196, 255}}, {22, 1, {130, 138, 196, 255}},   {DAY_HOURS, 1, {130, 138, 196, 255}},
};

Daylight daylight_at_hour(double hour) {
    size_t next = 1;
    while (next < COUNT_OF(skies) - 1 && skies[next].hour < hour) next++;
    size_t last = next - 1;
    float share = (float)((hour - skies[last].hour) / (skies[next].hour - skies[last].hour));
    return (Daylight){true, hour,
                      skies[last].darkness + share * (skies[next].darkness - skies[last].darkness),
                      color_between(skies[last].ambient, skies[next].ambient, share)};
}

Daylight daylight_on_map(const TiledMap *map, int64_t time_ms) {
    const TiledProperty *length = tiled_property(map->properties, "day_length");
    double minutes;
    if (!length || !text_to_double(length->value, &minutes) || minutes <= 0) {
        Daylight noon = daylight_at_hour(NOON);
        noon.has_days = false;
        return noon;
    }
    double days =
        (double)time_ms / (SDL_clamp(minutes, shortest_day_minutes, longest_day_minutes) * 60 * 1000);
    return daylight_at_hour((days - floor(days)) * DAY_HOURS);
}

#include "client/app/replay_shelf.h"

#include "client/replay/reels.h"
#include "client/ui/dialogs.h"
#include "client/ui/keys.h"
#include "client/ui/scroller.h"
#include "common/base/disk.h"
#include "common/base/text.h"

#include <dirent.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

enum {
    WIDTH = 480,
    ROW_HEIGHT = 34,
    ROWS_SHOWN = 8,
    BYTES_WIDTH = 80,
    BUTTON_WIDTH = 160,
    SHELVED_MAX = 4096
};

static char *shelf_folder(void) {
    return disk_data_path("replays", NULL);
}

char *replay_shelf_new_path(Error *error) {
    char *folder = shelf_folder(), *path = NULL, moment[32];
    time_t now = time(NULL);
    strftime(moment, sizeof moment, "%Y-%m-%d_%H.%M.%S", localtime_r(&now, &(struct tm){0}));
    if (disk_make_folder(folder, error)) path = memory_format("%s/%s" REPLAY_SUFFIX, folder, moment);
    for (int number = 2; path && access(path, F_OK) == 0; number++) {
        free(path);
        path = memory_format("%s/%s_%d" REPLAY_SUFFIX, folder, moment, number);
    }
    free(folder);
    return path;
}

/* Of the name without its suffix; 0 if it has another. */
static size_t stem_length(const char *name) {
    const char *dot = strrchr(name, '.');
    return dot && SDL_strcasecmp(dot, REPLAY_SUFFIX) == 0 ? (size_t)(dot - name) : 0;
}

static int newest_first(const void *left, const void *right) {
    const ShelvedReplay *a = left, *b = right;
    return a->changed_s != b->changed_s ? (a->changed_s < b->changed_s ? 1 : -1) : strcmp(b->name, a->name);
}

void replay_shelf_open(ReplayShelf *shelf) {
    *shelf = (ReplayShelf){.is_open = true, .replays = shelf->replays};
    shelf->replays.count = 0;
    char *path = shelf_folder();
    DIR *folder = opendir(path);
    free(path);
    if (!folder) return;
    for (const struct dirent *entry; shelf->replays.count < SHELVED_MAX && (entry = readdir(folder));) {
        struct stat status;
        if (!stem_length(entry->d_name) || fstatat(dirfd(folder), entry->d_name, &status, 0) != 0) continue;
        ShelvedReplay replay = {.size = status.st_size, .changed_s = status.st_mtime};
        SDL_strlcpy(replay.name, entry->d_name, sizeof replay.name);
        array_push(&shelf->replays, replay);
    }
    closedir(folder);
    array_sort(&shelf->replays, newest_first);
}

void replay_shelf_close(ReplayShelf *shelf) {
    array_free(&shelf->replays);
    *shelf = (ReplayShelf){0};
}

void replay_shelf_handle(ReplayShelf *shelf, const SDL_Event *event) {
    if (key_pressed(event) == KEY_BACK) replay_shelf_close(shelf);
}

static bool show_row(Ui *ui, const ShelvedReplay *replay, size_t index, SDL_Rect row) {
    bool clicked = widget_choice(ui, ui_id("shelved replay", index), "", row, false);
    char name[sizeof replay->name], size[32];
    text_copy_clean(name, stem_length(replay->name) + 1, replay->name);
    SDL_snprintf(size, sizeof size, "%.1f MB", (double)replay->size / 1e6);
    row = (SDL_Rect){row.x + THEME_MARGIN, row.y, row.w - 2 * THEME_MARGIN, row.h};
    widget_text(ui, size, FONT_SMALL, cut_right(&row, BYTES_WIDTH, THEME_GAP), ALIGN_RIGHT, COLOR_INK_SOFT);
    widget_text(ui, name, FONT_BODY, row, ALIGN_LEFT, COLOR_INK);
    return clicked;
}

static const ShelvedReplay *show_rows(ReplayShelf *shelf, Ui *ui, SDL_Rect frame) {
    const ShelvedReplay *chosen = NULL;
    SDL_Rect room = scroller_begin(ui, ui_id("replay shelf", 0), frame,
                                   (int)shelf->replays.count * ROW_HEIGHT, &shelf->scrolled);
    for (size_t i = 0; i < shelf->replays.count; i++) {
        SDL_Rect row = cut_top(&room, ROW_HEIGHT - 4, 4);
        if (scroller_shows(ui, row) && show_row(ui, &shelf->replays.items[i], i, row))
            chosen = &shelf->replays.items[i];
    }
    scroller_end(ui);
    return chosen;
}

char *replay_shelf_show(ReplayShelf *shelf, Ui *ui) {
    char *folder = shelf_folder();
    Error note = shelf->problem;
    if (!*note.text)
        error_format(&note, "%sPress %s while you play to record. Replays are kept in %s",
                     shelf->replays.count ? "" : "There are none yet. ", key_name(KEY_RECORD), folder);
    int note_height = prose_height(ui, note.text, FONT_SMALL, WIDTH) + THEME_GAP;
    int height = (int)SDL_min(shelf->replays.count, ROWS_SHOWN) * ROW_HEIGHT + note_height + THEME_GAP +
                 THEME_BUTTON_HEIGHT;
    SDL_Rect room = dialog_open(ui, "Replays", WIDTH, dialog_height_that_fits(ui, height));
    SDL_Rect footer = cut_bottom(&room, THEME_BUTTON_HEIGHT, 0),
             below = cut_bottom(&room, note_height, THEME_GAP);
    const ShelvedReplay *chosen = show_rows(shelf, ui, room);
    char *path = chosen ? memory_format("%s/%s", folder, chosen->name) : NULL;
    free(folder);
    widget_prose(ui, note.text, FONT_SMALL, &below, *shelf->problem.text ? COLOR_ALARM : COLOR_INK_SOFT);
    if (widget_button(ui, "Back", rect_around(rect_centre(footer), BUTTON_WIDTH, footer.h), EMPHASIS_PLAIN))
        replay_shelf_close(shelf);
    return path;
}

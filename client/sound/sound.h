/* The game's sounds. As in SDL_mixer there is one device, so they belong to the process. Until it is open,
 * and where there is none, everything here does nothing. */
#pragma once

#include "client/settings/settings.h"

#include <stdint.h>

typedef enum {
    SOUND_CLICK,
    SOUND_OPEN, /* A window, or a chest. */
    SOUND_CLOSE,
    SOUND_REFUSED,
    SOUND_NOTICE, /* A hint, or an invitation. */
    SOUND_CHAT,
    SOUND_STEP,
    SOUND_TAKE,
    SOUND_DROP,
    SOUND_STOW,
    SOUND_DOOR,
    SOUND_TRADED,
    SOUND_GAME_JOINED,
    SOUND_GAME_ACTION,
    SOUND_GAME_WON,
    SOUND_GAME_OVER,
    SOUND_BIRD,
    SOUND_CRICKET,
    SOUND_WIND,
    SOUND_COUNT
} Sound;

typedef enum { VOLUME_ALL, VOLUME_EFFECTS, VOLUME_AMBIENCE, VOLUME_INTERFACE, VOLUME_COUNT } Volume;

/* Borrows the settings, which hold the volumes. False if there is no device. */
bool sound_open(Settings *settings);
void sound_close(void);
bool sound_is_available(void);

void sound_play(Sound sound);
/* From so many metres to the listener's right, and ahead or behind. */
void sound_play_at(Sound sound, double right_m, double ahead_m);

/* Call it in every frame of a game: wind, with birds or crickets as `daylight` goes from 1 to 0. It fades
 * indoors, and when the calls stop. */
void sound_surround(bool is_outdoors, double daylight);
/* Once a frame, by the main loop. */
void sound_step(int64_t now_ms);

/* From 0 to 100. */
int sound_volume(Volume volume);
void sound_set_volume(Volume volume, int percent);

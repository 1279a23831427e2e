#include "client/sound/sound.h"

#include "client/sound/synthesis.h"
#include "common/base/hash.h"

#include <SDL.h>
#include <SDL_mixer.h>
#include <unistd.h>

enum {
    CHANNELS = 16,
    WIND_CHANNEL = 0,
    BUFFER_SAMPLES = 1024,
    TAKES = 3,
    LEAST_GAP_MS = 70, /* Between two of one sound, so that a crowd makes no din. */
    EARSHOT_M = 14,
    FADE_MS = 1500,
};

static const struct {
    const char *setting;
    int usual;
} volumes[VOLUME_COUNT] = {
    [VOLUME_ALL] = {"volume.all", 70},
    [VOLUME_EFFECTS] = {"volume.effects", 100},
    [VOLUME_AMBIENCE] = {"volume.ambience", 70},
    [VOLUME_INTERFACE] = {"volume.interface", 80},
};

static struct {
    Settings *settings;
    bool is_open;
    Mix_Chunk *chunks[SOUND_COUNT][TAKES]; /* Made on first use. */
    int64_t now_ms, played_ms[SOUND_COUNT];
    uint64_t draws;
    bool is_outdoors; /* As told since the last step. */
    double daylight, outdoors;
    int64_t next_call_ms;
} mixer;

/* Asked about a card that is not there, ALSA fills the terminal with complaints. */
static void spare_alsa(void) {
    const char *chosen = SDL_getenv("SDL_AUDIODRIVER");
    if ((!chosen || !*chosen) && access("/dev/snd", F_OK) != 0)
        SDL_SetHint(SDL_HINT_AUDIODRIVER, "pulseaudio");
}

bool sound_open(Settings *settings) {
    mixer.settings = settings;
    spare_alsa();
    if (SDL_InitSubSystem(SDL_INIT_AUDIO) != 0) return false;
    mixer.is_open = Mix_OpenAudioDevice(SAMPLE_RATE, AUDIO_S16SYS, 2, BUFFER_SAMPLES, NULL, 0) == 0;
    if (!mixer.is_open) {
        SDL_QuitSubSystem(SDL_INIT_AUDIO);
        return false;
    }
    Mix_AllocateChannels(CHANNELS);
    Mix_ReserveChannels(WIND_CHANNEL + 1);
    return true;
}

void sound_close(void) {
    if (mixer.is_open) {
        for (Sound sound = 0; sound < SOUND_COUNT; sound++)
            for (size_t take = 0; take < TAKES; take++) Mix_FreeChunk(mixer.chunks[sound][take]);
        Mix_CloseAudio();
        Mix_Quit();
        SDL_QuitSubSystem(SDL_INIT_AUDIO);
    }
    memset(&mixer, 0, sizeof mixer);
}

bool sound_is_available(void) {
    return mixer.is_open;
}

int sound_volume(Volume volume) {
    return (int)settings_number(mixer.settings, volumes[volume].setting, 0, 100, volumes[volume].usual);
}

void sound_set_volume(Volume volume, int percent) {
    settings_set_number(mixer.settings, volumes[volume].setting, percent);
}

/* Squared, since the ear hears ratios. */
static double gain_of(Sound sound) {
    Volume group = sound >= SOUND_BIRD   ? VOLUME_AMBIENCE
                   : sound >= SOUND_STEP ? VOLUME_EFFECTS
                                         : VOLUME_INTERFACE;
    double share = sound_volume(VOLUME_ALL) * sound_volume(group) / 10000.0;
    return share * share;
}

static unsigned draw_below(unsigned limit) {
    return (unsigned)(hash_mix(++mixer.draws) % limit);
}

static Mix_Chunk *create_chunk(Sound sound, unsigned take) {
    Samples mono = synthesise(sound, take);
    size_t size = 2 * mono.count * sizeof *mono.data;
    int16_t *stereo = SDL_malloc(size);
    for (size_t i = 0; stereo && i < 2 * mono.count; i++) stereo[i] = mono.data[i / 2];
    free(mono.data);
    Mix_Chunk *chunk = stereo ? Mix_QuickLoad_RAW((Uint8 *)stereo, (Uint32)size) : NULL;
    if (chunk) chunk->allocated = 1; /* Freeing it then frees the samples. */
    if (!chunk) SDL_free(stereo);
    return chunk; /* NOLINT(clang-analyzer-unix.Malloc) */
}

static Mix_Chunk *chunk_of(Sound sound) {
    bool varies = sound == SOUND_STEP || sound == SOUND_BIRD || sound == SOUND_CRICKET;
    unsigned take = varies ? draw_below(TAKES) : 0;
    if (!mixer.chunks[sound][take]) mixer.chunks[sound][take] = create_chunk(sound, take);
    return mixer.chunks[sound][take];
}

static int free_channel(void) {
    for (int channel = WIND_CHANNEL + 1; channel < CHANNELS; channel++)
        if (!Mix_Playing(channel)) return channel;
    return -1;
}

/* `pan` runs from -1 on the left to 1. */
static void play(Sound sound, double gain, double pan) {
    if (!mixer.is_open || (mixer.played_ms[sound] && mixer.now_ms - mixer.played_ms[sound] < LEAST_GAP_MS))
        return;
    int volume = (int)ceil(MIX_MAX_VOLUME * gain * gain_of(sound)), channel = free_channel();
    if (volume <= 0 || channel < 0) return;
    mixer.played_ms[sound] = mixer.now_ms;
    Mix_Volume(channel, volume);
    Mix_SetPanning(channel, (Uint8)(255 * fmin(1 - pan, 1)), (Uint8)(255 * fmin(1 + pan, 1)));
    Mix_PlayChannel(channel, chunk_of(sound), 0);
}

void sound_play(Sound sound) {
    play(sound, 1, 0);
}

void sound_play_at(Sound sound, double right_m, double ahead_m) {
    double nearness = 1 - hypot(right_m, ahead_m) / EARSHOT_M;
    if (nearness > 0) play(sound, nearness * nearness, right_m / EARSHOT_M);
}

void sound_surround(bool is_outdoors, double daylight) {
    mixer.is_outdoors = is_outdoors;
    mixer.daylight = daylight;
}

static void blow(void) {
    int volume = (int)ceil(MIX_MAX_VOLUME * mixer.outdoors * gain_of(SOUND_WIND));
    Mix_Volume(WIND_CHANNEL, volume);
    if (volume && !Mix_Playing(WIND_CHANNEL)) Mix_PlayChannel(WIND_CHANNEL, chunk_of(SOUND_WIND), -1);
    if (!volume) Mix_HaltChannel(WIND_CHANNEL);
}

static void call_from_afar(void) {
    bool is_bird = draw_below(100) < 100 * mixer.daylight;
    mixer.next_call_ms = mixer.now_ms + (is_bird ? 3000 + draw_below(8000) : 900 + draw_below(2500));
    play(is_bird ? SOUND_BIRD : SOUND_CRICKET, mixer.outdoors * (40 + draw_below(60)) / 100,
         draw_below(160) / 100.0 - 0.8);
}

void sound_step(int64_t now_ms) {
    double change = fmin((double)(now_ms - mixer.now_ms) / FADE_MS, 0.1);
    mixer.now_ms = now_ms;
    mixer.outdoors = mixer.is_outdoors ? fmin(mixer.outdoors + change, 1) : fmax(mixer.outdoors - change, 0);
    mixer.is_outdoors = false;
    if (!mixer.is_open) return;
    blow();
    if (now_ms >= mixer.next_call_ms) call_from_afar();
}

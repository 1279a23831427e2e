#include "client/ui/game_sounds.h"

#include "client/sound/sound.h"

enum { STEP_EVERY_MS = 290, OTHERS_SOUND_FURTHER_M = 3 };

static void hear_action(const SessionEvent *event) {
    static const struct {
        const char *action;
        Sound sound;
    } sounds[] = {{"take", SOUND_TAKE},  {"get", SOUND_TAKE},    {"gather", SOUND_TAKE}, {"hunt", SOUND_TAKE},
                  {"drop", SOUND_DROP},  {"plant", SOUND_DROP},  {"put", SOUND_STOW},    {"open", SOUND_OPEN},
                  {"enter", SOUND_DOOR}, {"tame", SOUND_NOTICE}, {"trade", SOUND_CLICK}};
    Sound sound = SOUND_GAME_ACTION;
    for (size_t i = 0; event->action.type && i < COUNT_OF(sounds); i++)
        if (strcmp(event->action.type->name, sounds[i].action) == 0) sound = sounds[i].sound;
    if (event->result == RESULT_OK) sound_play(sound);
}

void game_sounds_hear(const SessionEvent *event) {
    switch (event->kind) {
    case EVENT_ACTION_ENDED: hear_action(event); break;
    case EVENT_TRADE_INVITED: sound_play(SOUND_NOTICE); break;
    case EVENT_TRADE_ENDED: sound_play(event->result == RESULT_OK ? SOUND_TRADED : SOUND_CLOSE); break;
    case EVENT_GAME_OVER: sound_play(event->ending.won ? SOUND_GAME_WON : SOUND_GAME_OVER); break;
    case EVENT_CHAT:
        if (event->chat.kind != CHAT_KIND_NOTICE)
            sound_play(event->chat.kind == CHAT_KIND_WHISPER ? SOUND_NOTICE : SOUND_CHAT);
        break;
    default: break;
    }
}

/* Only of those who are seen, so that the ear gives nobody away. */
static void hear_steps(const Session *session, const Scene *scene) {
    const Object *self = session_self(session);
    int64_t now_ms = session_time_ms(session);
    Point here = motion_position(&self->state.motion, now_ms), nearest = {0};
    double least_cm = INFINITY;
    ARRAY_EACH (cutout, &scene->cutouts) {
        if (cutout->kind != CUTOUT_AVATAR || cutout->is_disguised) continue;
        const Object *walker = world_find(session_world(session), cutout->id);
        Point offset = {cutout->position.x - here.x, cutout->position.y - here.y};
        if (!walker || !motion_is_under_way(&walker->state.motion, now_ms) ||
            hypot(offset.x, offset.y) >= least_cm)
            continue;
        least_cm = hypot(offset.x, offset.y);
        nearest = offset;
    }
    if (motion_is_under_way(&self->state.motion, now_ms)) {
        sound_play(SOUND_STEP);
    } else if (isfinite(least_cm)) {
        sound_play_at(SOUND_STEP, cm_to_metres(nearest.x),
                      cm_to_metres(abs(nearest.y)) + OTHERS_SOUND_FURTHER_M);
    }
}

static bool is_under_roof(const Session *session, const Scene *scene) {
    Point here = motion_position(&session_self(session)->state.motion, scene->time_ms);
    for (size_t i = 0; i < scene->place->object_count; i++) {
        const MapObject *fixture = &scene->place->objects[i];
        if (fixture->type->kind == KIND_ROOF && area_contains(fixture->area, here)) return true;
    }
    return false;
}

void game_sounds_step(GameSounds *sounds, const Session *session, const Scene *scene, int64_t now_ms) {
    sound_surround(session_self(session)->state.place == 0 && !is_under_roof(session, scene),
                   1 - scene->daylight.darkness);
    size_t games = 0;
    while (session_joined_game_at(session, games)) games++;
    if (games > sounds->games && sounds->next_step_ms) sound_play(SOUND_GAME_JOINED);
    sounds->games = games;
    if (now_ms < sounds->next_step_ms) return;
    sounds->next_step_ms = now_ms + STEP_EVERY_MS;
    hear_steps(session, scene);
}

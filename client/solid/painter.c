#include "client/solid/painter.h"

static const double furthest_m = 400, nearest_in_orbit_m = 0.5;

static const struct {
    bool tests_depth, writes_depth, blends, is_lit, cuts_holes;
} coats[] = {
    [COAT_SKY] = {.blends = true},
    [COAT_SOLID] = {.tests_depth = true, .writes_depth = true, .is_lit = true, .cuts_holes = true},
    [COAT_GROUND] = {.tests_depth = true, .is_lit = true},
    [COAT_DECAL] = {.tests_depth = true, .blends = true, .is_lit = true},
    [COAT_CARD] =
        {.tests_depth = true, .writes_depth = true, .blends = true, .is_lit = true, .cuts_holes = true},
    [COAT_MASK] = {.tests_depth = true, .writes_depth = true, .is_lit = true, .cuts_holes = true},
    [COAT_GLOW] = {.tests_depth = true, .blends = true},
};

typedef struct {
    float x, y, z, w;
} Floats;

static Floats floats(Vec3 three, double fourth) {
    return (Floats){(float)three.x, (float)three.y, (float)three.z, (float)fourth};
}

bool painter_init(Painter *painter, Error *error) {
    for (ShaderKind kind = 0; kind < SHADER_COUNT; kind++)
        if (!shader_build(&painter->shaders[kind], kind, error)) return false;
    for (GLuint input = 0; input < INPUT_COUNT; input++) gl.EnableVertexAttribArray(input);
    gl.BlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
    gl.DepthFunc(GL_LEQUAL);
    return true;
}

/* Upside down, since OpenGL gives its rows from the bottom. */
static void set_projection(const Shader *shader, const Eye *eye) {
    double near = eye->is_players ? EYE_NEAREST_M : nearest_in_orbit_m, range = furthest_m - near;
    Floats rows[] = {
        floats(vec_times(eye->right, 2 * eye->focal / eye->width), 0),
        floats(vec_times(eye->up, -2 * eye->focal / eye->height), 0),
        floats(vec_times(eye->forward, (furthest_m + near) / range), -2 * furthest_m * near / range),
        floats(eye->forward, 0)};
    gl.UniformMatrix4fv(shader->projection, 1, GL_TRUE, &rows[0].x);
}

static void set_lamps(const Shader *shader, Vec3 eye, const Lighting *lighting) {
    Floats places[LIGHTING_MAX_LAMPS] = {0};
    float colours[LIGHTING_MAX_LAMPS][3] = {0};
    for (int i = 0; i < lighting->lamp_count; i++) {
        const Lamplight *lamp = &lighting->lamps[i];
        places[i] = floats(vec_sub(lamp->at, eye), 1 / lamp->reach);
        memcpy(colours[i], (Floats[]){floats(lamp->colour, 0)}, sizeof colours[i]);
    }
    gl.Uniform4fv(shader->lamp_places, LIGHTING_MAX_LAMPS, &places[0].x);
    gl.Uniform3fv(shader->lamp_colours, LIGHTING_MAX_LAMPS, colours[0]);
}

static void set_air(const Shader *shader, Vec3 eye, const Lighting *lighting) {
    double clear = lighting->clear_m * lighting->clear_m, depth = lighting->fog_m * lighting->fog_m - clear;
    Vec3 centre = vec_sub(lighting->focus, eye);
    Floats fog = floats((Vec3){centre.x, centre.z, 1 / depth}, clear / depth);
    Floats ambient = floats(lighting->ambient, 1), haze = floats(lighting->haze, 1);
    gl.Uniform4fv(shader->fog, 1, &fog.x);
    gl.Uniform3fv(shader->ambient, 1, &ambient.x);
    gl.Uniform3fv(shader->haze, 1, &haze.x);
}

void painter_begin(Painter *painter, const Eye *eye, const Lighting *lighting) {
    painter->eye = eye->position;
    for (const Shader *shader = painter->shaders; shader < painter->shaders + SHADER_COUNT; shader++) {
        gl.UseProgram(shader->program);
        painter->shader = shader;
        set_projection(shader, eye);
        set_air(shader, eye->position, lighting);
        set_lamps(shader, eye->position, lighting);
    }
    painter_use(painter, COAT_SOLID);
    Floats haze = floats(lighting->haze, 1);
    gl.ClearColor(haze.x, haze.y, haze.z, haze.w);
    gl.Clear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
}

void painter_use(Painter *painter, Coat coat) {
    painter->coat = coat;
    (coats[coat].tests_depth ? gl.Enable : gl.Disable)(GL_DEPTH_TEST);
    (coats[coat].blends ? gl.Enable : gl.Disable)(GL_BLEND);
    gl.DepthMask(coats[coat].writes_depth);
    GLboolean colours = coat != COAT_MASK;
    gl.ColorMask(colours, colours, colours, colours);
}

static void set_filters(const Painter *painter, const Skin *skin) {
    GLint far_filter = painter->is_fine ? GL_LINEAR_MIPMAP_LINEAR : GL_LINEAR_MIPMAP_NEAREST;
    GLint wrap = skin->repeats ? GL_REPEAT : GL_CLAMP_TO_EDGE;
    gl.TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, skin->is_redrawn_often ? GL_LINEAR : far_filter);
    gl.TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, skin->is_pixel_art ? GL_NEAREST : GL_LINEAR);
    gl.TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, wrap);
    gl.TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, wrap);
    gl.TexParameterf(GL_TEXTURE_2D, GL_TEXTURE_LOD_BIAS, -0.4F);
    if (painter->has_anisotropy) gl.TexParameterf(GL_TEXTURE_2D, GL_TEXTURE_MAX_ANISOTROPY_EXT, 8);
}

/* In software this is far quicker than having OpenGL draw each level. */
static void upload(Skin *skin) {
    SDL_Point size = {skin->width, skin->height};
    for (GLint level = 0;; level++) {
        gl.TexImage2D(GL_TEXTURE_2D, level, GL_RGBA8, size.x, size.y, 0, GL_RGBA, GL_UNSIGNED_BYTE,
                      skin->pixels);
        if (skin->is_redrawn_often || (size.x == 1 && size.y == 1)) break;
        size = pixels_halve(skin->pixels, size);
    }
    free(skin->pixels);
    skin->pixels = NULL;
}

static void wear(Painter *painter, Skin *skin) {
    bool is_holed = skin && skin->has_holes && coats[painter->coat].cuts_holes;
    const Shader *shader = &painter->shaders[is_holed ? SHADER_HOLED : skin ? SHADER_TEXTURED : SHADER_PLAIN];
    if (shader != painter->shader) gl.UseProgram(shader->program);
    painter->shader = shader;
    if (!skin) return;
    if (!skin->texture) gl.GenTextures(1, &skin->texture);
    gl.BindTexture(GL_TEXTURE_2D, skin->texture);
    if (!skin->pixels) return;
    set_filters(painter, skin);
    upload(skin);
}

/* `vertices` is NULL for those in the buffer. */
static void point_at(GLuint buffer, const Vertex *vertices) {
    static const struct {
        GLint size;
        GLenum type;
        size_t offset;
    } inputs[INPUT_COUNT] = {{3, GL_FLOAT, offsetof(Vertex, position)},
                             {3, GL_FLOAT, offsetof(Vertex, normal)},
                             {2, GL_FLOAT, offsetof(Vertex, uv)},
                             {4, GL_UNSIGNED_BYTE, offsetof(Vertex, colour)}};
    gl.BindBuffer(GL_ARRAY_BUFFER, buffer);
    for (GLuint i = 0; i < INPUT_COUNT; i++) {
        const void *first = (const void *)((uintptr_t)vertices + inputs[i].offset); /* NOLINT(*-int-to-ptr) */
        gl.VertexAttribPointer(i, inputs[i].size, inputs[i].type, GL_TRUE, sizeof(Vertex), first);
    }
}

static void draw_run(Painter *painter, Run run, Siting siting, Tint tint, bool is_card) {
    wear(painter, run.skin);
    Floats values[] = {
        floats(vec_sub(siting.origin, painter->eye), is_card),
        floats((Vec3){cos(siting.turn), sin(siting.turn), siting.scale}, coats[painter->coat].is_lit),
        floats(vec_times(tint.colour, tint.opacity), painter->coat == COAT_GLOW ? 0 : tint.opacity)};
    gl.Uniform4fv(painter->shader->siting, COUNT_OF(values), &values[0].x);
    gl.DrawArrays(GL_TRIANGLES, (GLint)run.first, (GLsizei)run.count);
}

static void load_shape(Shape *shape) {
    if (!shape->buffer) {
        gl.GenBuffers(1, &shape->buffer);
        gl.BindBuffer(GL_ARRAY_BUFFER, shape->buffer);
        gl.BufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(shape->vertices.count * sizeof(Vertex)),
                      shape->vertices.items, GL_STATIC_DRAW);
    }
    point_at(shape->buffer, NULL);
}

void painter_draw_shape(Painter *painter, Shape *shape, Siting siting, Tint tint) {
    load_shape(shape);
    ARRAY_EACH (run, &shape->runs) draw_run(painter, *run, siting, tint, false);
}

void painter_draw_shape_in(Painter *painter, Shape *shape, Siting siting, Skin *skin) {
    load_shape(shape);
    draw_run(painter, (Run){skin, 0, shape->vertices.count}, siting, TINT_NONE, true);
}

void painter_draw_card(Painter *painter, const Card *card, Tint tint) {
    static const int order[] = {0, 1, 2, 0, 2, 3};
    if (!card->skin) return;
    Vec3 corners[4], upright = card->leans ? vec_sub(VEC_UP, card->up) : (Vec3){0};
    card_corners(card, corners);
    Vertex vertices[COUNT_OF(order)];
    for (size_t i = 0; i < COUNT_OF(order); i++) {
        bool is_right = order[i] == 1 || order[i] == 2, is_low = order[i] >= 2;
        Corner corner = {vec_sub(corners[order[i]], card->foot), card->uv.x + (is_right ? card->uv.w : 0),
                         card->uv.y + (is_low ? card->uv.h : 0)};
        vertices[i] = vertex_at(corner, vec_times(upright, is_low ? card->bottom : card->top),
                                (SDL_Color){255, 255, 255, 255});
    }
    point_at(0, vertices);
    draw_run(painter, (Run){card->skin, 0, COUNT_OF(order)}, (Siting){card->foot, .scale = 1}, tint, true);
}

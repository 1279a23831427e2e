#include "client/solid/film.h"

enum { BYTES_PER_PIXEL = 4 };

static void free_buffers(Film *film) {
    if (!film->framebuffers[0]) return;
    gl.DeleteFramebuffers(COUNT_OF(film->framebuffers), film->framebuffers);
    gl.DeleteRenderbuffers(COUNT_OF(film->renderbuffers), film->renderbuffers);
}

void film_free(Film *film) {
    free_buffers(film);
    free(film->pixels);
    if (film->texture) SDL_DestroyTexture(film->texture);
    *film = (Film){0};
}

static void attach(const Film *film, GLuint renderbuffer, GLenum attachment, int samples) {
    GLenum format = attachment == GL_DEPTH_ATTACHMENT ? GL_DEPTH_COMPONENT24 : GL_RGBA8;
    gl.BindRenderbuffer(GL_RENDERBUFFER, renderbuffer);
    gl.RenderbufferStorageMultisample(GL_RENDERBUFFER, samples, format, film->size.x, film->size.y);
    gl.FramebufferRenderbuffer(GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, renderbuffer);
}

static void make_buffers(Film *film) {
    gl.GenFramebuffers(COUNT_OF(film->framebuffers), film->framebuffers);
    gl.GenRenderbuffers(COUNT_OF(film->renderbuffers), film->renderbuffers);
    gl.BindFramebuffer(GL_FRAMEBUFFER, film->framebuffers[0]);
    attach(film, film->renderbuffers[0], GL_COLOR_ATTACHMENT0, film->samples);
    attach(film, film->renderbuffers[1], GL_DEPTH_ATTACHMENT, film->samples);
    gl.BindFramebuffer(GL_FRAMEBUFFER, film->framebuffers[1]);
    if (film->samples) attach(film, film->renderbuffers[2], GL_COLOR_ATTACHMENT0, 0);
    film->pixels = memory_resize(film->pixels, (size_t)film->size.x * (size_t)film->size.y, BYTES_PER_PIXEL);
}

bool film_load(Film *film, SDL_Point size, int samples) {
    if (size.x != film->size.x || size.y != film->size.y || samples != film->samples) {
        free_buffers(film);
        film->size = size;
        film->samples = samples;
        make_buffers(film);
    }
    gl.BindFramebuffer(GL_FRAMEBUFFER, film->framebuffers[0]);
    gl.Viewport(0, 0, size.x, size.y);
    return gl.CheckFramebufferStatus(GL_FRAMEBUFFER) == GL_FRAMEBUFFER_COMPLETE;
}

static void read_back(Film *film) {
    SDL_Point size = film->size;
    if (film->samples) {
        gl.BindFramebuffer(GL_DRAW_FRAMEBUFFER, film->framebuffers[1]);
        gl.BlitFramebuffer(0, 0, size.x, size.y, 0, 0, size.x, size.y, GL_COLOR_BUFFER_BIT, GL_NEAREST);
        gl.BindFramebuffer(GL_READ_FRAMEBUFFER, film->framebuffers[1]);
    }
    gl.ReadPixels(0, 0, size.x, size.y, GL_RGBA, GL_UNSIGNED_BYTE, film->pixels);
}

static void fit_texture(Film *film, SDL_Renderer *renderer) {
    SDL_Point size = {0};
    if (film->texture) SDL_QueryTexture(film->texture, NULL, NULL, &size.x, &size.y);
    if (size.x == film->size.x && size.y == film->size.y) return;
    if (film->texture) SDL_DestroyTexture(film->texture);
    film->texture = SDL_CreateTexture(renderer, SDL_PIXELFORMAT_RGBA32, SDL_TEXTUREACCESS_STATIC,
                                      film->size.x, film->size.y);
    SDL_GetRendererOutputSize(renderer, &size.x, &size.y);
    SDL_SetTextureScaleMode(film->texture,
                            size.x == film->size.x ? SDL_ScaleModeNearest : SDL_ScaleModeLinear);
}

void film_show(Film *film, SDL_Renderer *renderer, SDL_Rect screen) {
    read_back(film);
    fit_texture(film, renderer);
    SDL_UpdateTexture(film->texture, NULL, film->pixels, film->size.x * BYTES_PER_PIXEL);
    SDL_RenderCopy(renderer, film->texture, NULL, &screen);
}

#include "client/solid/gl.h"

GlFunctions gl;

/* Mesa never frees some of what it allocates. So that the sanitizer does not take that for our leak, its
 * loading is not watched, and what was loaded stays to the end. */
#ifdef __SANITIZE_ADDRESS__
#include <dlfcn.h>
#include <link.h>
#include <sanitizer/lsan_interface.h>

static void begin_loading_driver(void) {
    __lsan_disable();
}

static void end_loading_driver(void) {
    struct link_map *library = NULL;
    dlinfo(dlopen(NULL, RTLD_LAZY), RTLD_DI_LINKMAP, &library);
    for (; library; library = library->l_next)
        dlopen(library->l_name, RTLD_LAZY | RTLD_NOLOAD | RTLD_NODELETE);
    __lsan_enable();
}
#else
#define begin_loading_driver()
#define end_loading_driver()
#endif

static void *look_up(const char *name, bool *is_whole) {
    void *function = SDL_GL_GetProcAddress(name);
    if (!function) *is_whole = false;
    return function;
}

#define GL_LOOK_UP(name) gl.name = look_up("gl" #name, &is_whole);

static bool look_up_functions(void) {
    bool is_whole = true;
    GL_FUNCTIONS(GL_LOOK_UP)
    return is_whole;
}

/* Nothing is drawn on the window itself, but a context needs one that OpenGL could draw on. */
static SDL_Window *window_for(GlContext *context, SDL_Renderer *renderer) {
    SDL_Window *window = SDL_RenderGetWindow(renderer);
    if (window && SDL_GetWindowFlags(window) & SDL_WINDOW_OPENGL) return window;
    context->own_window = SDL_CreateWindow("", 0, 0, 1, 1, SDL_WINDOW_OPENGL | SDL_WINDOW_HIDDEN);
    return context->own_window;
}

static bool is_software(void) {
    const char *name = (const char *)gl.GetString(GL_RENDERER);
    return !name || strstr(name, "llvmpipe") || strstr(name, "softpipe") || strcasestr(name, "software");
}

bool gl_open(GlContext *context, SDL_Renderer *renderer, Error *error) {
    *context = (GlContext){0};
    SDL_RenderFlush(renderer);
    SDL_GL_ResetAttributes();
    begin_loading_driver();
    context->window = window_for(context, renderer);
    context->context = context->window ? SDL_GL_CreateContext(context->window) : NULL;
    end_loading_driver();
    if (!context->context) return error_set(error, "%s", SDL_GetError());
    if (!look_up_functions() || !SDL_GL_ExtensionSupported("GL_ARB_framebuffer_object"))
        return error_set(error, "this driver has no framebuffer objects");
    context->is_software = is_software();
    context->has_anisotropy = SDL_GL_ExtensionSupported("GL_EXT_texture_filter_anisotropic");
    return true;
}

void gl_close(GlContext *context) {
    if (context->context) SDL_GL_DeleteContext(context->context);
    if (context->own_window) SDL_DestroyWindow(context->own_window);
    *context = (GlContext){0};
}

void gl_enter(const GlContext *context) {
    if (context->context) SDL_GL_MakeCurrent(context->window, context->context);
}

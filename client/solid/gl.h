/* OpenGL 2.1 with framebuffers, looked up at run time so that the client also starts where there is none. */
#pragma once

#include "common/base/error.h"

#define GL_GLEXT_PROTOTYPES
#include <SDL.h>
#include <SDL_opengl.h>

/* clang-format off */
#define GL_FUNCTIONS(F) \
    F(AttachShader) F(BindAttribLocation) F(BindBuffer) F(BindFramebuffer) F(BindRenderbuffer) F(BindTexture) \
    F(BlendFunc) F(BlitFramebuffer) F(BufferData) F(CheckFramebufferStatus) F(Clear) F(ClearColor) \
    F(ColorMask) F(CompileShader) F(CreateProgram) F(CreateShader) F(DeleteBuffers) F(DeleteFramebuffers) \
    F(DeleteRenderbuffers) F(DeleteTextures) F(DepthFunc) F(DepthMask) F(Disable) F(DrawArrays) F(Enable) \
    F(EnableVertexAttribArray) F(FramebufferRenderbuffer) F(GenBuffers) F(GenFramebuffers) \
    F(GenRenderbuffers) F(GenTextures) F(GetProgramInfoLog) F(GetProgramiv) F(GetString) \
    F(GetUniformLocation) F(LinkProgram) F(ReadPixels) F(RenderbufferStorageMultisample) F(ShaderSource) \
    F(TexImage2D) F(TexParameterf) F(TexParameteri) F(Uniform3fv) F(Uniform4fv) F(UniformMatrix4fv) \
    F(UseProgram) F(VertexAttribPointer) F(Viewport)
/* clang-format on */

#define GL_DECLARE(name) __typeof__(gl##name) *name; /* NOLINT(bugprone-macro-parentheses) */

typedef struct {
    GL_FUNCTIONS(GL_DECLARE)
} GlFunctions;

/* Filled by gl_open. */
extern GlFunctions gl;

/* A context of our own, whatever the renderer uses. */
typedef struct {
    SDL_Window *window, *own_window;
    SDL_GLContext context;
    bool is_software, has_anisotropy;
} GlContext;

/* Close it on failure too. */
bool gl_open(GlContext *context, SDL_Renderer *renderer, Error *error);
void gl_close(GlContext *context);
/* Before any of the functions. SDL's renderer takes its own context back by itself. */
void gl_enter(const GlContext *context);

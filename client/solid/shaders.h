/* The programs that OpenGL runs. They differ in how much each pixel costs, which counts in software. */
#pragma once

#include "client/solid/gl.h"

typedef enum { SHADER_PLAIN, SHADER_TEXTURED, SHADER_HOLED, SHADER_COUNT } ShaderKind;
typedef enum { INPUT_POSITION, INPUT_NORMAL, INPUT_UV, INPUT_COLOUR, INPUT_COUNT } ShaderInput;

/* With where its uniforms are. shaders.c says what each means. */
typedef struct {
    GLuint program;
    GLint projection, ambient, haze, fog, lamp_places, lamp_colours, siting;
} Shader;

/* It goes with the context. */
bool shader_build(Shader *shader, ShaderKind kind, Error *error);

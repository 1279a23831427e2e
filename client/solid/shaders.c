#include "client/solid/shaders.h"

#include "client/solid/lighting.h"

/* Places are measured from the eye, so that floats do on a map of any size. Light is worked out at the
 * vertices. A card needs no normal, and has in its place the way to the spot that decides its depth: it can
 * then lean back to face the eye without sinking into the wall behind it. */
static const char vertex_source[] =
    "attribute vec3 position, normal;\n"
    "attribute vec2 uv;\n"
    "attribute vec4 colour;\n"
    "uniform mat4 projection;\n"
    "uniform vec3 ambient;\n"
    "uniform vec4 fog;                /* Its centre's x and z, and two terms of its thickness. */\n"
    "uniform vec4 lamp_places[LAMPS]; /* With one over the reach. */\n"
    "uniform vec3 lamp_colours[LAMPS];\n"
    "uniform vec4 siting[3];          /* Origin and is-card; cosine, sine, scale and is-lit; tint. */\n"
    "varying vec4 tint, spots;\n"
    "vec3 turned(vec3 v) {\n"
    "    return vec3(v.x * siting[1].x - v.z * siting[1].y, v.y, v.x * siting[1].y + v.z * siting[1].x);\n"
    "}\n"
    "float shade(vec3 at) {\n"
    "    vec3 facing = turned(normal) / (length(normal) + 1e-12);\n"
    "    facing = faceforward(facing, at, facing);\n"
    "    return 0.77 + 0.05 * facing.y + 0.25 * max(dot(facing, SUN), 0.0) + 0.04 * abs(facing.z);\n"
    "}\n"
    "void main() {\n"
    "    vec3 at = siting[0].xyz + turned(position) * siting[1].z;\n"
    "    gl_Position = projection * vec4(at, 1.0);\n"
    "    vec4 deep = projection * vec4(at + normal, 1.0);\n"
    "    if (siting[0].w > 0.0 && deep.w > 0.2) gl_Position.z = deep.z / deep.w * gl_Position.w;\n"
    "    vec3 light = ambient;\n"
    "    for (int i = 0; i < LAMPS; i++) {\n"
    "        float nearness = max(1.0 - distance(at, lamp_places[i].xyz) * lamp_places[i].w, 0.0);\n"
    "        light += lamp_colours[i] * nearness * nearness * (3.0 - 2.0 * nearness);\n"
    "    }\n"
    "    light = min(light, 1.0) * (siting[0].w > 0.0 ? 1.0 : shade(at));\n"
    "    light = mix(vec3(1.0), light, siting[1].w * (1.0 - colour.a));\n"
    "    tint = vec4(colour.rgb * light, 1.0) * siting[2];\n"
    "    spots = vec4(uv, (at.xz - fog.xy) * siting[1].w);\n"
    "}\n";

static const char fragment_source[] =
    "uniform sampler2D skin;\n"
    "uniform vec3 haze;\n"
    "uniform vec4 fog;\n"
    "varying vec4 tint, spots;\n"
    "void main() {\n"
    "    vec4 texel = KIND > 0 ? texture2D(skin, spots.xy) : vec4(1.0);\n"
    "    if (KIND > 1 && texel.a < 0.36) discard;\n"
    "    vec4 lit = texel * tint;\n"
    "    float thickness = clamp(dot(spots.zw, spots.zw) * fog.z - fog.w, 0.0, 1.0);\n"
    "    gl_FragColor = vec4(mix(lit.rgb, haze * lit.a, thickness), lit.a);\n"
    "}\n";

static void add_stage(GLuint program, GLenum stage, ShaderKind kind, const char *source) {
    /* In hundredths, which no locale writes with a comma. */
    Vec3 sun = vec_times(TOWARDS_SUN, 100);
    char *text = memory_format("#version 120\n#define KIND %d\n#define LAMPS %d\n"
                               "#define SUN (vec3(%.0f, %.0f, %.0f) / 100.0)\n%s",
                               kind, LIGHTING_MAX_LAMPS, sun.x, sun.y, sun.z, source);
    GLuint shader = gl.CreateShader(stage);
    gl.ShaderSource(shader, 1, (const GLchar *const[]){text}, NULL);
    gl.CompileShader(shader);
    gl.AttachShader(program, shader);
    free(text);
}

static bool link_program(GLuint program, Error *error) {
    static const char *const inputs[INPUT_COUNT] = {"position", "normal", "uv", "colour"};
    for (GLuint i = 0; i < INPUT_COUNT; i++) gl.BindAttribLocation(program, i, inputs[i]);
    gl.LinkProgram(program);
    GLint is_linked = 0;
    char cause[200] = "";
    gl.GetProgramiv(program, GL_LINK_STATUS, &is_linked);
    gl.GetProgramInfoLog(program, sizeof cause, NULL, cause);
    return is_linked || error_set(error, "this driver cannot build the shaders: %s", cause);
}

bool shader_build(Shader *shader, ShaderKind kind, Error *error) {
    GLuint program = gl.CreateProgram();
    add_stage(program, GL_VERTEX_SHADER, kind, vertex_source);
    add_stage(program, GL_FRAGMENT_SHADER, kind, fragment_source);
    if (!link_program(program, error)) return false;
    *shader = (Shader){program,
                       gl.GetUniformLocation(program, "projection"),
                       gl.GetUniformLocation(program, "ambient"),
                       gl.GetUniformLocation(program, "haze"),
                       gl.GetUniformLocation(program, "fog"),
                       gl.GetUniformLocation(program, "lamp_places"),
                       gl.GetUniformLocation(program, "lamp_colours"),
                       gl.GetUniformLocation(program, "siting")};
    return true;
}

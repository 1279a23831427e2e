cmake_minimum_required(VERSION 3.25)
project(tusk VERSION 0.1.0 LANGUAGES C)

option(TUSK_CLIENT "Build the windowed client, the only part that needs SDL" ON)
option(TUSK_TESTS "Build the tests" ON)
option(TUSK_SANITIZE "Build with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)
option(TUSK_WERROR "Treat warnings as errors" OFF)

if(NOT CMAKE_BUILD_TYPE)
    set(CMAKE_BUILD_TYPE RelWithDebInfo CACHE STRING "" FORCE)
endif()
set(CMAKE_C_STANDARD 17)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
add_compile_definitions(_GNU_SOURCE)
include_directories(${PROJECT_SOURCE_DIR} ${PROJECT_BINARY_DIR}/generated)
if(TUSK_SANITIZE)
    add_compile_options(-fsanitize=address,undefined -fno-sanitize-recover=all -fno-omit-frame-pointer)
    add_link_options(-fsanitize=address,undefined)
endif()

find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)
pkg_check_modules(cjson REQUIRED IMPORTED_TARGET libcjson)
pkg_check_modules(edit REQUIRED IMPORTED_TARGET libedit)
pkg_check_modules(enet REQUIRED IMPORTED_TARGET libenet)
pkg_check_modules(lua REQUIRED IMPORTED_TARGET lua5.4)
pkg_check_modules(microhttpd REQUIRED IMPORTED_TARGET libmicrohttpd)
pkg_check_modules(pq REQUIRED IMPORTED_TARGET libpq)
pkg_check_modules(sodium REQUIRED IMPORTED_TARGET libsodium)
pkg_check_modules(sqlite REQUIRED IMPORTED_TARGET sqlite3)
pkg_check_modules(stb REQUIRED IMPORTED_TARGET stb)
pkg_check_modules(utf8proc REQUIRED IMPORTED_TARGET libutf8proc)
pkg_check_modules(xml REQUIRED IMPORTED_TARGET libxml-2.0)
pkg_check_modules(zlib REQUIRED IMPORTED_TARGET zlib)
pkg_check_modules(zstd REQUIRED IMPORTED_TARGET libzstd)
if(TUSK_CLIENT)
    pkg_check_modules(sdl IMPORTED_TARGET sdl2 SDL2_image SDL2_mixer fontconfig freetype2 fribidi harfbuzz)
    if(NOT sdl_FOUND)
        message(STATUS "SDL2, fontconfig, FreeType, FriBidi or HarfBuzz is missing: building the server and the bot only")
        set(TUSK_CLIENT OFF)
    endif()
endif()

set(TUSK_WARNINGS -Wall -Wextra -Wconversion -Wshadow -Wstrict-prototypes $<$<BOOL:${TUSK_WERROR}>:-Werror>)

# tusk_library(NAME [USES target...]): the C files of the current folder, as the target tusk_NAME.
function(tusk_library name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "USES")
    file(GLOB sources CONFIGURE_DEPENDS *.c)
    list(FILTER sources EXCLUDE REGEX "/main\\.c$")
    add_library(tusk_${name} STATIC ${sources})
    target_link_libraries(tusk_${name} PUBLIC ${arg_USES})
    target_compile_options(tusk_${name} PRIVATE ${TUSK_WARNINGS})
endfunction()

# tusk_program(NAME [USES target...]): the current folder's main.c, as bin/NAME.
function(tusk_program name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "USES")
    add_executable(${name} main.c)
    target_link_libraries(${name} PRIVATE ${arg_USES})
    target_compile_options(${name} PRIVATE ${TUSK_WARNINGS})
    set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
    install(TARGETS ${name} DESTINATION bin)
endfunction()

# Programs look for ../share/tusk beside their own folder, built or installed.
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/share/tusk)
foreach(folder assets maps)
    file(CREATE_LINK ${PROJECT_SOURCE_DIR}/${folder} ${PROJECT_BINARY_DIR}/share/tusk/${folder} SYMBOLIC)
    install(DIRECTORY ${folder} DESTINATION share/tusk REGEX "/assets/[a-z]+/(source|render)$" EXCLUDE)
endforeach()

set(folders
    common/base common/schema common/map common/world common/subgame common/net common/replication common/transport
    server/computer server/trial
    server/script server/statechart
    server/store server/db server/mesh server/node server/edge server/cluster server/subgame server/core server/host
    server/admin server/backup server/config server/monitor server/cli
    server/ecosystem server/wildlife
    client/session client/replay client/standalone client/connection client/bot client/visibility)
if(TUSK_CLIENT)
    list(APPEND folders client/settings client/sound client/text client/render client/solid client/ui client/app)
endif()
foreach(folder ${folders})
    add_subdirectory(${folder})
endforeach()

if(NOT CMAKE_CROSSCOMPILING)
    add_subdirectory(docs/manual)
endif()
install(DIRECTORY docs/ DESTINATION share/doc/tusk PATTERN manual EXCLUDE)

if(TUSK_TESTS)
    pkg_check_modules(cmocka IMPORTED_TARGET cmocka)
    if(cmocka_FOUND)
        enable_testing()
        add_subdirectory(tests)
    else()
        message(STATUS "cmocka is missing: leaving out the tests")
    endif()
endif()

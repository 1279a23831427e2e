tusk_library(sound USES tusk_settings PkgConfig::sdl m)

tusk_library(text USES tusk_base PkgConfig::sdl PkgConfig::utf8proc m)

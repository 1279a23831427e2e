tusk_library(store USES tusk_world PkgConfig::utf8proc)

tusk_library(store USES tusk_net tusk_world PkgConfig::utf8proc)

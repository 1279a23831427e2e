tusk_library(replay USES tusk_session PRIVATE PkgConfig::zstd PkgConfig::zlib)

tusk_library(edge USES tusk_store tusk_subgame_package tusk_net tusk_replication PkgConfig::sodium)

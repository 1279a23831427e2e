tusk_library(session USES tusk_subgame_package tusk_net tusk_replication)
add_subdirectory(../replay replay)

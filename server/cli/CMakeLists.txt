tusk_library(cli USES tusk_admin tusk_config tusk_monitor tusk_trial tusk_ecosystem tusk_statechart PkgConfig::edit)
tusk_program(tusk-server USES tusk_cli)

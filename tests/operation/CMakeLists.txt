tusk_test(config_test USES tusk_config)
tusk_test(monitor_test USES tusk_test_stage RUNS tusk-server tusk-bot)
tusk_test(backup_test USES tusk_test_stage tusk_backup RUNS tusk-server tusk-bot)
tusk_test(endurance_test SOAK USES tusk_test_stage RUNS tusk-server tusk-bot)
tusk_test(installation_test SOAK USES tusk_test_stage RUNS tusk-server-manual tusk-bot-manual)
add_dependencies(command_line_test manuals) # It installs them.

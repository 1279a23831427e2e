tusk_test(bad_link_test SOAK USES tusk_test_stage tusk_transport Threads::Threads RUNS tusk-server tusk-bot)
target_sources(bad_link_test PRIVATE detour.c)
tusk_test(identity_test USES tusk_test_stage tusk_connection Threads::Threads RUNS tusk-server tusk-bot)
target_sources(identity_test PRIVATE detour.c)

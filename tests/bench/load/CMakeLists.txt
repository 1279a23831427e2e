add_library(tusk_bench_checks STATIC checks.c)
target_link_libraries(tusk_bench_checks PUBLIC tusk_test_support m)

add_executable(bench-load main.c bare_sqlite.c creatures.c idle.c loot.c nodes.c peers.c scale.c sheet.c trial.c
    usage.c walking.c)
target_link_libraries(bench-load PRIVATE tusk_bench_checks tusk_test_stage tusk_ecosystem)
add_dependencies(bench-load tusk-server tusk-bot)
set_target_properties(bench-load PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/test-bin)

tusk_test(swarm_test USES tusk_bench_checks tusk_bot tusk_test_stage RUNS tusk-server tusk-bot)

add_library(tusk_chaos STATIC checks.c clients.c faults.c games.c inn.c network.c play.c servers.c sim.c store.c village.c wires.c)
target_link_libraries(tusk_chaos PUBLIC tusk_host tusk_session)
target_compile_definitions(tusk_chaos PRIVATE SIM_MAP="${CMAKE_CURRENT_SOURCE_DIR}/commons.tmx"
    SIM_GAMES="${CMAKE_CURRENT_SOURCE_DIR}")

add_executable(tusk-sim main.c)
target_link_libraries(tusk-sim PRIVATE tusk_chaos)
set_target_properties(tusk-sim PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/test-bin)

tusk_test(sim_test SOAK USES tusk_chaos RUNS tusk-sim)
set_tests_properties(sim_test PROPERTIES COST 100) # The longest, so it starts first.

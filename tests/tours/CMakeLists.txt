# Tours of the whole game in the real window.
if(TUSK_CLIENT)
    tusk_test(newcomer_test USES tusk_test_stage PkgConfig::sdl RUNS tusk tusk-server tusk-bot)
    target_sources(newcomer_test PRIVATE ../e2e/desktop.c)

    add_executable(screenshots screenshots.c ../e2e/desktop.c)
    target_link_libraries(screenshots PRIVATE tusk_test_stage tusk_cluster PkgConfig::sdl)
    add_dependencies(screenshots tusk tusk-server tusk-bot)
    set_target_properties(screenshots PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/test-bin)
endif()

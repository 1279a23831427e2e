# Benchmarks print figures and judge nothing, so ctest does not run them.
foreach(name learning partitions)
    add_executable(eco-${name} eco_${name}.c)
    target_link_libraries(eco-${name} PRIVATE tusk_meadow)
    set_target_properties(eco-${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/test-bin)
endforeach()

add_executable(chart-wakings chart_wakings.c)
target_link_libraries(chart-wakings PRIVATE tusk_statechart)
target_compile_definitions(chart-wakings PRIVATE TUSK_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
set_target_properties(chart-wakings PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/test-bin)

add_subdirectory(load)
add_subdirectory(traffic)

if(TUSK_CLIENT)
    add_executable(bench-frame frame.c)
    target_link_libraries(bench-frame PRIVATE tusk_ui tusk_test_support)
    add_dependencies(bench-frame tusk-server tusk-bot)
    set_target_properties(bench-frame PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/test-bin)

    add_executable(bench-views views.c)
    target_link_libraries(bench-views PRIVATE tusk_app tusk_test_support)
    add_dependencies(bench-views tusk-server tusk-bot)
    set_target_properties(bench-views PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/test-bin)
endif()

add_executable(bench-traffic main.c download.c paper.c parts.c)
target_link_libraries(bench-traffic PRIVATE tusk_mesh tusk_ecosystem)
set_target_properties(bench-traffic PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/test-bin)

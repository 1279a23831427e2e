file(GLOB support_sources CONFIGURE_DEPENDS support/*.c)
add_library(tusk_test_support STATIC ${support_sources})
target_link_libraries(tusk_test_support PUBLIC tusk_base PkgConfig::cmocka PkgConfig::cjson PkgConfig::pq)
target_compile_definitions(tusk_test_support PUBLIC
    TUSK_SOURCE_DIR="${PROJECT_SOURCE_DIR}" TUSK_BIN_DIR="${PROJECT_BINARY_DIR}/bin")

# tusk_test(NAME [SOAK] [USES target...] [RUNS program...]): the current folder's NAME.c.
# SOAK marks a test that `./run soak` runs at full size.
function(tusk_test name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "SOAK" "" "USES;RUNS")
    add_executable(${name} ${name}.c)
    target_link_libraries(${name} PRIVATE tusk_test_support ${arg_USES})
    # One level below the build folder, like bin/, so that a test finds the shipped assets.
    set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/test-bin)
    if(arg_RUNS)
        add_dependencies(${name} ${arg_RUNS})
    endif()
    add_test(NAME ${name} COMMAND ${name})
    set_tests_properties(${name} PROPERTIES TIMEOUT 600 SKIP_RETURN_CODE 77)
    if(name MATCHES "window|^cluster_|^played_|^model_|^newcomer_")
        set_tests_properties(${name} PROPERTIES COST 50) # Long ones start early, and short ones fill the end.
    endif()
    if(arg_SOAK)
        set_tests_properties(${name} PROPERTIES LABELS soak TIMEOUT 3600)
    endif()
endfunction()

foreach(folder unit unit/map unit/store unit/client unit/mesh unit/net unit/ecosystem bench unit/subgame unit/statechart model sim sim/chaos village e2e e2e/net tours operation fuzz)
    add_subdirectory(${folder})
endforeach()

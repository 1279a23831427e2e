option(TUSK_FUZZ "Link the fuzz targets with libFuzzer, as the fuzz preset does" OFF)

add_library(tusk_fuzz_support STATIC bundle.c)
target_link_libraries(tusk_fuzz_support PUBLIC tusk_map)

# tusk_fuzzer(NAME [XML] [USES target...]): NAME_fuzzer.c, with the inputs in corpus/NAME. XML gives it a mutator
# that keeps tags whole. The `fuzz` preset links it with libFuzzer; every other build only replays its corpus.
function(tusk_fuzzer name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "XML" "" "USES")
    set(target ${name}_fuzzer)
    set(corpus ${CMAKE_CURRENT_SOURCE_DIR}/corpus/${name})
    add_executable(${target} ${target}.c)
    target_link_libraries(${target} PRIVATE tusk_fuzz_support ${arg_USES})
    target_compile_options(${target} PRIVATE ${TUSK_WARNINGS})
    set_target_properties(${target} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/test-bin)
    add_dependencies(fuzzers ${target})
    if(NOT TUSK_FUZZ)
        target_sources(${target} PRIVATE replay.c)
        add_test(NAME fuzz_${name} COMMAND ${target} ${corpus})
        return()
    endif()
    target_link_options(${target} PRIVATE -fsanitize=fuzzer)
    if(arg_XML)
        target_sources(${target} PRIVATE xml_mutator.c)
    endif()
    # New inputs go to the first folder, which stays out of the checkout.
    set(found ${PROJECT_BINARY_DIR}/corpus/${name})
    file(MAKE_DIRECTORY ${found})
    add_test(NAME fuzz_${name} COMMAND ${target} -max_total_time=600 -timeout=20 -max_len=8192 -verbosity=0
             -print_final_stats=1 -print_funcs=0 -artifact_prefix=${PROJECT_BINARY_DIR}/${name}- ${found} ${corpus})
endfunction()

add_custom_target(fuzzers)
tusk_fuzzer(chart XML USES tusk_statechart)
tusk_fuzzer(config USES tusk_config)
tusk_fuzzer(map XML USES tusk_wildlife)
tusk_fuzzer(model)
tusk_fuzzer(species XML USES tusk_ecosystem)
tusk_fuzzer(subgame XML USES tusk_subgame_package)
tusk_fuzzer(types XML)

add_library(tusk_fuzz_venue STATIC venue.c)
target_link_libraries(tusk_fuzz_venue PUBLIC tusk_trial)
target_compile_definitions(tusk_fuzz_venue PUBLIC IS_REPLAY=$<NOT:$<BOOL:${TUSK_FUZZ}>>
    VENUE_MAP="${PROJECT_SOURCE_DIR}/tests/sim/chaos/commons.tmx")
tusk_fuzzer(link USES tusk_fuzz_venue tusk_transport)
foreach(name login play mesh client)
    tusk_fuzzer(${name} USES tusk_fuzz_venue)
endforeach()

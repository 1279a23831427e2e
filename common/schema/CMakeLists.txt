file(GLOB generator_sources CONFIGURE_DEPENDS generator/*.c)
add_executable(tusk_schema_generator ${generator_sources})
target_link_libraries(tusk_schema_generator PRIVATE tusk_base)
target_compile_options(tusk_schema_generator PRIVATE ${TUSK_WARNINGS})

# tusk_generate(TARGET PART FILE...): adds the generator's files for that part to the current folder's target.
function(tusk_generate target part)
    set(schema_folder ${CMAKE_CURRENT_FUNCTION_LIST_DIR})
    file(GLOB schema CONFIGURE_DEPENDS ${schema_folder}/*.xml)
    file(RELATIVE_PATH folder ${PROJECT_SOURCE_DIR} ${CMAKE_CURRENT_SOURCE_DIR})
    set(folder ${PROJECT_BINARY_DIR}/generated/${folder})
    file(MAKE_DIRECTORY ${folder})
    list(TRANSFORM ARGN PREPEND ${folder}/ OUTPUT_VARIABLE files)
    add_custom_command(
        OUTPUT ${files}
        COMMAND tusk_schema_generator ${part} ${schema_folder}/protocol.xml ${folder}
        DEPENDS tusk_schema_generator ${schema})
    target_sources(${target} PRIVATE ${files})
endfunction()

tusk_library(schema USES tusk_base)
tusk_generate(tusk_schema codecs protocol.h protocol.c)

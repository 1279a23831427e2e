# Manual pages and shell completions, made by running each program's --help.
file(GLOB recipe CONFIGURE_DEPENDS generate *.awk *.6)
set(out ${CMAKE_CURRENT_BINARY_DIR})
add_custom_target(manuals)
foreach(program tusk tusk-server tusk-bot)
    if(NOT TARGET ${program})
        continue()
    endif()
    add_custom_command(OUTPUT ${program}.6
        COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/generate $<TARGET_FILE:${program}> ${out}
        DEPENDS ${program} ${recipe} VERBATIM)
    add_custom_target(${program}-manual ALL DEPENDS ${program}.6)
    add_dependencies(manuals ${program}-manual)
    install(FILES ${out}/${program}.6 DESTINATION share/man/man6)
    install(FILES ${out}/${program}.bash DESTINATION share/bash-completion/completions RENAME ${program})
    install(FILES ${out}/_${program} DESTINATION share/zsh/site-functions)
    install(FILES ${out}/${program}.fish DESTINATION share/fish/vendor_completions.d)
endforeach()
install(FILES ${out}/tusk.conf.5 DESTINATION share/man/man5)

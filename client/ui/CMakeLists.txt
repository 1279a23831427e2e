tusk_library(ui USES tusk_solid tusk_connection tusk_settings tusk_sound tusk_text)
add_subdirectory(../text text)
pkg_check_modules(shaping REQUIRED IMPORTED_TARGET freetype2 harfbuzz)
target_link_libraries(tusk_text PUBLIC PkgConfig::shaping)

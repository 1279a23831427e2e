tusk_library(app USES tusk_ui tusk_connection)
tusk_program(tusk USES tusk_app)

install(FILES tusk.desktop DESTINATION share/applications)
install(FILES ${PROJECT_SOURCE_DIR}/assets/art/icon.png DESTINATION share/icons/hicolor/64x64/apps RENAME tusk.png)
install(FILES ${PROJECT_SOURCE_DIR}/assets/art/source/icon.svg
    DESTINATION share/icons/hicolor/scalable/apps RENAME tusk.svg)

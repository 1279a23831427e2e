tusk_library(ui USES tusk_solid tusk_connection tusk_settings tusk_sound tusk_text)

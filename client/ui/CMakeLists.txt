tusk_library(ui USES tusk_solid tusk_connection tusk_replay tusk_settings tusk_sound tusk_text)

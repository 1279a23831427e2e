tusk_library(ui USES tusk_render tusk_connection tusk_settings tusk_sound)

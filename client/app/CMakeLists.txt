tusk_library(app USES tusk_ui tusk_connection)
tusk_program(tusk USES tusk_app)

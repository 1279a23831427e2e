tusk_library(bot USES tusk_connection tusk_replay)
tusk_program(tusk-bot USES tusk_bot)

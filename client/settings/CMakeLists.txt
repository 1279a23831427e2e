tusk_library(settings USES tusk_base)

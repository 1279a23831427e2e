tusk_library(config USES tusk_host)

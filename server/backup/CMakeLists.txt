tusk_library(backup USES tusk_host)

tusk_library(monitor USES tusk_host tusk_backup PkgConfig::microhttpd)

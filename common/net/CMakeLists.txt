tusk_library(net USES tusk_schema PkgConfig::sodium m)

tusk_library(replication USES tusk_world tusk_net)
tusk_generate(tusk_replication replicas replicas.h replicas_transport.h replicas.c)

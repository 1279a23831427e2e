tusk_test(village_test USES tusk_rig)
target_sources(village_test PRIVATE hamlet.c grounds.c locks.c walls.c)

add_library(tusk_map_samples STATIC sample.c public_maps.c)
target_link_libraries(tusk_map_samples PUBLIC tusk_test_support tusk_map)

foreach(name atlas files public_maps templates tiled types)
    tusk_test(${name}_test USES tusk_map_samples)
endforeach()
foreach(name blocking map_limits orientations walking)
    tusk_test(${name}_test SOAK USES tusk_map_samples)
endforeach()

tusk_test(file_limits_test SOAK USES PkgConfig::zlib PkgConfig::sodium RUNS tusk-server)

if(TUSK_CLIENT)
    add_library(tusk_map_pictures STATIC pictures.c)
    target_link_libraries(tusk_map_pictures PUBLIC tusk_map_samples tusk_render)
    tusk_test(drawing_test USES tusk_map_pictures)
    tusk_test(public_export_test SOAK USES tusk_map_pictures)
endif()

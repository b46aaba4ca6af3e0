add_library(rastrum_scene INTERFACE)
add_library(rastrum::scene ALIAS rastrum_scene)
target_link_libraries(rastrum_scene INTERFACE rastrum::raster)

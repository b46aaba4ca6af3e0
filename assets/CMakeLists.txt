add_library(rastrum_assets STATIC assets.cpp)
rastrum_wide_sources(rastrum_assets lake_sky.cpp patterns.cpp)
target_link_libraries(rastrum_assets PUBLIC rastrum::raster)

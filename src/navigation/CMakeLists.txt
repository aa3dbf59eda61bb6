set(sources
  navigation.c queue.c state/navigation.c
  tile/erosion.c tile/floors.c tile/gaps.c tile/geometry.c tile/grid.c tile/polygons.cpp
  tile/regions.c tile/resting.c tile/solids.c
  mesh/cache.c mesh/queries.c mesh/stitch.c
  search/corners.c search/reach.c search/search.c)
include(links/sources.cmake)
include(steering/sources.cmake)

gait_layer(navigation SOURCES ${sources} USES gait_world PRIVATE Dependency::recast)

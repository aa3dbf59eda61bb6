set(sources
  navigation.c queue.c
  tile/erosion.c tile/floors.c tile/geometry.c tile/grid.c tile/polygons.cpp tile/solids.c
  mesh/navmesh.c mesh/queries.c mesh/stitch.c
  search/corners.c search/reach.c search/search.c)
include(links/sources.cmake OPTIONAL)
include(steering/sources.cmake OPTIONAL)

gait_layer(navigation SOURCES ${sources} USES gait_world PRIVATE Dependency::recast)

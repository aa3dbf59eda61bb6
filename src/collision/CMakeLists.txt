# Compiled once for any processor and, on x86-64, once more for AVX2. See kernels/kernels.h.
set(wide_sources kernels/gather_wide.c kernels/contacts_wide.c kernels/overlap_wide.c
                 kernels/pairs_wide.c kernels/ray_wide.c kernels/sweep_wide.c
                 kernels/box_sweep_wide.c)

gait_layer(collision
  SOURCES
    mesh/clip.c mesh/height_tiles.c mesh/heightfield.c mesh/hull.c mesh/mesh.c mesh/mesh_build.c
    mesh/mesh_split.c mesh/quickhull.c
    shapes/body.c shapes/pose.c shapes/round.c shapes/solid.c
    tree/body_tree.c tree/entry.c tree/entry_list.c tree/store.c
    kernels/cache_bounds.c kernels/gathered.c kernels/near_bodies.c
    advance.c nearby.c one_way.c query.c ray.c region.c sides.c space.c triangles.c
    ${wide_sources}
  USES gait_math)
# Vectors are passed only to inline functions, so their calling convention does not matter.
target_compile_options(gait_collision PRIVATE -Wno-psabi)
# Pairing up the loads of a point that was stored in parts stalls the processor.
set_source_files_properties(query.c ray.c PROPERTIES COMPILE_OPTIONS -fno-tree-slp-vectorize)

if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
  add_library(gait_collision_avx2 OBJECT ${wide_sources})
  target_link_libraries(gait_collision_avx2 PRIVATE gait_math)
  target_include_directories(gait_collision_avx2 PRIVATE ${PROJECT_BINARY_DIR}/layers/collision)
  target_compile_options(gait_collision_avx2 PRIVATE -mavx2)
  target_compile_definitions(gait_collision_avx2 PRIVATE KERNELS_AVX2)
  target_sources(gait_collision PRIVATE $<TARGET_OBJECTS:gait_collision_avx2>)
endif()

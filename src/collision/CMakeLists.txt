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
gait_wide_sources(collision ${wide_sources} USES gait_math)
# Pairing up the loads of a point that was stored in parts stalls the processor.
set_source_files_properties(query.c ray.c PROPERTIES COMPILE_OPTIONS -fno-tree-slp-vectorize)

#include "physics/hulls.h"

#include "collision/mesh/hull.h"

/* Its bytes follow it, in the same block. */
static SolverBytes *bake(Simulation *simulation, const Mesh *hull) {
    size_t count;
    const vec3s *points = hull_points(hull, &count);
    SolverBytes baked;
    while (!simulation->solver->bake_hull(points, count, simulation->memory, &baked))
        if (!grow_solver_memory(simulation)) return NULL;
    SolverBytes *kept = memory_alloc(sizeof *kept + baked.size);
    if (kept) *kept = (SolverBytes){memcpy(kept + 1, baked.bytes, baked.size), baked.size};
    return kept;
}

SolverBytes hulls_baked(Simulation *simulation, const Mesh *hull) {
    SolverBytes *baked = map_get_pointer(&simulation->hulls, mesh_hash(hull));
    if (baked) return *baked;
    baked = bake(simulation, hull);
    if (allocated(simulation,
                  baked && map_set(&simulation->hulls, mesh_hash(hull), (uintptr_t)baked)))
        return *baked;
    memory_free(baked);
    return (SolverBytes){0};
}

void hulls_forget(Simulation *simulation) {
    Map *hulls = &simulation->hulls;
    for (size_t i = 0; i < hulls->capacity; i++)
        if (hulls->slots[i].value) memory_free(map_get_pointer(hulls, hulls->slots[i].key));
    map_free(hulls);
}

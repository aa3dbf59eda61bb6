#include "collision/triangles.h"

#include "collision/kernels/region_walk.h"

void mesh_visit_triangles(const Mesh *mesh, vec3s low, vec3s high, TriangleVisit *visit,
                          void *context) {
    Region region = {low, high};
    LeafWalk walk;
    leaf_walk_start(&walk, mesh, region);
    for (FoundLeaf found; leaf_walk_next(&walk, &found);) {
        FOR_LANES (lane, lanes_touching(leaf_boxes(found.leaf), &region)) {
            vec3s corners[3];
            for (int i = 0; i < 3; i++) corners[i] = leaf_corner(found.leaf, (int)lane, i);
            visit(corners, found.first_triangle + lane, context);
        }
    }
}

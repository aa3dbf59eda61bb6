#include "api/body_mesh.h"

#include "api/request.h"
#include "collision/mesh/heightfield.h"
#include "collision/mesh/hull.h"
#include "world/objects/bodies.h"

GaitStatus api_check_scale(World *world, double scale) {
    return api_check(world, *fields_find(body_keys[BODY_KEYS_ATTRIBUTES], "scale"),
                     gait_number(scale));
}

static GaitStatus load(World *world, const GaitBodyDef *def, BodyShape shape, Mesh **out) {
    Value hash;
    GaitEntry sizes[] = {gait_entry("scale", gait_number(def->scale)),
                         gait_entry("spacing", gait_number(def->grid.spacing)),
                         gait_entry("height_scale", gait_number(def->height_scale))};
    TRY(api_check_scale(world, def->scale));
    TRY(api_check_number(world, "spacing", def->grid.spacing, HEIGHTFIELD_MIN_SPACING,
                         HEIGHTFIELD_MAX_SIZE));
    TRY(api_check_number(world, "height_scale", def->height_scale, -HEIGHTFIELD_MAX_SIZE,
                         HEIGHTFIELD_MAX_SIZE));
    GaitStatus status =
        world_request(world, "file_mesh",
                      ARGUMENTS(gait_string(def->file), gait_string(shape_names[shape]),
                                gait_map(sizes, COUNT_OF(sizes))),
                      &hash);
    if (!status) *out = meshes_find(&world->meshes, (uint64_t)hash.integer)->mesh;
    return status == GAIT_SCRIPT ? GAIT_BAD_DATA : status;
}

static GaitStatus make_triangles(World *world, const GaitBodyDef *def, Mesh **out) {
    if (def->file || !def->vertices || !def->indices)
        return world_fail(world, GAIT_BAD_VALUE,
                          "a mesh needs either a file, or vertices and indices");
    GaitStatus status = mesh_create((const vec3s *)def->vertices, def->vertex_count, def->indices,
                                    def->triangle_count, out);
    if (status == GAIT_BAD_VALUE)
        return world_fail(world, status,
                          "a mesh's vertices must be finite, and its indices below their count");
    if (status == GAIT_BAD_DATA)
        return world_fail(world, status, "the mesh has no triangle with any area");
    return status;
}

static GaitStatus make_hull(World *world, const GaitBodyDef *def, Mesh **out) {
    if (def->file || !def->vertices)
        return world_fail(world, GAIT_BAD_VALUE, "a hull needs either a file or vertices");
    return hull_create((const vec3s *)def->vertices, def->vertex_count, out, world_error(world));
}

static GaitStatus make_heightfield(World *world, const GaitBodyDef *def, Mesh **out) {
    const GaitHeights *grid = &def->grid;
    if (def->file || !grid->heights)
        return world_fail(world, GAIT_BAD_VALUE, "a height field needs either a file or heights");
    HeightfieldDef field = {grid->heights, grid->holes, .columns = grid->columns,
                            .spacing = (float)grid->spacing};
    if (__builtin_mul_overflow(grid->columns, grid->rows, &field.count))
        return world_fail(world, GAIT_TOO_LARGE,
                          "a height field may have at most %d samples along a side",
                          HEIGHTFIELD_MAX_SIDE);
    return heightfield_create(&field, out, world_error(world));
}

GaitStatus api_body_mesh(World *world, const GaitBodyDef *def, BodyShape shape, Mesh **out) {
    if (def->file && !def->vertices && !def->indices && !def->grid.heights)
        return load(world, def, shape, out);
    TRY(shape == BODY_MESH   ? make_triangles(world, def, out)
        : shape == BODY_HULL ? make_hull(world, def, out)
                             : make_heightfield(world, def, out));
    return meshes_adopt(&world->meshes, out, &NIL);
}

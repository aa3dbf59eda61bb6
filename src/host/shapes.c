#include "host/shapes.h"

#include <stdlib.h>

static bool reserve(Model *model, size_t vertex_count, size_t index_count) {
    return array_reserve(&model->vertices, vertex_count) &&
           array_reserve(&model->indices, index_count);
}

static void add_vertex(Model *model, vec3s position, vec3s normal) {
    model->vertices.items[model->vertices.count++] =
        (ModelVertex){.position = position, .normal = normal, .color = {255, 255, 255, 255}};
}

/* Joins the last rows of vertices, each of `columns` + 1, into quads. */
static void add_quads(Model *model, int rows, int columns) {
    uint32_t row_length = columns + 1, first = model->vertices.count - (rows + 1) * row_length;
    const uint32_t corners[] = {0, 1, row_length, row_length, 1, row_length + 1};
    for (int row = 0; row < rows; row++)
        for (int column = 0; column < columns; column++)
            for (size_t i = 0; i < COUNT_OF(corners); i++)
                model->indices.items[model->indices.count++] =
                    first + row * row_length + column + corners[i];
}

/* Uploads the triangles, if there are any, and frees them. */
static Geometry *finish(Model *model, bool flat) {
    ModelPart part = {
        .vertex_count = model->vertices.count, .index_count = model->indices.count, .flat = flat};
    ModelMaterial white = {.color = {1, 1, 1, 1}, .image = NO_IMAGE};
    Model whole = *model;
    whole.parts.items = &part;
    whole.materials.items = &white;
    whole.parts.count = whole.materials.count = 1;
    Geometry *geometry = part.index_count ? geometry_create(&whole) : NULL;
    memory_free(model->vertices.items);
    memory_free(model->indices.items);
    return geometry;
}

Geometry *shape_box(void) {
    Model model = {0};
    bool room = reserve(&model, 24, 36);
    for (int face = 0; room && face < 6; face++) {
        int axis = face / 2;
        vec3s normal = glms_vec3_zero();
        normal.raw[axis] = face % 2 ? -1 : 1;
        for (int corner = 0; corner < 4; corner++) {
            vec3s position = normal;
            position.raw[(axis + 1) % 3] = (corner & 1 ? 1 : -1) * normal.raw[axis];
            position.raw[(axis + 2) % 3] = corner & 2 ? 1 : -1;
            add_vertex(&model, position, normal);
        }
        add_quads(&model, 1, 1);
    }
    return finish(&model, false);
}

static void add_ring(Model *model, int sides, float radius, float height, float normal_y) {
    for (int side = 0; side <= sides; side++) {
        float angle = 2 * GLM_PIf * (side % sides) / sides;
        float x = radius * sinf(angle), z = radius * cosf(angle);
        add_vertex(model, vec3_of(x, height, z), vec3_of(x, normal_y, z));
    }
}

Geometry *shape_sphere(int rings) {
    Model model = {0};
    int sides = 2 * rings;
    if (reserve(&model, (rings + 1) * (sides + 1), 6 * rings * sides)) {
        for (int ring = 0; ring <= rings; ring++) {
            float angle = GLM_PIf * ring / rings;
            add_ring(&model, sides, sinf(angle), -cosf(angle), -cosf(angle));
        }
        add_quads(&model, rings, sides);
    }
    return finish(&model, false);
}

Geometry *shape_tube(int sides) {
    Model model = {0};
    if (reserve(&model, 2 * (sides + 1), 6 * sides)) {
        add_ring(&model, sides, 1, -1, 0);
        add_ring(&model, sides, 1, 1, 0);
        add_quads(&model, 1, sides);
    }
    return finish(&model, false);
}

Geometry *shape_of_mesh(const Mesh *mesh) {
    Model model = {0};
    size_t count = 3 * mesh_triangle_count(mesh);
    vec3s *corners = memory_alloc(count * sizeof *corners);
    if (corners && reserve(&model, count, count)) {
        mesh_bounds(mesh, &model.min, &model.max);
        mesh_copy_triangles(mesh, corners);
        for (size_t i = 0; i < count; i++) {
            add_vertex(&model, corners[i], glms_vec3_zero());
            model.indices.items[model.indices.count++] = i;
        }
    }
    memory_free(corners);
    return finish(&model, true);
}

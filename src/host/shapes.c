#include "host/shapes.h"

#include "math/rotation.h"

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

/* Some of a sphere's bands, counted from the bottom. */
static Geometry *sphere_bands(int rings, int first, int count) {
    Model model = {0};
    int sides = 2 * rings;
    if (reserve(&model, (count + 1) * (sides + 1), 6 * count * sides)) {
        for (int ring = first; ring <= first + count; ring++) {
            float angle = GLM_PIf * ring / rings;
            add_ring(&model, sides, sinf(angle), -cosf(angle), -cosf(angle));
        }
        add_quads(&model, count, sides);
    }
    return finish(&model, false);
}

Geometry *shape_sphere(int rings) { return sphere_bands(rings, 0, rings); }
Geometry *shape_upper_dome(int rings) { return sphere_bands(rings, rings / 2, rings / 2); }
Geometry *shape_lower_dome(int rings) { return sphere_bands(rings, 0, rings / 2); }

/* At a height of -1 or 1, and facing outward. */
static void add_disc(Model *model, int sides, float height) {
    size_t first = model->vertices.count;
    add_ring(model, sides, height > 0, height, 0);
    add_ring(model, sides, height < 0, height, 0);
    for (size_t i = first; i < model->vertices.count; i++)
        model->vertices.items[i].normal = vec3_of(0, height, 0);
    add_quads(model, 1, sides);
}

static Geometry *cylinder(int sides, bool has_ends) {
    Model model = {0};
    if (reserve(&model, 6 * (sides + 1), 18 * sides)) {
        add_ring(&model, sides, 1, -1, 0);
        add_ring(&model, sides, 1, 1, 0);
        add_quads(&model, 1, sides);
        for (int end = -1; has_ends && end <= 1; end += 2) add_disc(&model, sides, end);
    }
    return finish(&model, false);
}

Geometry *shape_cylinder(int rings) { return cylinder(2 * rings, true); }
Geometry *shape_tube(int rings) { return cylinder(2 * rings, false); }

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

/* NaN at a hole, and beyond the edge. */
static float height_at(const HeightGrid *grid, int32_t column, int32_t row) {
    bool is_inside = (uint32_t)column < grid->columns && (uint32_t)row < grid->rows;
    return is_inside ? grid->heights[(size_t)row * grid->columns + column] : NAN;
}

/* The rise over one step, from whichever of the heights before and after are there. */
static float rise_at(float before, float here, float after) {
    if (isnan(before)) return isnan(after) ? 0 : after - here;
    return isnan(after) ? here - before : (after - before) / 2;
}

static void add_sample(Model *model, const HeightGrid *grid, int32_t column, int32_t row,
                       int32_t stride) {
    float height = height_at(grid, column, row);
    float rise_x = rise_at(height_at(grid, column - stride, row), height,
                           height_at(grid, column + stride, row));
    float rise_z = rise_at(height_at(grid, column, row - stride), height,
                           height_at(grid, column, row + stride));
    add_vertex(model, vec3_of(column * grid->spacing, height, row * grid->spacing),
               glms_vec3_normalize(vec3_of(-rise_x, stride * grid->spacing, -rise_z)));
}

/* It is left out if a corner is a hole, or if two have fallen together. */
static void add_ground_triangle(Model *model, uint32_t a, uint32_t b, uint32_t c) {
    uint32_t *next = model->indices.items + model->indices.count;
    next[0] = a, next[1] = b, next[2] = c;
    vec3s face = model_face_vector(model, model->indices.count);
    if (face.y > 0 && !isnan(face.x)) model->indices.count += 3;
}

Geometry *shape_of_tile(const HeightGrid *grid, Tile tile) {
    enum { SIDE = TILE_CELLS + 1 };
    Model model = {0};
    if (!reserve(&model, (size_t)SIDE * SIDE, (size_t)6 * TILE_CELLS * TILE_CELLS))
        return finish(&model, false);
    for (int i = 0; i < SIDE * SIDE; i++) {
        int32_t column, row;
        tile_sample(grid, tile, i % SIDE, i / SIDE, &column, &row);
        add_sample(&model, grid, column, row, tile.stride);
    }
    for (uint32_t i = 0; i < SIDE * TILE_CELLS; i++) {
        if (i % SIDE == TILE_CELLS) continue;
        add_ground_triangle(&model, i, i + SIDE, i + SIDE + 1);
        add_ground_triangle(&model, i, i + SIDE + 1, i + 1);
    }
    model.min = model.max = vec3_of(tile.column * grid->spacing, 0, tile.row * grid->spacing);
    if (!model.indices.count) {
        model.vertices.items[0].position = model.min;
        while (model.indices.count < 3) model.indices.items[model.indices.count++] = 0;
    }
    return finish(&model, false);
}

enum { BEAM_SIDES = 8 };

static void add_beam_ring(Model *model, Point center, versors facing, float radius) {
    add_ring(model, BEAM_SIDES, 1, 0, 0);
    for (size_t i = model->vertices.count - (BEAM_SIDES + 1); i < model->vertices.count; i++) {
        ModelVertex *vertex = &model->vertices.items[i];
        vertex->normal = rotate(facing, vertex->normal);
        vertex->position = vec3_add_scaled(vec3_from_point(center), vertex->normal, radius);
    }
}

/* Each ring is turned from the last by as little as it can be, so the tube does not twist. Each
 * piece has its own two rings, so it keeps its width round a sharp corner. */
Geometry *shape_of_beam(const DrawnBeam *along_spline) {
    Model model = {0};
    BeamPoints line = {0};
    Pose from_first = {point_subtract((Point){0}, along_spline->spline.points[0]), ROTATION_NONE};
    if (beam_trace(along_spline, from_first, &line) &&
        reserve(&model, 2 * line.count * (BEAM_SIDES + 1), 12 * line.count * BEAM_SIDES)) {
        versors facing = ROTATION_NONE;
        float radius = along_spline->width / 2;
        for (size_t i = 1; i < line.count; i++) {
            vec3s before = rotate(facing, vec3_of(0, 1, 0));
            vec3s along = vec3_unit_or(point_offset(line.items[i - 1], line.items[i]), before);
            versors turn = rotation_between(before, along, rotate(facing, vec3_of(1, 0, 0)));
            facing = glms_quat_normalize(glms_quat_mul(turn, facing));
            if (i == 1) add_beam_ring(&model, line.items[0], facing, 0);
            add_beam_ring(&model, line.items[i - 1], facing, radius);
            add_beam_ring(&model, line.items[i], facing, radius);
        }
        add_beam_ring(&model, line.items[line.count - 1], facing, 0);
        add_quads(&model, 2 * (int)line.count - 1, BEAM_SIDES);
    }
    memory_free(line.items);
    return finish(&model, false);
}

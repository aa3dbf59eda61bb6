#include "mirror/shapes.h"

/* Metres. An endless plane is the top of a box, which floats still place to a millimetre. */
#define BOUNDARY_WIDTH 8192.0
#define BOUNDARY_DEPTH 64.0

/* A shape on its way to being a body. */
typedef struct Reading {
    Var shape;
    GaitBodyDef *def;
    Transform stretch; /* the scale and shear that the shape has to take on itself */
    GaitVec3 scale;    /* the lengths of its axes */
    Transform offset;  /* of the body from the shape's place */
} Reading;

/* Whether the shape is stretched only along its own axes, by these factors or their opposites. */
static bool is_scaled_by(const Reading *reading, double x, double y, double z) {
    GaitVec3 scale = {copysign(x, reading->stretch.rows[0][0]), y, z};
    return transform_has_basis(reading->stretch, transform_scaling(scale));
}

static void take_vertices(Reading *reading, GaitShape shape, float *floats, size_t count) {
    for (float *v = floats; v < floats + 3 * count; v += 3) {
        GaitVec3 point = transform_point(reading->stretch, (GaitVec3){v[0], v[1], v[2]});
        v[0] = (float)point.x, v[1] = (float)point.y, v[2] = (float)point.z;
    }
    reading->def->shape = shape;
    reading->def->vertices = floats;
    reading->def->vertex_count = count;
}

static void read_box(Reading *reading) {
    GaitVec3 size = to_vec(get(reading->shape, "size")), scale = reading->scale;
    if (is_scaled_by(reading, scale.x, scale.y, scale.z)) {
        reading->def->shape = GAIT_BOX;
        reading->def->size = (GaitVec3){size.x * scale.x, size.y * scale.y, size.z * scale.z};
        return;
    }
    float(*corners)[3] = temporary_memory(8 * sizeof *corners);
    for (int i = 0; i < 8; i++) {
        corners[i][0] = (float)(size.x * ((i & 1) - 0.5));
        corners[i][1] = (float)(size.y * ((i >> 1 & 1) - 0.5));
        corners[i][2] = (float)(size.z * ((i >> 2 & 1) - 0.5));
    }
    take_vertices(reading, GAIT_HULL, *corners, 8);
}

/* A sphere, a capsule or a cylinder. Stretched unevenly, it is a hull of rings about its axis. */
static void read_round(Reading *reading, GaitShape shape) {
    enum { SIDES = 16, CAP_RINGS = 5 };
    double radius = to_float(get(reading->shape, "radius")), across = reading->scale.x;
    double height = shape == GAIT_SPHERE ? 2 * radius : to_float(get(reading->shape, "height"));
    bool is_flat = shape == GAIT_CYLINDER;
    if (is_scaled_by(reading, across, is_flat ? reading->scale.y : across, across)) {
        reading->def->shape = shape;
        reading->def->radius = radius * across;
        reading->def->height = height * (is_flat ? reading->scale.y : across);
        return;
    }
    size_t count = 2 * SIDES * (is_flat ? 1 : CAP_RINGS);
    float(*points)[3] = temporary_memory(count * sizeof *points);
    for (size_t i = 0; i < count; i++) {
        size_t side = i / 2 % SIDES, ring = i / 2 / SIDES;
        double around = 2 * M_PI * (double)side / SIDES;
        double latitude = M_PI / 2 * (double)ring / (CAP_RINGS - 1);
        double y = height / 2 - (is_flat ? 0 : radius * (1 - sin(latitude)));
        points[i][0] = (float)(radius * cos(latitude) * cos(around));
        points[i][1] = (float)(i % 2 ? y : -y);
        points[i][2] = (float)(radius * cos(latitude) * sin(around));
    }
    take_vertices(reading, GAIT_HULL, *points, count);
}

static void read_sphere(Reading *reading) { read_round(reading, GAIT_SPHERE); }
static void read_capsule(Reading *reading) { read_round(reading, GAIT_CAPSULE); }
static void read_cylinder(Reading *reading) { read_round(reading, GAIT_CYLINDER); }

static void read_hull(Reading *reading) {
    size_t count;
    float *points = to_floats(get(reading->shape, "points"), &count);
    take_vertices(reading, GAIT_HULL, points, count / 3);
}

/* Godot's faces run clockwise, and Gait's anticlockwise. */
static void read_mesh(Reading *reading) {
    size_t count;
    float *corners = to_floats(call(reading->shape, "get_faces"), &count);
    take_vertices(reading, GAIT_MESH, corners, count / 3);
    uint32_t *indices = temporary_memory(count / 3 * sizeof *indices);
    for (uint32_t i = 0; i < count / 3; i++) indices[i] = i - i % 3 + 2 - i % 3;
    reading->def->indices = indices;
    reading->def->triangle_count = count / 9;
}

/* For cells that are not square. */
static void height_map_as_mesh(Reading *reading, const float *heights, size_t width, size_t depth) {
    float(*vertices)[3] = temporary_memory(width * depth * sizeof *vertices);
    uint32_t *indices = temporary_memory(6 * width * depth * sizeof *indices), *next = indices;
    for (uint32_t i = 0; i < width * depth; i++) {
        size_t x = i % width, z = i / width;
        vertices[i][0] = (float)x - (float)(width - 1) / 2;
        vertices[i][1] = isfinite(heights[i]) ? heights[i] : 0;
        vertices[i][2] = (float)z - (float)(depth - 1) / 2;
        if (x + 1 == width || z + 1 == depth) continue;
        uint32_t below = i + (uint32_t)width;
        uint32_t halves[2][3] = {{i, below, i + 1}, {i + 1, below, below + 1}};
        for (int half = 0; half < 2; half++) {
            const uint32_t *corners = halves[half];
            if (!isfinite(heights[corners[0]] + heights[corners[1]] + heights[corners[2]]))
                continue;
            for (int corner = 0; corner < 3; corner++) *next++ = corners[corner];
        }
    }
    take_vertices(reading, GAIT_MESH, *vertices, width * depth);
    reading->def->indices = indices;
    reading->def->triangle_count = (size_t)(next - indices) / 3;
}

/* Godot splits each cell along the other diagonal, so the field is laid a quarter turn round. */
static void read_height_map(Reading *reading) {
    size_t count, width = (size_t)to_int(get(reading->shape, "map_width"));
    const float *given = to_floats(get(reading->shape, "map_data"), &count);
    size_t depth = count / width;
    GaitVec3 scale = reading->scale;
    if (reading->stretch.rows[0][0] < 0 || !is_scaled_by(reading, scale.x, scale.y, scale.x)) {
        height_map_as_mesh(reading, given, width, depth);
        return;
    }
    float *heights = temporary_memory(count * sizeof *heights);
    bool *holes = temporary_memory(count * sizeof *holes);
    for (size_t i = 0; i < count; i++) {
        float height = given[(depth - 1 - i % depth) * width + i / depth];
        holes[i] = !isfinite(height);
        heights[i] = holes[i] ? 0 : (float)(height * scale.y);
    }
    reading->def->shape = GAIT_HEIGHTFIELD;
    reading->def->grid = (GaitHeights){heights, holes, depth, width, scale.x};
    GaitVec3 corner = {-(double)(width - 1) / 2, 0, (double)(depth - 1) / 2};
    reading->offset =
        transform_of(vec_scaled(corner, scale.x), (GaitQuat){0, M_SQRT1_2, 0, M_SQRT1_2});
}

static void read_boundary(Reading *reading) {
    Var plane = call(get(reading->shape, "plane"), "normalized");
    Var upright = make(QUATERNION, v_vec((GaitVec3){0, 1, 0}), get(plane, "normal"));
    Transform surface = transform_times(
        reading->stretch, transform_of(to_vec(call(plane, "get_center")), to_quat(upright)));
    GaitVec3 normal = vec_cross(transform_axis(surface, 2), transform_axis(surface, 0));
    if (vec_dot(normal, transform_axis(surface, 1)) < 0) normal = vec_scaled(normal, -1);
    normal = vec_scaled(normal, 1 / vec_length(normal));
    reading->def->shape = GAIT_BOX;
    reading->def->size = (GaitVec3){BOUNDARY_WIDTH, BOUNDARY_DEPTH, BOUNDARY_WIDTH};
    reading->offset =
        transform_of(vec_minus(transform_origin(surface), vec_scaled(normal, BOUNDARY_DEPTH / 2)),
                     to_quat(make(QUATERNION, v_vec((GaitVec3){0, 1, 0}), v_vec(normal))));
}

static const struct {
    const char *class_name;
    void (*read)(Reading *reading);
} READERS[] = {
    {"BoxShape3D", read_box},
    {"ConcavePolygonShape3D", read_mesh},
    {"ConvexPolygonShape3D", read_hull},
    {"SphereShape3D", read_sphere},
    {"CapsuleShape3D", read_capsule},
    {"CylinderShape3D", read_cylinder},
    {"HeightMapShape3D", read_height_map},
    {"WorldBoundaryShape3D", read_boundary},
};

const char *shape_describe(Var shape, Transform *place, GaitBodyDef *def) {
    Reading reading = {shape, def, transform_stretch(*place), .offset = IDENTITY};
    reading.scale = (GaitVec3){vec_length(transform_axis(reading.stretch, 0)),
                               vec_length(transform_axis(reading.stretch, 1)),
                               vec_length(transform_axis(reading.stretch, 2))};
    if (!(reading.scale.x * reading.scale.y * reading.scale.z > 0))
        return "it is scaled to nothing";
    for (size_t i = 0; i < COUNT_OF(READERS); i++) {
        if (!is_class(shape, READERS[i].class_name)) continue;
        READERS[i].read(&reading);
        *place = transform_times(transform_rigid(*place), reading.offset);
        return NULL;
    }
    return "Gait has no such shape";
}

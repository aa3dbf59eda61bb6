#include "navigation/tile/geometry.h"

#include "collision/query.h"
#include "collision/region.h"
#include "math/exact.h"

#include <xxhash.h>

/* Round a sphere, capsule or cylinder. Both are multiples of four. */
enum { MIN_SEGMENTS = 12, MAX_SEGMENTS = 512 };

/* In cells: how far such a body's triangles may be inside it. */
#define ROUND_ERROR 0.15

bool body_is_at_rest(const Body *body) {
    if (body_is_dynamic(body)) return body->sleeping && body->mass >= MIN_OBSTACLE_MASS;
    return !body->moving || (vec3_is_zero(body->velocity) && vec3_is_zero(body->angular_velocity) &&
                             poses_equal(&body->pose, &body->settled));
}

uint64_t body_geometry_hash(const Body *body) {
    const Point *at = &body->pose.position;
    const versors *turn = &body->pose.rotation;
    const vec3s *half = &body->half_size;
    double numbers[] = {at->x,       at->y,       at->z,         turn->x,
                        turn->y,     turn->z,     turn->w,       half->x,
                        half->y,     half->z,     body->radius,  body->height,
                        body->shape, body->layer, body->trigger, body->one_way};
    return XXH3_64bits_withSeed(numbers, sizeof numbers, body->mesh ? mesh_hash(body->mesh) : 0);
}

typedef struct BodySearch {
    TileGeometry *geometry;
    const NavProfile *profile;
} BodySearch;

static void consider_body(const Body *body, void *context) {
    const BodySearch *search = context;
    TileGeometry *geometry = search->geometry;
    uint32_t layers =
        body->trigger ? search->profile->costed_layers : search->profile->solid_layers;
    if (!(body->layer & layers) || !body_is_at_rest(body)) return;
    geometry->failed |= !array_push(&geometry->bodies, body);
    geometry->hash += body_geometry_hash(body);
}

void geometry_gather_bodies(TileGeometry *geometry, const Space *space, const NavProfile *profile,
                            Bounds bounds) {
    geometry->bounds = bounds;
    geometry->bodies.count = 0;
    geometry->hash = 0;
    geometry->failed = false;
    space_visit_bodies(space, bounds, consider_body, &(BodySearch){geometry, profile});
}

/* One body, while its triangles are being added. */
typedef struct Tessellation {
    TileGeometry *geometry;
    const Space *space;
    const Body *body;
    BodyPlacement placement; /* in the coordinates of a TileTriangle */
    double side;             /* of the column, in metres */
    TileTriangle pattern;
} Tessellation;

static Point place(const Tessellation *body, Point local) {
    return point_sum(body->placement.position, placement_turn(&body->placement, local));
}

static bool is_beside(double a, double b, double c, double side) {
    return (a < 0 && b < 0 && c < 0) || (a > side && b > side && c > side);
}

static void add_triangle(Tessellation *body, Point a, Point b, Point c) {
    if (is_beside(a.x, b.x, c.x, body->side) || is_beside(a.z, b.z, c.z, body->side)) return;
    TileTriangle triangle = body->pattern;
    triangle.corners[0] = a, triangle.corners[1] = b, triangle.corners[2] = c;
    uint64_t seed = (uint64_t)triangle.layer << 8 | triangle.kind << 1 | triangle.ends_piece;
    body->geometry->hash += XXH3_64bits_withSeed(triangle.corners, sizeof triangle.corners, seed);
    body->geometry->failed |= !array_push(&body->geometry->triangles, triangle);
}

static void add_quad(Tessellation *body, Point a, Point b, Point c, Point d) {
    add_triangle(body, a, b, c);
    add_triangle(body, a, c, d);
}

static void add_box(Tessellation *body) {
    static const int faces[6][4] = {{0, 2, 6, 4}, {1, 3, 7, 5}, {0, 1, 5, 4},
                                    {2, 3, 7, 6}, {0, 1, 3, 2}, {4, 5, 7, 6}};
    vec3s half = body->body->half_size;
    Point corners[8];
    for (int i = 0; i < 8; i++)
        corners[i] = place(body, (Point){i & 1 ? half.x : -half.x, i & 2 ? half.y : -half.y,
                                         i & 4 ? half.z : -half.z});
    for (int i = 0; i < 6; i++)
        add_quad(body, corners[faces[i][0]], corners[faces[i][1]], corners[faces[i][2]],
                 corners[faces[i][3]]);
}

/* A circle round the body's axis. */
typedef struct Ring {
    double radius, y;
} Ring;

typedef struct Lathe {
    int segments;
    SinCos turns[MAX_SEGMENTS + 1];
} Lathe;

static void add_band(Tessellation *body, const Lathe *lathe, Ring from, Ring to) {
    Point last_from = {0}, last_to = {0};
    for (int i = 0; i <= lathe->segments; i++) {
        SinCos turn = lathe->turns[i];
        Point on_from =
            place(body, (Point){from.radius * turn.cos, from.y, from.radius * turn.sin});
        Point on_to = place(body, (Point){to.radius * turn.cos, to.y, to.radius * turn.sin});
        if (i) add_quad(body, last_from, on_from, on_to, last_to);
        last_from = on_from, last_to = on_to;
    }
}

static void add_round(Tessellation *body, double cell) {
    double radius = body->body->radius, top = body->body->height / 2;
    BodyShape shape = body->body->shape;
    double wanted = PI * sqrt(radius / (2 * ROUND_ERROR * cell));
    Lathe lathe = {0};
    lathe.segments = 4 * (int)ceil(fmin(fmax(wanted, MIN_SEGMENTS), MAX_SEGMENTS) / 4);
    for (int i = 0; i <= lathe.segments; i++)
        lathe.turns[i] = sincos_degrees(360.0 * i / lathe.segments);

    /* Of the straight part. */
    double half = shape == BODY_SPHERE ? 0 : shape == BODY_CAPSULE ? top - radius : top;
    double bulge = shape == BODY_CYLINDER ? 0 : radius;
    int quarter = lathe.segments / 4, stride = shape == BODY_CYLINDER ? quarter : 1;
    add_band(body, &lathe, (Ring){radius, -half}, (Ring){radius, half});
    for (int i = 0; i < quarter; i += stride) {
        SinCos from = lathe.turns[i], to = lathe.turns[i + stride];
        for (int sign = -1; sign <= 1; sign += 2)
            add_band(body, &lathe, (Ring){radius * from.cos, sign * (half + bulge * from.sin)},
                     (Ring){radius * to.cos, sign * (half + bulge * to.sin)});
    }
}

static void add_mesh_triangle(const vec3s corners[3], uint32_t triangle, void *context) {
    Tessellation *body = context;
    if (body->pattern.kind == PIECE_ONE_WAY && body->body->shape == BODY_MESH &&
        space_is_underside(body->space, body->body->id, triangle,
                           placement_local_direction(&body->placement, vec3_of(0, 1, 0))))
        return;
    add_triangle(body, place(body, point_from_vec3(corners[0])),
                 place(body, point_from_vec3(corners[1])),
                 place(body, point_from_vec3(corners[2])));
}

static void add_mesh(Tessellation *body) {
    /* The box, in the mesh's coordinates, round the part of the column that is level with it. */
    const Bounds *bounds = space_body_bounds(body->body);
    vec3s low = glms_vec3_fill(INFINITY), high = glms_vec3_fill(-INFINITY);
    double margin = body->side / TILE_CELLS; /* for rounding to floats */
    for (int i = 0; i < 8; i++) {
        Point corner = {i & 1 ? body->side + margin : -margin,
                        i & 2 ? bounds->high[1] + margin : bounds->low[1] - margin,
                        i & 4 ? body->side + margin : -margin};
        vec3s local = vec3_from_point(placement_to_local(&body->placement, corner));
        low = glms_vec3_minv(low, local), high = glms_vec3_maxv(high, local);
    }
    mesh_visit_triangles(body->body->mesh, low, high, add_mesh_triangle, body);
}

static PieceKind kind_of(const Body *body) {
    return body->trigger ? PIECE_TRIGGER : body->one_way ? PIECE_ONE_WAY : PIECE_SOLID;
}

void geometry_gather_triangles(TileGeometry *geometry, const Space *space, const CellGrid *grid) {
    geometry->triangles.count = 0;
    geometry->hash = 0;
    for (size_t i = 0; i < geometry->bodies.count; i++) {
        const Body *body = geometry->bodies.items[i];
        Tessellation tessellation = {geometry,
                                     space,
                                     body,
                                     placement_of(&body->pose),
                                     grid->side * grid->cell,
                                     {.layer = body->layer & grid->profile.costed_layers,
                                      .kind = kind_of(body),
                                      .ends_piece = !shape_is_convex(body->shape)}};
        tessellation.placement.position.x -= geometry->bounds.low[0];
        tessellation.placement.position.z -= geometry->bounds.low[2];
        if (shape_has_mesh(body->shape))
            add_mesh(&tessellation);
        else if (body->shape == BODY_BOX)
            add_box(&tessellation);
        else
            add_round(&tessellation, grid->cell);
        if (geometry->triangles.count)
            geometry->triangles.items[geometry->triangles.count - 1].ends_piece = true;
    }
}

void geometry_free(TileGeometry *geometry) {
    memory_free(geometry->bodies.items);
    memory_free(geometry->triangles.items);
}

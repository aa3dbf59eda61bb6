/* A walled yard full of the things that trouble a character controller. */
#include "collision/mesh/heightfield.h"
#include "collision/mesh/hull.h"
#include "math/rotation.h"
#include "random_space.h"
#include "trial.h"

#include <stdlib.h>

#define CELLS 12
#define WALL_HEIGHT 7.0f

static const vec3s up = {{0, 1, 0}};

static void add_triangle(Corners *corners, vec3s a, vec3s b, vec3s c) {
    if (!array_push(corners, a) || !array_push(corners, b) || !array_push(corners, c)) abort();
}

static void add_quad(Corners *corners, vec3s a, vec3s b, vec3s c, vec3s d) {
    add_triangle(corners, a, b, c);
    add_triangle(corners, a, c, d);
}

/* A body, and its triangles if it is a mesh. */
typedef struct Part {
    Body body;
    Corners corners;
} Part;

static Part mesh_part(Corners corners) {
    Part part = {body_default(), corners};
    part.body.shape = BODY_MESH;
    part.body.mesh = mesh_of_corners(corners.items, corners.count / 3);
    return part;
}

/* Takes over a part that is in the yard's own coordinates. */
static void add_to_yard(Trial *trial, Part part) {
    Body *body = &part.body;
    body->id = (BodyId)++trial->body_count;
    body->pose.position = oracle_to_world(&trial->place, body->pose.position);
    body->pose.rotation = glms_quat_mul(trial->place.rotation, body->pose.rotation);
    replay_normalize(body->pose.rotation.raw, 4);
    body->settled = body->pose;
    if (space_add(trial->space, body) != GAIT_OK) abort();
    trial->surfaces[body->id - 1] = surface_of(space_find(trial->space, body->id));
    replay_body(trial, body, &part.corners);
    mesh_release(body->mesh);
    free(part.corners.items);
}

/* Flat, rolling or jagged, and closed all round by walls and a lid of no thickness. */
static Part enclosure(Rng *rng) {
    const float roughness[] = {0, 0, 0.1f, 0.4f, 1.2f}, w = YARD_HALF_WIDTH;
    float rough = roughness[rng_below(rng, COUNT_OF(roughness))];
    vec3s grid[CELLS + 1][CELLS + 1];
    for (int x = 0; x <= CELLS; x++)
        for (int z = 0; z <= CELLS; z++)
            grid[x][z] = vec3_of(w * (2.0f * x / CELLS - 1), rng_between(rng, -rough, 0),
                                 w * (2.0f * z / CELLS - 1));
    Corners corners = {0};
    for (int x = 0; x < CELLS; x++)
        for (int z = 0; z < CELLS; z++)
            add_quad(&corners, grid[x][z], grid[x][z + 1], grid[x + 1][z + 1], grid[x + 1][z]);
    const vec3s top[4] = {{{-w, WALL_HEIGHT, -w}},
                          {{w, WALL_HEIGHT, -w}},
                          {{w, WALL_HEIGHT, w}},
                          {{-w, WALL_HEIGHT, w}}};
    add_quad(&corners, top[0], top[1], top[2], top[3]);
    for (int i = 0; i < 4; i++) {
        vec3s from = top[i], to = top[(i + 1) % 4];
        add_quad(&corners, from, vec3_of(from.x, -2, from.z), vec3_of(to.x, -2, to.z), to);
    }
    return mesh_part(corners);
}

static Body box(Rng *rng, vec3s min_half, vec3s max_half) {
    Body body = body_default();
    body.half_size = rng_in_box(rng, min_half, max_half);
    return body;
}

static Part block(Rng *rng) {
    Body body = box(rng, vec3_of(0.1f, 0.02f, 0.1f), vec3_of(1.2f, 0.7f, 1.2f));
    body.pose.position.y = rng_chance(rng, 0.15f) ? rng_between(rng, 1, 2.6f) : 0;
    return (Part){.body = body};
}

static Part tumbled_box(Rng *rng) {
    Body body = box(rng, glms_vec3_broadcast(0.005f), glms_vec3_broadcast(1));
    body.pose.position.y = rng_between(rng, -0.3f, 1.5f);
    body.pose.rotation = rng_rotation(rng);
    return (Part){.body = body};
}

static Part ramp(Rng *rng) {
    Body body = box(rng, vec3_of(0.4f, 0.01f, 1), vec3_of(1.5f, 0.2f, 3));
    body.pose.rotation = rotation_about(vec3_of(1, 0, 0), rng_between(rng, 5, 80));
    return (Part){.body = body};
}

static Part ball(Rng *rng) {
    Body body = body_default();
    body.shape = BODY_SPHERE;
    body.radius = rng_between(rng, 0.05f, 1.5f);
    body.pose.position.y = body.radius * rng_between(rng, -0.9f, 1);
    return (Part){.body = body};
}

static Part slivers(Rng *rng) {
    Corners corners = {0};
    for (int i = 0; i < 5; i++) {
        vec3s a = rng_in_cube(rng, 1.5f), b = rng_in_cube(rng, 1.5f);
        float width = ldexpf(1, -(int)rng_below(rng, 20));
        vec3s between = glms_vec3_lerp(a, b, rng_between(rng, 0, 1));
        add_triangle(&corners, a, b, glms_vec3_add(between, rng_in_cube(rng, width)));
    }
    return mesh_part(corners);
}

static Part stairs(Rng *rng) {
    float rise = rng_between(rng, 0.08f, 0.4f), run = rng_between(rng, 0.15f, 0.5f);
    float lean = rng_chance(rng, 0.3f) ? rng_between(rng, -0.05f, 0.1f) : 0;
    Corners corners = {0};
    for (int i = 0; i < 6; i++) {
        float x = run * i, y = rise * i, top = y + rise;
        add_quad(&corners, vec3_of(x, y, -1), vec3_of(x, y, 1), vec3_of(x + lean, top, 1),
                 vec3_of(x + lean, top, -1));
        add_quad(&corners, vec3_of(x + lean, top, -1), vec3_of(x + lean, top, 1),
                 vec3_of(x + run, top, 1), vec3_of(x + run, top, -1));
    }
    return mesh_part(corners);
}

/* Upright, lying, or at any angle. */
static Part round_part(Rng *rng, BodyShape shape) {
    Body body = body_default();
    body.shape = shape;
    body.radius = rng_between(rng, 0.03f, 1);
    body.height = rng_between(rng, 0.02f, 2) + (shape == BODY_CAPSULE ? 2 * body.radius : 0);
    body.pose.position.y = rng_between(rng, -0.5f, 1);
    if (rng_chance(rng, 0.3f))
        body.pose.rotation = rotation_about(vec3_of(1, 0, 0), 90);
    else if (rng_chance(rng, 0.5f))
        body.pose.rotation = rng_rotation(rng);
    return (Part){.body = body};
}

static Part capsule(Rng *rng) { return round_part(rng, BODY_CAPSULE); }
static Part cylinder(Rng *rng) { return round_part(rng, BODY_CYLINDER); }

/* A rock, a slab or a spike. */
static Part hull(Rng *rng) {
    Body body = body_default();
    body.shape = BODY_HULL;
    vec3s half = rng_in_box(rng, glms_vec3_broadcast(0.05f), glms_vec3_broadcast(1.5f));
    vec3s points[40];
    size_t count = 5 + rng_below(rng, COUNT_OF(points) - 4);
    for (size_t i = 0; i < count; i++) points[i] = rng_in_box(rng, glms_vec3_negate(half), half);
    if (hull_create(points, count, &body.mesh, NULL) != GAIT_OK) abort();
    body.pose.position.y = rng_between(rng, -0.5f, 1);
    return (Part){.body = body};
}

/* Flat to jagged, and with holes in half of them. The first cell is always whole. */
static Part heightfield(Rng *rng) {
    enum { MAX_SIDE = 10 };
    const float roughness[] = {0, 0.05f, 0.3f, 1};
    float heights[MAX_SIDE * MAX_SIDE], rough = roughness[rng_below(rng, COUNT_OF(roughness))];
    bool holes[MAX_SIDE * MAX_SIDE];
    float hole_share = rng_chance(rng, 0.5f) ? 0.08f : 0;
    HeightfieldDef def = {heights, holes, .columns = 2 + rng_below(rng, MAX_SIDE - 1)};
    def.count = def.columns * (2 + rng_below(rng, MAX_SIDE - 1));
    def.spacing = rng_between(rng, 0.15f, 0.9f);
    for (size_t i = 0; i < def.count; i++) {
        heights[i] = rng_between(rng, -rough, 0);
        holes[i] = rng_chance(rng, hole_share) && (i % def.columns > 1 || i / def.columns > 1);
    }
    Body body = body_default();
    body.shape = BODY_HEIGHTFIELD;
    if (heightfield_create(&def, &body.mesh, NULL) != GAIT_OK) abort();
    body.pose.position.y = rng_between(rng, 0, 1);
    if (rng_chance(rng, 0.2f))
        body.pose.rotation = rotation_about(vec3_of(1, 0, 0), rng_between(rng, -60, 60));
    return (Part){.body = body};
}

/* Level or sloping, at the height of a step or of a jump. */
static Part plank(Rng *rng) {
    Body body = box(rng, vec3_of(0.5f, 0.005f, 0.5f), vec3_of(2.5f, 0.15f, 2.5f));
    body.pose.position.y = rng_between(rng, 0, 2.5f);
    if (rng_chance(rng, 0.4f))
        body.pose.rotation = rotation_about(vec3_of(1, 0, 0), rng_between(rng, 0, 45));
    return (Part){.body = body};
}

/* Floors above each other in one mesh, some of them very close. */
static Part storeys(Rng *rng) {
    Corners corners = {0};
    float y = 0;
    for (int i = 0; i < 4; i++) {
        float w = rng_between(rng, 0.7f, 2.5f);
        y += rng_between(rng, 0.01f, rng_chance(rng, 0.5f) ? 0.3f : 1);
        add_quad(&corners, vec3_of(-w, y, -w), vec3_of(-w, y, w), vec3_of(w, y, w),
                 vec3_of(w, y, -w));
    }
    return mesh_part(corners);
}

static Part random_part(Trial *trial) {
    typedef Part Maker(Rng *);
    static Maker *const basic[] = {block, block, tumbled_box, tumbled_box,
                                   ramp,  ball,  slivers,     stairs};
    static Maker *const shapes[] = {capsule, cylinder, hull, heightfield};
    static Maker *const platforms[] = {plank, plank, storeys};
    Rng *rng = &trial->rng;
    bool one_way = trial->features & FEATURE_ONE_WAY && rng_chance(rng, 0.5f);
    Maker *make = basic[rng_below(rng, COUNT_OF(basic))];
    if (trial->features & FEATURE_SHAPES && rng_chance(rng, 0.5f))
        make = shapes[rng_below(rng, COUNT_OF(shapes))];
    if (one_way && rng_chance(rng, 0.5f)) make = platforms[rng_below(rng, COUNT_OF(platforms))];
    Part part = make(rng);
    part.body.one_way = one_way;
    return part;
}

/* In two yards of five every moving body waits, in two they all crush, and one has both kinds. */
static bool crushes(uint64_t seed, size_t index) {
    return seed % 5 == 4 ? index % 2 == 0 : seed % 5 >= 2;
}

void yard_build(Trial *trial) {
    Rng *rng = &trial->rng;
    add_to_yard(trial, enclosure(rng));
    size_t moving_count = rng_chance(rng, 0.3f) ? 1 + rng_below(rng, 5) : 0;
    bool has_lifts = trial->features & FEATURE_ONE_WAY && rng_chance(rng, 0.4f);
    for (size_t left = 5 + rng_below(rng, 35); left > 0; left--) {
        Part part = random_part(trial);
        Pose *pose = &part.body.pose;
        pose->position.x = rng_between(rng, -YARD_HALF_WIDTH, YARD_HALF_WIDTH);
        pose->position.z = rng_between(rng, -YARD_HALF_WIDTH, YARD_HALF_WIDTH);
        if (rng_chance(rng, 0.7f))
            pose->rotation =
                glms_quat_mul(rotation_about(up, rng_between(rng, 0, 360)), pose->rotation);
        part.body.moving =
            left <= moving_count || (has_lifts && part.body.one_way && rng_chance(rng, 0.4f));
        part.body.crushes = part.body.moving && crushes(rng->seed, left);
        trial->has_crushers |= kind_of(&part.body) == CRUSHING;
        trial->has_moving_solids |= (kind_of(&part.body) & MOVING) != 0;
        add_to_yard(trial, part);
    }
}

/* By up to a third either way, and never so as to fill the yard. */
static float resized(Rng *rng, float size) {
    return glm_clamp(size * rng_between(rng, 0.7f, 1.3f), 0.005f, glm_max(size, 1.5f));
}

void yard_resize(Trial *trial, size_t index) {
    Rng *rng = &trial->rng;
    Surface *surface = &trial->surfaces[index];
    Body body = *surface->body;
    if (shape_has_mesh(body.shape)) return;
    if (body.shape == BODY_BOX) {
        for (int i = 0; i < 3; i++) body.half_size.raw[i] = resized(rng, body.half_size.raw[i]);
    } else {
        body.radius = resized(rng, body.radius);
        if (body.shape != BODY_SPHERE) body.height = resized(rng, body.height);
        if (body.shape == BODY_CAPSULE) body.height = glm_max(body.height, 2 * body.radius);
    }
    if (crowd_update_body(&trial->crowd, &body) != GAIT_OK) abort();
    surface_free(surface);
    *surface = surface_of(space_find(trial->space, body.id));
    trial->verdict.resizes++;
    replay_resize(trial, &body);
}

/* Moves bodies by their velocities, and takes those moves back where a body has to wait. */
#include "collision/space.h"
#include "collision/tree/store.h"
#include "math/exact.h"
#include "math/rotation.h"

/* In metres. A body that is held back to less than this does not move at all. */
#define MIN_ADVANCE 0.005f

/* Parts of one assembly are no further apart than this, in metres. */
#define PART_SEPARATION 0.05

/* How much, as a fraction, the velocities of such parts may differ where a script has worked them
 * out for each one alone. */
#define PART_VELOCITY_ERROR 0.01f

/* In degrees a second: any less is no turn. */
#define MIN_TURN_RATE 1e-9f

static double advanced(double coordinate, float speed, double dt) {
    return fmax(-GAIT_MAX_COORDINATE, fmin(GAIT_MAX_COORDINATE, coordinate + speed * dt));
}

static void advance_by_fraction(Space *space, Entry *entry, float fraction) {
    Body *body = &entry->body;
    double dt = space->advance_dt * fraction;
    Point at = entry->start_pose.position;
    entry->fraction = fraction;
    body->pose.position =
        (Point){advanced(at.x, body->velocity.x, dt), advanced(at.y, body->velocity.y, dt),
                advanced(at.z, body->velocity.z, dt)};
    body->pose.rotation = entry->start_pose.rotation;
    float rate = glms_vec3_norm(body->angular_velocity);
    if (rate > MIN_TURN_RATE && fraction > 0) {
        versors turn = rotation_about(glms_vec3_divs(body->angular_velocity, rate), rate * dt);
        body->pose.rotation = glms_quat_normalize(glms_quat_mul(turn, body->pose.rotation));
    }
    space_place(space, entry, entry->group);
}

static bool may_wait(const Entry *entry) {
    return entry->fraction > 0 && !entry->body.crushes && !entry->body.one_way;
}

static void advance(Space *space, Entry *entry) {
    const Body *body = &entry->body;
    entry->in_step = true;
    if (body_is_dynamic(body)) {
        entry->fraction = poses_equal(&body->pose, &body->settled) ? 0 : 1;
    } else if (body->moving &&
               !(vec3_is_zero(body->velocity) && vec3_is_zero(body->angular_velocity))) {
        entry->start_pose = body->pose;
        advance_by_fraction(space, entry, 1);
    }
    space->any_may_wait |= may_wait(entry) && !body->trigger;
}

void space_advance(Space *space, double dt) {
    space->motion_count++;
    space->advance_dt = dt;
    for (size_t i = 0; i < space->active.count; i++) advance(space, space->active.items[i]);
}

/* Sends each unsettled body that is no part of the step back to where characters last met it. */
static void park_others(Space *space) {
    for (size_t i = 0; i < space->active.count && space->any_unsettled; i++) {
        Entry *entry = space->active.items[i];
        if (entry->in_step || poses_equal(&entry->body.pose, &entry->body.settled)) continue;
        entry->parked = true;
        entry->start_pose = entry->body.pose;
        entry->body.pose = entry->body.settled;
        space_place(space, entry, entry->group);
    }
}

static void unpark(Space *space) {
    bool any = false;
    for (size_t i = 0; i < space->active.count && space->any_unsettled; i++) {
        Entry *entry = space->active.items[i];
        if (!entry->parked) continue;
        entry->parked = false;
        entry->body.pose = entry->start_pose;
        space_place(space, entry, entry->group);
        any = true;
    }
    space->any_unsettled = any;
}

void space_advance_only(Space *space, const BodyId *ids, size_t count, double dt) {
    space->motion_count++;
    space->advance_dt = dt;
    for (size_t i = 0; i < count; i++) {
        Entry *entry = space_entry(space, ids[i]);
        if (entry && entry->active_place) advance(space, entry);
    }
    park_others(space);
}

static void settle(Space *space, Entry *entry) {
    entry->body.settled = entry->body.pose;
    entry->fraction = 0;
    entry->in_step = false;
    Group group = body_group(&entry->body);
    /* Short of memory it stays among the moving bodies, which is only slower. */
    space_place(space, entry, body_tree_reserve(&space->trees[group]) ? group : entry->group);
    if (!body_is_awake(&entry->body)) space_revise(space, entry);
}

void space_settle(Space *space) {
    space->motion_count++;
    /* Backwards, as a body that comes to rest leaves the list. */
    for (size_t i = space->active.count; i-- > 0;) settle(space, space->active.items[i]);
    space->any_may_wait = space->any_unsettled = false;
}

void space_settle_only(Space *space, const BodyId *ids, size_t count) {
    space->motion_count++;
    for (size_t i = 0; i < count; i++) {
        Entry *entry = space_entry(space, ids[i]);
        if (entry && entry->in_step) settle(space, entry);
    }
    unpark(space);
    space->any_may_wait = false;
}

bool space_any_may_wait(const Space *space) { return space->any_may_wait; }

bool space_may_wait(const Space *space, BodyId id) {
    const Entry *entry = space_entry(space, id);
    return entry && may_wait(entry);
}

static bool move_as_one(const Entry *a, const Entry *b) {
    if (!vec3_equal(a->body.angular_velocity, b->body.angular_velocity)) return false;
    vec3s spin = glms_vec3_scale(a->body.angular_velocity, (float)RADIANS_PER_DEGREE);
    vec3s orbit =
        glms_vec3_cross(spin, point_offset(a->start_pose.position, b->start_pose.position));
    float speeds = glms_vec3_norm(a->body.velocity) + glms_vec3_norm(b->body.velocity);
    return glms_vec3_distance(glms_vec3_sub(b->body.velocity, a->body.velocity), orbit) <=
           PART_VELOCITY_ERROR * speeds;
}

/* Links on, after `last`, the bodies of a tree that touch a part and move as one with it. Gives the
 * new last. */
static Entry *link_neighbours(const BodyTree *tree, const Entry *part, Entry *last) {
    Bounds around = bounds_grown(part->bounds, PART_SEPARATION);
    BodyWalk walk;
    body_walk_start(&walk, tree);
    for (Entry *other; (other = body_walk_bounds(&walk, &around));) {
        if (other->held || !may_wait(other) || body_is_dynamic(&other->body) ||
            other->fraction != part->fraction || !bounds_touch(&other->bounds, &around) ||
            !move_as_one(part, other))
            continue;
        other->held = true;
        last = last->next_part = other;
    }
    return last;
}

/* No less than the furthest that a point of its surface has moved. */
static float advance_length(const Space *space, const Entry *entry) {
    const Body *body = &entry->body;
    float radius = entry_radius(entry);
    float spin = glms_vec3_norm(body->angular_velocity) * (float)RADIANS_PER_DEGREE;
    return (glms_vec3_norm(body->velocity) + spin * radius) * (float)space->advance_dt *
           entry->fraction;
}

static void link_assembly(const Space *space, Entry *first) {
    Entry *last = first;
    first->held = true;
    if (body_is_dynamic(&first->body)) return;
    for (const Entry *part = first; part; part = part->next_part) {
        last = link_neighbours(&space->trees[GROUP_MOVING], part, last);
        last = link_neighbours(&space->trees[GROUP_TRIGGERS], part, last);
    }
}

static void hold_assembly(Space *space, Entry *first) {
    float length = 0;
    for (const Entry *part = first; part; part = part->next_part)
        length = glm_max(length, advance_length(space, part));
    float fraction = length / 2 < MIN_ADVANCE ? 0 : first->fraction / 2;
    for (Entry *part = first, *next; part; part = next) {
        next = part->next_part;
        part->next_part = NULL;
        part->held = false;
        advance_by_fraction(space, part, fraction);
    }
}

static void hold_dynamic(Space *space, Entry *entry) {
    Body *body = &entry->body;
    float radius = entry_radius(entry);
    float length = glms_vec3_norm(point_offset(body->settled.position, body->pose.position)) +
                   radius * angle_bound(body->settled.rotation, body->pose.rotation);
    float kept = length / 2 < MIN_ADVANCE ? 0 : 0.5f;
    body->pose = pose_blend(&body->settled, &body->pose, kept);
    entry->fraction *= kept;
    entry->held = false;
    space_place(space, entry, entry->group);
}

void space_hold_back(Space *space, const BodyId *ids, size_t count) {
    /* All are linked before any moves, so that the order of the ids does not matter. */
    Entry *assemblies = NULL;
    for (size_t i = 0; i < count; i++) {
        Entry *entry = space_entry(space, ids[i]);
        if (entry->held) continue;
        link_assembly(space, entry);
        entry->next_assembly = assemblies;
        assemblies = entry;
    }
    for (; assemblies; assemblies = assemblies->next_assembly)
        (body_is_dynamic(&assemblies->body) ? hold_dynamic : hold_assembly)(space, assemblies);
}

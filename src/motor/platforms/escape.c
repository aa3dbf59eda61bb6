#include "motor/platforms/escape.h"

#include "motor/move/probe.h"
#include "motor/move/room.h"
#include "motor/platforms/crush.h"
#include "motor/platforms/enclosure.h"

/* In metres. */
#define MAX_ESCAPE 1e4f

/* What is asked of a way out, besides room at its end. */
typedef struct Escape {
    bool within_sight;     /* it passes no surface that was there before, and ends over ground */
    const Body *enclosing; /* it leaves this mesh */
    const Body *crossing;  /* it does not end inside this one */
} Escape;

/* `way` is an index into escape_directions. */
static bool escapes_at(Mover *mover, const Escape *escape, int way, float distance, vec3s *at) {
    vec3s direction = mover_local(mover, rotate(mover->motor->frame, escape_directions[way]));
    *at = glms_vec3_scale(direction, distance);
    if (!make_room(mover, at, mover_max_stride(mover))) return false;
    const Body *crossing = escape->crossing;
    if (escape->enclosing && !enclosure_is_left(mover, escape->enclosing, way, *at)) return false;
    if (crossing && mesh_lies_between(mover, crossing, *at) &&
        mesh_surrounds(mover, crossing, &crossing->pose, *at))
        return false;
    return !escape->within_sight || enclosure_keeps_ground(mover, *at);
}

/* The nearest free place along a way, between a distance that is not free and one that may be. */
static bool search_way(Mover *mover, const Escape *escape, int way, float low, float high,
                       vec3s *at) {
    if (high <= low || !escapes_at(mover, escape, way, high, at)) return false;
    while (high - low > mover_max_stride(mover)) {
        float middle = (low + high) / 2;
        vec3s closer;
        if (escapes_at(mover, escape, way, middle, &closer))
            high = middle, *at = closer;
        else
            low = middle;
    }
    return true;
}

/* Tries each way out at ever greater distances, and takes the nearest free place. */
static bool find_way_out(Mover *mover, const Escape *escape, vec3s *nearest) {
    const Motor *motor = mover->motor;
    float distance = 0, least = INFINITY;
    while (distance < MAX_ESCAPE && least == INFINITY) {
        float inside = distance;
        distance += glm_max(mover_max_stride(mover), distance / 4);
        for (int i = 0; i < (escape->within_sight ? MOTOR_SIGHT_LINES : ESCAPE_DIRECTIONS); i++) {
            vec3s at;
            float length = glms_vec3_norm(escape_directions[i]), furthest = distance;
            if (escape->within_sight)
                furthest =
                    glm_min(furthest, (motor->sight[i] - motor->derived.min_radius) / length);
            if (!search_way(mover, escape, i, inside, furthest, &at)) continue;
            float cost = glms_vec3_norm(at) / length;
            if (cost < least - TOUCH) least = cost, *nearest = at;
        }
    }
    return least < INFINITY;
}

/* Moves the motor out, if there is a way. */
static bool take_way_out(Mover *mover, Escape escape) {
    vec3s at;
    float skin = mover->skin;
    mover->movers = MOVERS_SOLID;
    mover->skin = SKIN;
    if (!find_way_out(mover, &escape, &at)) {
        mover->skin = skin;
        return false;
    }
    mover->motor->tight = false;
    motor_leave_ground(mover->motor);
    mover_advance(mover, at);
    return true;
}

/* The mesh that is deepest in the shape, or NULL. */
static const Body *deepest_mesh(Mover *mover) {
    const Body *deepest = NULL;
    float least = 0;
    mover_probe(mover, glms_vec3_zero(), 0);
    EACH_CONTACT(contact, mover->contacts) {
        const Body *body = space_find(mover->space, contact->body);
        if (body && body->mesh && contact->gap < least) least = contact->gap, deepest = body;
    }
    return deepest;
}

/* False if it finds nowhere to go. */
static bool free_from_geometry(Mover *mover) {
    Motor *motor = mover->motor;
    bool covered = motor->body_appeared && !motor->placed;
    const Body *enclosing = covered ? enclosure_find(mover) : NULL;
    if (enclosing && take_way_out(mover, (Escape){true, .enclosing = enclosing})) return true;
    /* Moving bodies push and crush instead, unless one of the two was put where the other is. */
    mover->movers = motor->placed || covered ? MOVERS_SOLID : MOVERS_ABSENT;
    vec3s at = glms_vec3_zero();
    if (has_room(mover, at, motor->placed ? SOLVER_TOLERANCE : RECOVERY_TOLERANCE)) return true;
    if (squeeze_in(mover, &at, 2 * motor->derived.min_radius)) {
        mover_advance(mover, at);
        return true;
    }
    if (covered && take_way_out(mover, (Escape){true, .crossing = deepest_mesh(mover)}))
        return true;
    if (take_way_out(mover, (Escape){0})) return true;
    motor_leave_ground(motor);
    return false;
}

void recover(Mover *mover, double dt) {
    Motor *motor = mover->motor;
    MotorCache *cache = &motor->cache;
    bool was_crushed = motor->crushed;
    mover->query.rewind = 1;
    motor->crushed = !free_from_geometry(mover);
    if (was_crushed && !motor->crushed) crush_ease_out(mover, dt);
    if (motor->body_appeared) enclosure_forget_sight(motor);
    cache->revision = space_revision(mover->space);
    cache->layers = motor->params.solid_layers;
    cache->ignored = motor->ignored_body;
    cache->resting = false;
    cache->floor = NULL;
    cache->clearing = (Clearing){0};
}

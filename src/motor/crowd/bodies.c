#include "motor/crowd/bodies.h"

#include "motor/crowd/sense.h"
#include "motor/depenetration/enclosure.h"

/* In metres: the ground under a character is near it, for all its skin and any slope. */
#define NEAR_MARGIN 0.1f

typedef struct Change {
    const Crowd *crowd;
    const Body *body;
} Change;

static void warn(const Proxy *proxy, void *context) {
    const Change *change = context;
    Motor *motor = crowd_find(change->crowd, proxy->id);
    if (!motor->params.use_collision || motor->placed || motor_penetrated(motor) ||
        !motor_meets(motor, change->body))
        return;
    if (body_bounds_distance(change->body, &change->body->settled, motor->position) <=
        motor->derived.extent + NEAR_MARGIN)
        enclosure_record(change->crowd->space, motor);
}

/* Before a body comes to be, or ceases to be, where it has settled. */
static void warn_those_near(Crowd *crowd, const Body *body) {
    if (body->trigger || !body->layer || fields_first_invalid(body_fields, body) ||
        (body->shape == BODY_MESH && !body->mesh))
        return;
    vec3s low, high;
    body_bounds(body, &low, &high);
    float reach = glms_vec3_norm(glms_vec3_maxv(glms_vec3_abs(low), glms_vec3_abs(high)));
    Extent around = extent_grown(extent_at(quad_fill(0)), quad_fill(reach + NEAR_MARGIN));
    crowd_visit(crowd, body->settled.position, around, glms_vec3_zero(), warn,
                &(Change){crowd, body});
}

GaitStatus crowd_add_body(Crowd *crowd, const Body *body) {
    warn_those_near(crowd, body);
    return space_add(crowd->space, body);
}

GaitStatus crowd_update_body(Crowd *crowd, const Body *body) {
    const Body *old = space_find(crowd->space, body->id);
    if (old && (!poses_equal(&old->settled, &body->settled) || old->layer != body->layer)) {
        warn_those_near(crowd, old);
        warn_those_near(crowd, body);
    }
    return space_update(crowd->space, body);
}

void crowd_remove_body(Crowd *crowd, BodyId id) {
    const Body *body = space_find(crowd->space, id);
    /* A mesh may be making way for a new export of itself, whose walls are then not new. */
    if (body && body->mesh) warn_those_near(crowd, body);
    space_remove(crowd->space, id);
}

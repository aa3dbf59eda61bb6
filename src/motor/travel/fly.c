#include "motor/travel/fly.h"

#include "motor/ground/slide.h"
#include "motor/ground/wedge.h"

typedef struct Flight {
    Place place;
    Pushes pushes;
} Flight;

static bool is_clear(const MoveContext *context, vec3s at, bool *meets_floor) {
    bool clear = true;
    *meets_floor = false;
    EACH_CONTACT(contact, context->contacts) {
        if (separation_at(contact, at) >= -SOLVER_TOLERANCE) continue;
        clear = false;
        *meets_floor |= contact->floor;
    }
    return clear;
}

static bool is_fair(vec3s at, vec3s target) {
    return glms_vec3_norm(at) <= glms_vec3_norm(target) + 2 * TOUCH;
}

/* Lands straight down on a floor, so that a slope does not turn the fall into a slide. */
static bool land(const MoveContext *context, vec3s target, Flight *flight) {
    Contact level = level_at(target.y);
    vec3s at = target;
    const Contact *floor = solve_level(&context->contacts, &level, &at);
    /* A wall that leans over the floor may squeeze it out further than the substep could go. */
    if (!floor || floor == &level || !is_fair(vec3_of(at.x, 0, at.z), target)) return false;
    *flight =
        (Flight){{at, true, *floor}, .pushes.level = vec3_of(at.x - target.x, 0, at.z - target.z)};
    return true;
}

/* What is left of the horizontal part of a substep when steep faces are taken as walls. */
static vec3s stop_at_walls(MoveContext *context, vec3s target) {
    Contacts *walls = &context->hits;
    walls->count = 0;
    EACH_CONTACT(contact, context->contacts) {
        if (contact->floor || contact->normal.y < -0.7f) continue;
        float room_from_rising = glm_max(contact->normal.y, 0) * glm_max(target.y, 0);
        Contact wall = {contact->normal,
                        .separation = glm_max(contact->separation, 0) + room_from_rising};
        context->out_of_memory |= !array_push(walls, wall);
    }
    Contact level = level_at(0);
    vec3s at = target;
    if (!solve_level(walls, &level, &at)) at = glms_vec3_zero();
    return vec3_of(at.x, target.y, at.z);
}

static bool deflect(MoveContext *context, vec3s target, Flight *flight) {
    vec3s stopped = context->motor->params.use_gravity ? stop_at_walls(context, target) : target;
    vec3s at = stopped;
    if (!solve_free(&context->contacts, &at)) return false;
    *flight = (Flight){
        {.at = at}, {.level = glms_vec3_sub(stopped, target), .free = glms_vec3_sub(at, stopped)}};
    return true;
}

static bool resolve(MoveContext *context, vec3s target, vec3s taken_at, float reach,
                    Flight *flight) {
    bool meets_floor;
    *flight = (Flight){.place.at = target};
    if (is_clear(context, target, &meets_floor)) return true;
    if (meets_floor && land(context, target, flight) &&
        glms_vec3_distance(flight->place.at, taken_at) <= reach)
        return true;
    return deflect(context, target, flight) &&
           glms_vec3_distance(flight->place.at, taken_at) <= reach;
}

static Flight find_way(MoveContext *context, vec3s target) {
    float reach = glms_vec3_norm(target) + CONTACT_MARGIN;
    Flight flight;
    vec3s taken_at = target;
    for (int round = 0; collect_planes(context, taken_at, reach); round++) {
        if (!resolve(context, target, taken_at, reach, &flight)) break;
        if (round < 2 && rests_on_stale_tangent(context, flight.place.at, taken_at))
            taken_at = flight.place.at;
        else if (flight.place.supported || is_fair(flight.place.at, target))
            return flight;
        else
            break;
    }
    /* Planes taken at the start always admit the start. */
    if (collect_planes(context, glms_vec3_zero(), 2 * reach)) {
        admit_start(context);
        if (resolve(context, target, glms_vec3_zero(), 2 * reach, &flight)) return flight;
    }
    return (Flight){.pushes.free = glms_vec3_negate(target)};
}

/* The touched contact that faces most nearly up, if any faces up at all. */
static const Contact *underfoot(const MoveContext *context, vec3s at) {
    const Contact *best = NULL;
    EACH_CONTACT(contact, context->contacts) {
        if (contact->normal.y > (best ? best->normal.y : MIN_SUPPORT_Y) &&
            separation_at(contact, at) < TOUCH)
            best = contact;
    }
    return best;
}

static void touch_down(MoveContext *context, Place *place, vec3s push) {
    const Contact *contact = underfoot(context, place->at);
    if (!contact) {
        /* The sides of a crack may be all but upright. */
        place->supported = wedge_of(context, place->at, push, &place->support);
        return;
    }
    if (contact->floor) place->support = *contact;
    place->supported = contact->floor || wedge_of(context, place->at, push, &place->support) ||
                       find_wedge(context, place->at, &place->support);
    if (place->supported) return;
    /* Sliding off the edge of a walkable face, it is the edge that is steep. */
    vec3s normal = has_walkable_face(context, contact) ? contact->normal : contact->face;
    Point point = point_add(context->query.frame.origin, to_world(context, contact->point));
    context->motor->ground =
        (Ground){GROUND_STEEP, contact->body, point, to_world(context, normal), SUPPORT_FLOOR};
}

static BodyId most_in_the_way(const MoveContext *context, vec3s target) {
    const Contact *worst = deepest_plane(&context->contacts, target);
    return worst ? worst->body : 0;
}

Pushes fly_substep(MoveContext *context, vec3s substep) {
    if (collect_planes(context, substep, CONTACT_MARGIN) &&
        !deepest_plane(&context->contacts, substep)) {
        arrive(context, &(Place){.at = substep});
        context_advance(context, substep);
        return (Pushes){0};
    }
    Flight flight = find_way(context, substep);
    Place *place = &flight.place;
    flight.pushes.body = most_in_the_way(context, substep);

    motor_leave_ground(context->motor);
    /* Whatever has stopped a fall outright holds the character up, whichever way it pushed. */
    bool held =
        substep.y < 0 && place->at.y > substep.y / 100 && context->motor->params.use_gravity;
    if (!place->supported && flight.pushes.free.y > 0)
        touch_down(context, place,
                   held && glms_vec3_norm2(place->at) < PRESS * PRESS ? vec3_of(0, 1, 0)
                                                                      : flight.pushes.free);
    set_wall(context, place->at);
    if (place->supported) set_ground(context, &place->support, place->at);
    context_advance(context, place->at);
    return flight.pushes;
}

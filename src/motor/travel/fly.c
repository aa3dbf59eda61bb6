#include "motor/travel/fly.h"

#include "motor/ground/slide.h"
#include "motor/ground/wedge.h"

typedef struct Flight {
    Place place;
    Pushes pushes;
} Flight;

static bool is_clear(const Mover *mover, vec3s at, bool *meets_floor) {
    bool clear = true;
    *meets_floor = false;
    EACH_CONTACT(contact, mover->contacts) {
        if (slack_at(contact, at) >= -SOLVER_TOLERANCE) continue;
        clear = false;
        *meets_floor |= contact->floor;
    }
    return clear;
}

static bool is_fair(vec3s at, vec3s target) {
    return glms_vec3_norm(at) <= glms_vec3_norm(target) + 2 * TOUCH;
}

/* Lands straight down on a floor, so that a slope does not turn the fall into a slide. */
static bool land(const Mover *mover, vec3s target, Flight *flight) {
    Contact level = level_at(target.y);
    vec3s at = target;
    const Contact *floor = solve_level(&mover->contacts, &level, &at);
    /* A wall that leans over the floor may squeeze it out further than the stride could go. */
    if (!floor || floor == &level || !is_fair(vec3_of(at.x, 0, at.z), target)) return false;
    *flight =
        (Flight){{at, true, *floor}, .pushes.level = vec3_of(at.x - target.x, 0, at.z - target.z)};
    return true;
}

/* What is left of the horizontal part of a stride when steep faces are taken as walls. */
static vec3s stop_at_walls(Mover *mover, vec3s target) {
    Contacts *walls = &mover->rests;
    walls->count = 0;
    EACH_CONTACT(contact, mover->contacts) {
        if (contact->floor || contact->normal.y < -0.7f) continue;
        float room_from_rising = glm_max(contact->normal.y, 0) * glm_max(target.y, 0);
        Contact wall = {contact->normal, .gap = glm_max(contact->gap, 0) + room_from_rising};
        mover->out_of_memory |= !array_push(walls, wall);
    }
    Contact level = level_at(0);
    vec3s at = target;
    if (!solve_level(walls, &level, &at)) at = glms_vec3_zero();
    return vec3_of(at.x, target.y, at.z);
}

static bool deflect(Mover *mover, vec3s target, Flight *flight) {
    vec3s stopped = mover->motor->params.use_gravity ? stop_at_walls(mover, target) : target;
    vec3s at = stopped;
    if (!solve_free(&mover->contacts, &at)) return false;
    *flight = (Flight){
        {.at = at}, {.level = glms_vec3_sub(stopped, target), .free = glms_vec3_sub(at, stopped)}};
    return true;
}

static bool resolve(Mover *mover, vec3s target, vec3s taken_at, float reach, Flight *flight) {
    bool meets_floor;
    *flight = (Flight){.place.at = target};
    if (is_clear(mover, target, &meets_floor)) return true;
    if (meets_floor && land(mover, target, flight) &&
        glms_vec3_distance(flight->place.at, taken_at) <= reach)
        return true;
    return deflect(mover, target, flight) &&
           glms_vec3_distance(flight->place.at, taken_at) <= reach;
}

static Flight find_way(Mover *mover, vec3s target) {
    float reach = glms_vec3_norm(target) + REACH_MARGIN;
    Flight flight;
    vec3s taken_at = target;
    for (int round = 0; mover_probe(mover, taken_at, reach); round++) {
        if (!resolve(mover, target, taken_at, reach, &flight)) break;
        if (round < 2 && rests_on_stale_tangent(mover, flight.place.at, taken_at))
            taken_at = flight.place.at;
        else if (flight.place.supported || is_fair(flight.place.at, target))
            return flight;
        else
            break;
    }
    /* Planes taken at the start always admit the start. */
    if (mover_probe(mover, glms_vec3_zero(), 2 * reach)) {
        admit_start(mover);
        if (resolve(mover, target, glms_vec3_zero(), 2 * reach, &flight)) return flight;
    }
    return (Flight){.pushes.free = glms_vec3_negate(target)};
}

/* The touched contact that faces most nearly up, if any faces up at all. */
static const Contact *underfoot(const Mover *mover, vec3s at) {
    const Contact *best = NULL;
    EACH_CONTACT(contact, mover->contacts) {
        if (contact->normal.y > (best ? best->normal.y : MIN_SUPPORT_Y) &&
            slack_at(contact, at) < TOUCH)
            best = contact;
    }
    return best;
}

static void touch_down(Mover *mover, Place *place, vec3s push) {
    const Contact *contact = underfoot(mover, place->at);
    if (!contact) {
        /* The sides of a crack may be all but upright. */
        place->supported = wedge_of(mover, place->at, push, &place->support);
        return;
    }
    if (contact->floor) place->support = *contact;
    place->supported = contact->floor || wedge_of(mover, place->at, push, &place->support) ||
                       find_wedge(mover, place->at, &place->support);
    if (place->supported) return;
    /* Sliding off the edge of a walkable face, it is the edge that is steep. */
    vec3s normal = mover_on_tread(mover, contact) ? contact->normal : contact->face;
    Point point = point_add(mover->query.frame.origin, mover_world(mover, contact->point));
    mover->motor->ground =
        (Ground){GROUND_STEEP, contact->body, point, mover_world(mover, normal), HOLD_FLOOR};
}

static BodyId most_in_the_way(const Mover *mover, vec3s target) {
    const Contact *worst = worst_broken(&mover->contacts, target);
    return worst ? worst->body : 0;
}

Pushes fly_stride(Mover *mover, vec3s stride) {
    if (mover_probe(mover, stride, REACH_MARGIN) && !worst_broken(&mover->contacts, stride)) {
        arrive(mover, &(Place){.at = stride});
        mover_advance(mover, stride);
        return (Pushes){0};
    }
    Flight flight = find_way(mover, stride);
    Place *place = &flight.place;
    flight.pushes.body = most_in_the_way(mover, stride);

    motor_leave_ground(mover->motor);
    /* Whatever has stopped a fall outright holds the character up, whichever way it pushed. */
    bool held = stride.y < 0 && place->at.y > stride.y / 100 && mover->motor->params.use_gravity;
    if (!place->supported && flight.pushes.free.y > 0)
        touch_down(mover, place,
                   held && glms_vec3_norm2(place->at) < PRESS * PRESS ? vec3_of(0, 1, 0)
                                                                      : flight.pushes.free);
    mover_note_wall(mover, place->at);
    if (place->supported) mover_stand(mover, &place->support, place->at);
    mover_advance(mover, place->at);
    return flight.pushes;
}

#include "physics/touches.h"

#include "world/state/events.h"

#include <stdlib.h>

/* Of a pair's touches, one that meets comes first, and then the fastest. */
static int by_pair_and_force(const void *first, const void *second) {
    const Touch *a = first, *b = second;
    if (a->prop != b->prop) return a->prop < b->prop ? -1 : 1;
    if (a->other != b->other) return a->other < b->other ? -1 : 1;
    if (a->touch->meets != b->touch->meets) return a->touch->meets ? -1 : 1;
    if (a->touch->speed != b->touch->speed) return a->touch->speed > b->touch->speed ? -1 : 1;
    return a->touch < b->touch ? -1 : 1;
}

static bool list_touches(Simulation *simulation) {
    const SolverStep *step = &simulation->step;
    simulation->touches.count = 0;
    if (!array_reserve(&simulation->touches, 2 * (size_t)step->touch_count + 1)) return false;
    for (const SolverTouch *touch = step->touches; touch < step->touches + step->touch_count;
         touch++)
        for (int side = 0; side < 2 && are_participants(simulation, touch->bodies); side++)
            if (simulation->participants.items[touch->bodies[side]].member)
                simulation->touches.items[simulation->touches.count++] =
                    (Touch){touch->bodies[side], touch->bodies[!side], touch};
    qsort(simulation->touches.items, simulation->touches.count, sizeof(Touch), by_pair_and_force);
    return true;
}

static void report_begin(const Simulation *simulation, BodyId prop, PropTouch began,
                         const Touch *touch) {
    const SolverTouch *found = touch->touch;
    vec3s normal =
        touch->prop == found->bodies[1] ? found->normal : glms_vec3_negate(found->normal);
    Value arguments[] = {gait_body(began.other), gait_number(found->speed),
                         gait_vec(point_add(simulation->origin, found->point)),
                         gait_vec(point_from_vec3(normal))};
    event_send_for_prop(simulation->world, prop,
                        began.is_trigger ? EVENT_PROP_ENTER : EVENT_CONTACT, arguments,
                        began.is_trigger ? 1 : COUNT_OF(arguments));
}

static void report_end(const Simulation *simulation, BodyId prop, PropTouch ended) {
    Value other = gait_body(ended.other);
    event_send_for_prop(simulation->world, prop,
                        ended.is_trigger ? EVENT_PROP_EXIT : EVENT_CONTACT_END, &other, 1);
}

/* A touch begins when two bodies meet, and lasts for as long as they are near. */
static void update_prop(Simulation *simulation, const BodyInfo *info, const Touch *first,
                        const Touch *end) {
    PropState *prop = info->prop;
    size_t max_count = (size_t)(end - first), count = 0, old = 0;
    if (!allocated(simulation, array_reserve(&simulation->prop_touches, max_count) &&
                                   array_reserve(&prop->touches, max_count)))
        return;
    const PropTouch *before = prop->touches.items;
    for (const Touch *touch = first; touch < end; touch++) {
        if (touch > first && touch->other == touch[-1].other) continue;
        const Body *other = simulation->participants.items[touch->other].body;
        PropTouch now = {other->id, other->trigger};
        while (old < prop->touches.count && before[old].other < other->id)
            report_end(simulation, info->id, before[old++]);
        bool lasts = old < prop->touches.count && before[old].other == other->id;
        if (lasts) old++;
        if (!lasts && touch->touch->meets) report_begin(simulation, info->id, now, touch);
        if (lasts || touch->touch->meets) simulation->prop_touches.items[count++] = now;
    }
    while (old < prop->touches.count) report_end(simulation, info->id, before[old++]);
    for (size_t i = 0; i < count; i++) prop->touches.items[i] = simulation->prop_touches.items[i];
    prop->touches.count = count;
}

void touches_update(Simulation *simulation) {
    if (!allocated(simulation, list_touches(simulation))) return;
    const Touch *next = simulation->touches.items, *end = next + simulation->touches.count;
    for (uint32_t i = 0; i < simulation->participants.count; i++) {
        const Member *member = simulation->participants.items[i].member;
        const Touch *first = next;
        while (next < end && next->prop == i) next++;
        if (member) update_prop(simulation, member->info, first, next);
    }
}

/* Drops or relaxes the contacts with bodies that do not simply stop this character. */
#pragma once

#include "motor/move/context.h"
#include "motor/move/one_way.h"

/* NULL unless the contact is with a body that is `moving`. */
const Body *moving_body_of(const MoveContext *context, const Contact *contact);

/* The two parts of the filters below that a character seldom needs. */
void remove_passable(const MoveContext *context, Contacts *contacts, size_t first);
void relax_moving_bodies(MoveContext *context, size_t first, vec3s position, float radius);

/* For one capsule's planes in `contacts`, from `first` on. They are as nearby_planes gave them,
 * with the feet at `position`. */
static inline void filter_planes(MoveContext *context, size_t first, vec3s position, float radius) {
    if (context->one_way.present) filter_one_way(context, &context->contacts, first);
    if (context->moving_bodies != MOVING_BODIES_SOLID)
        relax_moving_bodies(context, first, position, radius);
}

/* For the `hits` of a downward cast, from `first` on. */
static inline void filter_hits(MoveContext *context, size_t first) {
    if (context->one_way.present) filter_one_way(context, &context->hits, first);
    if (context->passable.count) remove_passable(context, &context->hits, first);
}

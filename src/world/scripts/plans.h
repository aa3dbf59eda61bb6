/* The world's plans, one for each description that is in use or lately was. */
#pragma once

#include "world/state/world.h"

/* The plan for a character of that description and name, which may be NULL. With no users, it lasts
 * until the outermost call into the world ends. */
GaitStatus plan_for(World *world, const Value *description, const char *name, Plan **out);

/* The same, for a description as a snapshot has it. */
GaitStatus plan_for_encoded(World *world, Reader description, const char *name, Plan **out);

/* Loads the movement type or view, if the plan has not been asked for it before. */
GaitStatus plan_load_choice(World *world, Plan *plan, Kind kind, const char *key,
                            const Preset **out);

/* Once the scripts, the mods or the tuning have changed: no plan made so far is given out again. */
void plans_outdate(World *world);

/* Drops those that no one uses, now and then. */
void plans_sweep(World *world);
static inline bool plans_need_sweep(const World *world) {
    return world->plans.count > world->plans_to_sweep;
}

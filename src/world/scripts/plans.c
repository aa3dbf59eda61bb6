#include "world/scripts/plans.h"

#include <xxhash.h>

enum { SPARE_PLANS = 64 };

/* A name matters only where the tuning or a mod has values for it. */
static const char *scope_of(const World *world, const char *name) {
    return name && !value_is_nil(value_get(&world->scopes, name)) ? name : NULL;
}

static uint64_t key_of(const World *world, Reader description, const char *name) {
    const char *scope = scope_of(world, name);
    uint64_t seed = scope ? XXH3_64bits(scope, strlen(scope)) : 0;
    return XXH3_64bits_withSeed(description.next, reader_left(&description), seed) | 1;
}

/* With no scripting side, a description can give only the motor's values, capsules and a colour. */
static bool is_bare(const Value *description) {
    FOR_EACH_ENTRY(entry, description)
    if (!value_is_text(&entry->key, "motor") && !value_is_text(&entry->key, "capsules") &&
        !value_is_text(&entry->key, "color"))
        return false;
    return true;
}

static GaitStatus fill_bare(World *world, Plan *plan) {
    if (!is_bare(&plan->description)) return world_request(world, "plan", NULL, 0, NULL);
    Value source = NIL, parts;
    GaitStatus status = value_put(&source, PATH("values"), value_get(&plan->description, "motor"));
    if (!status)
        status = plan_add_preset(plan, &world->motor, source, &world->names, world_error(world));
    if (!status) status = value_copy(&plan->description, &parts);
    return status ? status : plan_finish(plan, parts, world_error(world));
}

static void drop(World *world, Plan *plan) {
    if (plan->key) map_set(&world->plans_by_key, plan->key, 0);
    for (size_t i = 0; i < plan->owned.count; i++)
        world_release(world, &plan->owned.items[i]->table);
    world_release(world, &plan->record);
    plan_destroy(plan);
}

GaitStatus plan_for_encoded(World *world, Reader description, const char *name, Plan **out) {
    uint64_t key = key_of(world, description, name);
    *out = map_get_pointer(&world->plans_by_key, key);
    if (*out) return GAIT_OK;
    Value value = read_value(&description);
    if (value.type != GAIT_TYPE_TABLE) {
        value_free(&value);
        return GAIT_BAD_DATA;
    }
    Plan *plan = plan_create(value);
    if (!plan) return GAIT_NO_MEMORY;
    world->scripts_loaded++;
    GaitStatus status = world->hooks ? world->hooks->plan(world, plan, scope_of(world, name))
                                     : fill_bare(world, plan);
    if (!status && !(array_reserve(&world->plans, world->plans.count + 1) &&
                     map_set(&world->plans_by_key, key, (uintptr_t)plan)))
        status = GAIT_NO_MEMORY;
    if (status) {
        drop(world, plan);
        return status;
    }
    plan->key = key;
    plan->needs_scripts = plan->abilities.count || !is_bare(&plan->description);
    *out = world->plans.items[world->plans.count++] = plan;
    return GAIT_OK;
}

GaitStatus plan_for(World *world, const Value *description, const char *name, Plan **out) {
    Writer writer = {0};
    if (array_reserve(&writer.bytes, 256))
        write_value(&writer,
                    value_is_nil(description) ? &(Value){.type = GAIT_TYPE_TABLE} : description);
    GaitStatus status =
        writer.failed || !writer.bytes.items
            ? GAIT_NO_MEMORY
            : plan_for_encoded(world, reader_of(writer.bytes.items, writer.bytes.count), name, out);
    memory_free(writer.bytes.items);
    return status;
}

GaitStatus plan_load_choice(World *world, Plan *plan, Kind kind, const char *key,
                            const Preset **out) {
    *out = plan_choice(plan, kind, key);
    if (*out) return GAIT_OK;
    world->scripts_loaded++;
    GaitStatus status = world->hooks ? world->hooks->choice(world, plan, kind, key)
                                     : world_request(world, "choice", NULL, 0, NULL);
    *out = plan_choice(plan, kind, key);
    return status || *out ? status : GAIT_BAD_VALUE;
}

void plans_outdate(World *world) {
    for (size_t i = 0; i < world->plans.count; i++) world->plans.items[i]->key = 0;
    map_clear(&world->plans_by_key);
    world->plans_to_sweep = 0;
}

void plans_sweep(World *world) {
    if (!plans_need_sweep(world)) return;
    world_crowd(world);
    bool keeps_spare = world->plans.count <= SPARE_PLANS;
    size_t kept = 0;
    for (size_t i = 0; i < world->plans.count; i++) {
        Plan *plan = world->plans.items[i];
        if (plan->users || (plan->key && keeps_spare))
            world->plans.items[kept++] = plan;
        else
            drop(world, plan);
    }
    world->plans.count = kept;
    world->plans_to_sweep = 2 * kept + SPARE_PLANS;
}

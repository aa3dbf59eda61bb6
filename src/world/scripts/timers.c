#include "world/scripts/timers.h"

#include "world/abilities/phases.h"

static double now_of(const World *world, const Character *character) {
    return character ? time_since(world, character, 0) : world_time(world);
}

static double *next_timer_of(World *world, Character *character) {
    return character ? &character->scripted.next_timer : &world->next_scene_timer;
}

static GaitStatus check_declared(World *world, const Instance *instance, const char *name) {
    const Value *declared = instance_script(instance)->timers;
    if (!value_is_nil(value_get(declared, name))) return GAIT_OK;
    Suggestion suggestion = {.word = name};
    FOR_EACH_ENTRY(entry, declared) suggestion_consider(&suggestion, value_text(&entry->key));
    world_fail(world, GAIT_UNKNOWN_NAME, "unknown timer '%.300s' in %s", name,
               instance->preset->name);
    text_add_suggestion(&world->error, &suggestion);
    return GAIT_UNKNOWN_NAME;
}

static const Value *timer_part(const Instance *instance, const char *name, const char *part) {
    return value_get(value_get(value_get(&instance->changes, "timers"), name), part);
}

static GaitStatus schedule(World *world, Character *character, Instance *instance, const char *name,
                           double due, Value period) {
    GaitEntry parts[] = {{gait_string("due"), gait_number(due)}, {gait_string("period"), period}};
    Value timer = gait_table((GaitTable){.entries = parts, .count = value_is_nil(&period) ? 1 : 2});
    *next_timer_of(world, character) = fmin(*next_timer_of(world, character), due);
    world->has_timers = true;
    return value_put(&instance->changes, PATH("timers", name), &timer);
}

GaitStatus timer_set(World *world, Character *character, Instance *instance, const char *name,
                     double seconds, bool repeats) {
    const Value *period = timer_part(instance, name, "period");
    GaitStatus status = check_declared(world, instance, name);
    if (status || (repeats && !value_is_nil(period) && gait_value_number(*period) == seconds))
        return status;
    return schedule(world, character, instance, name, now_of(world, character) + seconds,
                    repeats ? gait_number(seconds) : NIL);
}

GaitStatus timer_cancel(World *world, Instance *instance, const char *name) {
    GaitStatus status = check_declared(world, instance, name);
    return status ? status : value_put(&instance->changes, PATH("timers", name), &NIL);
}

void timers_restored(World *world, Character *character) {
    *next_timer_of(world, character) = 0;
    world->has_timers = true;
}

typedef struct Due {
    Instance *instance;
    Value name;
    double time;
} Due;

typedef ARRAY(Due) Dues;

/* Returns the earliest time of the others. */
static double gather(World *world, Instance *instance, double now, Dues *dues) {
    double next = INFINITY;
    FOR_EACH_ENTRY(entry, value_get(&instance->changes, "timers")) {
        Due due = {instance, NIL, gait_value_number(*value_get(&entry->value, "due"))};
        if (!(due.time <= now)) {
            next = fmin(next, due.time);
        } else if (value_text(&entry->key) &&
                   world_defer_failure(world, value_copy(&entry->key, &due.name)) &&
                   !array_push(dues, due)) {
            value_free(&due.name);
            world_defer_failure(world, GAIT_NO_MEMORY);
        }
    }
    return next;
}

/* An earlier one may have cancelled it, set it again, or switched its script away. */
static void fire(World *world, Character *character, const Due *due, double now) {
    Instance *instance = due->instance;
    const char *name = due->name.string.text;
    const Value *time = timer_part(instance, name, "due");
    if (value_is_nil(time) || gait_value_number(*time) != due->time) return;
    int32_t function =
        (int32_t)gait_value_number(*value_get(instance_script(instance)->timers, name));
    Value period = *timer_part(instance, name, "period");
    if (function && value_is_number(&period))
        world_defer_failure(world,
                            schedule(world, character, instance, name,
                                     fmax(due->time + gait_value_number(period), now), period));
    else
        value_put(&instance->changes, PATH("timers", name), &NIL);
    if (function && !instance->suspended)
        phases_follow(world, character, instance,
                      world->hooks->call(world, character, instance, function, NULL));
}

/* Returns whether it has any left. */
static bool run_for(World *world, Character *character) {
    double now = now_of(world, character) + TIME_TOLERANCE, *next = next_timer_of(world, character);
    if (now < *next) return *next < INFINITY;
    Dues dues = {0};
    *next = character ? INFINITY : gather(world, &world->scene, now, &dues);
    FOR_EACH_INSTANCE(instance, character) *next = fmin(*next, gather(world, instance, now, &dues));
    for (size_t i = 0; i < dues.count; i++) {
        fire(world, character, &dues.items[i], now);
        value_free(&dues.items[i].name);
    }
    memory_free(dues.items);
    return *next < INFINITY;
}

void timers_run(World *world) {
    if (!world->has_timers) return;
    /* While some are stepped alone, the others may have timers. */
    world->has_timers = world->isolated != NULL;
    bool any = world->scene.preset && !world->isolated && run_for(world, NULL);
    for (size_t i = 0, count = world_stepped_count(world); i < count; i++)
        any |= run_for(world, world_stepped_at(world, i));
    world->has_timers |= any;
}

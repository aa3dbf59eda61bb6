#include "world/camera/zones.h"

#include "world/camera/switching.h"
#include "world/scripts/assignment.h"
#include "world/scripts/selection.h"

static const char *zone_key(const Camera *camera, const char *which) {
    return value_text(value_get(value_get(&camera->attributes, "zone"), which));
}

/* A view that a script has set since the zone did is the camera's own. */
const char *camera_home_view(const Camera *camera) {
    const char *current = instance_script(camera->view.current)->key;
    const char *given = camera->zone ? zone_key(camera, "key") : NULL;
    const char *home = given && strcmp(given, current) == 0 ? zone_key(camera, "home") : NULL;
    return home ? home : current;
}

static bool is_first_person_by_choice(const Camera *camera) {
    return camera_settings(camera)->first_person &&
           camera_home_view(camera) == instance_script(camera->view.current)->key;
}

/* Of equals, the one that it is in already, so that zones may overlap at a doorway. */
static const BodyInfo *best_zone(const World *world, const Character *character) {
    const BodyInfo *best = NULL;
    double highest = -INFINITY;
    for (size_t i = 0; character->overlaps && i < character->overlaps->inside.count; i++) {
        const BodyInfo *body = world_find_body(world, character->overlaps->inside.items[i]);
        if (!body || !value_is_true(value_get(&body->attributes, "view"))) continue;
        const Value *given = value_get(&body->attributes, "priority");
        double priority = value_is_number(given) ? gait_value_number(*given) : 0;
        if (priority > highest || (priority == highest && body->id == character->camera->zone))
            best = body, highest = priority;
    }
    return best && !is_first_person_by_choice(character->camera) ? best : NULL;
}

/* A zone's values are a layer over the view's own, and go when it does. */
static GaitStatus set_layer(World *world, Character *character, Instance *view,
                            const Value *values) {
    GaitStatus status =
        value_put(&view->changes, PATH("zone"), value_is_empty(values) ? &NIL : values);
    instance_changed(world, character, view);
    return status;
}

/* `given` is the trigger's `view`, and `entry` its { key, settings }. Both are nil for no zone. */
static GaitStatus enter(World *world, Character *character, const Value *given,
                        const Value *entry) {
    Camera *camera = character->camera;
    const char *key = value_text(value_get(entry, "key")), *left = zone_key(camera, "key");
    Instance *home, *view, *earlier = left ? selector_find(&camera->view, left) : NULL;
    GaitStatus status =
        selection_get_or_create(world, character, KIND_VIEW, camera_home_view(camera), &home);
    view = home;
    if (!status && key) status = selection_get_or_create(world, character, KIND_VIEW, key, &view);
    if (status) return status;
    bool changes = key || earlier == camera->view.current;
    /* A zone's own time holds for the way out too. */
    const Value *values = key       ? value_get(entry, "settings")
                          : earlier ? value_get(&earlier->changes, "zone")
                                    : &NIL;
    bool is_timed =
        field_fits(kind_field(KIND_VIEW, "blend_time"), value_get(values, "blend_time"));
    double time = is_timed ? gait_value_number(*value_get(values, "blend_time")) : 0;
    FOR_EACH_MODE(mode, &camera->view)
    if (!status && !value_is_nil(value_get(&mode->instance.changes, "zone")))
        status = set_layer(world, character, &mode->instance, &NIL);
    if (!status) status = set_layer(world, character, view, value_get(entry, "settings"));
    GaitEntry entries[] = {gait_entry("view", *given),
                           gait_entry("home", gait_string(instance_script(home)->key)),
                           gait_entry("key", value_of_text(key))};
    Value kept = value_is_nil(given) ? NIL : gait_map(entries, key ? 3 : 2);
    if (!status) status = value_put(&camera->attributes, PATH("zone"), &kept);
    if (!changes) return status;
    camera_switch(world, character, view, is_timed ? time : view->settings->view.blend_time);
    camera->blend.is_gentle = !is_timed;
    return status;
}

void camera_follow_zones(World *world, Character *character) {
    Camera *camera = character->camera;
    if (!camera->zone && !character->inside_layers) return;
    const BodyInfo *zone = best_zone(world, character);
    BodyId id = zone ? zone->id : 0;
    const Value *wanted = zone ? value_get(&zone->attributes, "view") : &NIL;
    const Value *applied = value_get(value_get(&camera->attributes, "zone"), "view");
    if (zone ? value_equal(wanted, applied) : !camera->zone) {
        camera->zone = id;
        return;
    }
    /* A view that cannot be had is reported once, and the zone then counts as none. */
    Value given = NIL, entry = NIL;
    if (world_defer_failure(world, value_copy(wanted, &given)) && zone)
        world_defer_failure(world, world_request(world, "view_entry", &given, 1, &entry));
    world_defer_failure(world, enter(world, character, &given, &entry));
    camera->zone = id;
    /* One that starts in a zone has shown nothing to blend from. */
    if (character->tick <= camera->made_at + 1) camera->cut_count++;
    value_free(&given);
    value_free(&entry);
}

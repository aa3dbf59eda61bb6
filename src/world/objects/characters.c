#include "world/objects/characters.h"

#include "world/abilities/gravity.h"
#include "world/abilities/rules.h"
#include "world/camera/views.h"
#include "world/characters/animation.h"
#include "world/characters/shape.h"
#include "world/characters/triggers.h"
#include "world/input/players.h"
#include "world/objects/namesakes.h"
#include "world/parameters/effects.h"
#include "world/scripts/assignment.h"
#include "world/scripts/plans.h"
#include "world/scripts/selection.h"

#include <xxhash.h>

static const char *name_of(const Character *character) {
    return value_text(character_trait(character, "name"));
}

static void retire(World *world, Character *character, Instance *instance) {
    if (instance->self.reference) world->hooks->retire(world, character, instance);
}

void camera_retire(World *world, Character *character) {
    Camera *camera = character->camera;
    FOR_EACH_CHOICE(choice, &camera->view) retire(world, character, &choice->instance);
    if (camera->identity.handle) world->hooks->forget(world, &camera->identity);
}

static const char *planned_key(const Plan *plan, Kind kind) {
    return value_text(value_get(&plan->parts, kind_names[kind]));
}

static GaitStatus load_choices(World *world, const Selector *selector, Plan *plan, Kind kind) {
    const Preset *preset;
    const char *key = planned_key(plan, kind);
    GaitStatus status = key ? plan_load_choice(world, plan, kind, key, &preset) : GAIT_OK;
    FOR_EACH_CHOICE(choice, selector)
    if (!status)
        status =
            plan_load_choice(world, plan, kind, instance_script(&choice->instance)->key, &preset);
    return status;
}

GaitStatus character_prepare(World *world, Character *character, Plan *plan) {
    const Selector none = {0},
                   *views = character && character->camera ? &character->camera->view : &none;
    GaitStatus status =
        load_choices(world, character ? &character->movement : &none, plan, KIND_MOVEMENT);
    return status || !planned_key(plan, KIND_VIEW) ? status
                                                   : load_choices(world, views, plan, KIND_VIEW);
}

bool character_keeps_abilities(const Character *character, const Plan *plan) {
    bool same = (size_t)character->abilities.count == plan->abilities.count;
    for (int i = 0; same && i < character->abilities.count; i++)
        same =
            presets_match(character->abilities.items[i].instance.preset, plan->abilities.items[i]);
    return same;
}

static void stop_unlisted(World *world, Character *character, const Plan *plan) {
    AbilityList *list = &character->abilities;
    for (int i = 0; i < list->count; i++) list->items[i].leaving = true;
    for (size_t i = 0; i < plan->abilities.count; i++) {
        Ability *stays = abilities_match(list, plan->abilities.items[i], (int)i);
        if (stays) stays->leaving = false;
    }
    abilities_changed(world, character);
}

/* `list` has an unused instance of each of the plan's. */
static void replace_abilities(World *world, Character *character, AbilityList list) {
    AbilityList *old = &character->abilities;
    for (int i = 0; i < list.count; i++) {
        Ability *stays = abilities_match(old, list.items[i].instance.preset, i);
        if (stays) list.items[i] = *stays;
    }
    for (int i = 0; i < old->count; i++) {
        if (!old->items[i].leaving) continue;
        retire(world, character, &old->items[i].instance);
        instance_free(&old->items[i].instance);
    }
    memory_free(old->items);
    *old = list;
}

static void follow_camera(World *world, Character *character) {
    bool wants = planned_key(character->plan, KIND_VIEW) != NULL;
    if (wants == (character->camera != NULL)) return;
    if (!wants) camera_retire(world, character);
    camera_destroy(character->camera);
    character->camera = wants ? camera_create() : NULL;
    Instance *view;
    if (character->camera && selection_provide(world, character, KIND_VIEW,
                                               planned_key(character->plan, KIND_VIEW), &view)) {
        camera_destroy(character->camera);
        character->camera = NULL;
    }
    if (character->camera) {
        character->camera->made_at = character->tick;
        character->camera->identity.birth = camera_birth(character->camera, &character->identity);
    } else if (wants) {
        world_note(world, GAIT_NO_MEMORY);
    }
}

/* Once its instances are those of its plan. */
static void start_plan(World *world, Character *character) {
    character_resolve(world, character);
    effects_hold_parameters(world, character, true);
    /* Before any callback, which may ask about its rig. */
    world_note(world, character_follow_animator(world, character));
    abilities_changed(world, character);
    selection_follow_plan(world, character, KIND_MOVEMENT);
    follow_camera(world, character);
    selection_follow_plan(world, character, KIND_VIEW);
    viewers_follow(world, character);
    character_listen(character);
    abilities_enforce_priority(world, character);
    player_follow(world, character);
    world->revision++;
}

static void adopt_all(World *world, Character *character, Plan *plan) {
    Plan *old = character->plan;
    old->users--;
    plan->users++;
    character->plan = plan;
    int place = 0;
    FOR_EACH_INSTANCE(instance, character) {
        const Script *script = instance_script(instance);
        const Preset *preset = script->kind == KIND_MOTOR ? plan->motor
                               : script->kind == KIND_ABILITY
                                   ? plan->abilities.items[place++]
                                   : plan_choice(plan, script->kind, script->key);
        /* There is none for the views of a camera that is going. */
        if (preset) instance_adopt(world, character, instance, preset);
    }
    const Value *shared = value_get(&old->parts, "shared");
    if (character->scripted.shared && !value_equal(shared, value_get(&plan->parts, "shared")))
        world->hooks->adopt(world, character, NULL, shared);
}

void character_follow_plan(World *world, Character *character, Plan *plan) {
    bool keeps = character_keeps_abilities(character, plan);
    size_t state_count = value_table(plan->states).length;
    bool *states = state_count ? memory_calloc(state_count, sizeof(bool)) : NULL;
    AbilityList list = {0};
    GaitStatus status = (state_count && !states) || (!keeps && !abilities_init(&list, plan))
                            ? GAIT_NO_MEMORY
                            : GAIT_OK;
    if (!status && !keeps) stop_unlisted(world, character, plan);
    /* A callback may have chosen another movement type or view since it was prepared. */
    if (!world_note(world, status ? status : character_prepare(world, character, plan))) {
        for (int i = 0; i < character->abilities.count; i++)
            character->abilities.items[i].leaving = false;
        abilities_free(&list);
        memory_free(states);
        return;
    }
    if (!keeps) replace_abilities(world, character, list);
    memory_free(character->scripted.states);
    character->scripted.states = states;
    adopt_all(world, character, plan);
    if (plan->has_capsules) character_set_shape(world, character, &plan->shape);
    start_plan(world, character);
}

static GaitStatus present_plan(World *world, const Character *character, Plan **out) {
    const Writer *encoded = &character->plan->encoded;
    return plan_for_encoded(world, reader_of(encoded->bytes.items, encoded->bytes.count),
                            name_of(character), out);
}

GaitStatus world_prepare_plans(World *world) {
    GaitStatus status = GAIT_OK;
    for (size_t i = 0; !status && i < world_character_count(world); i++) {
        Plan *plan;
        status = present_plan(world, world_character_at(world, i), &plan);
        if (!status) status = character_prepare(world, world_character_at(world, i), plan);
    }
    return status;
}

GaitStatus world_replan(World *world) {
    GaitStatus status = world_prepare_plans(world);
    for (size_t i = 0, count = world_character_count(world); !status && i < count; i++) {
        Plan *plan;
        status = present_plan(world, world_character_at(world, i), &plan);
        if (!status) character_follow_plan(world, world_character_at(world, i), plan);
    }
    return status;
}

static uint64_t birth_of(const World *world, CharacterId id, const Placement *placement) {
    const Point *at = &placement->position;
    double facts[] = {id, (double)world->state.tick, at->x, at->y, at->z};
    const char *name = placement->name ? placement->name : "";
    return XXH3_64bits_withSeed(facts, sizeof facts, XXH3_64bits(name, strlen(name)));
}

static void orient(World *world, Character *character, const Placement *placement) {
    vec3s up = placement->up, down = placement->gravity_direction;
    if (vec3_is_zero(up) && vec3_is_zero(down)) return;
    gravity_set_own(character, vec3_is_zero(down) ? glms_vec3_negate(up) : down);
    motor_set_up(world_crowd(world), &character->motor,
                 vec3_is_zero(up) ? glms_vec3_negate(down) : up);
    character_teleport(character, placement->position, placement->yaw);
}

GaitStatus character_spawn(World *world, const Value *description, const Placement *placement,
                           Character **out) {
    CharacterId id = world->state.last_character + 1;
    if (world->crowd.motors.count - world->removed_count >= MAX_CHARACTERS || id == 0)
        return world_fail(world, GAIT_TOO_LARGE, "a world has room for %d characters",
                          MAX_CHARACTERS);
    Plan *plan;
    GaitStatus status = plan_for(world, description, placement->name, &plan);
    if (!status) status = character_prepare(world, NULL, plan);
    if (status) return status;
    /* Loading its scripts may have spawned others. */
    id = world->state.last_character + 1;
    Character *character = character_create(id, placement->position, placement->yaw, plan);
    Value name = value_of_text(placement->name), key = value_of_text(placement->setup_key);
    if (!character || value_put(&character->scripted.traits, PATH("name"), &name) ||
        value_put(&character->scripted.traits, PATH("setup_key"), &key) ||
        (world->tracks_triggers && !visits_begin_move(character)) ||
        !crowd_add(&world->crowd, &character->motor)) {
        character_destroy(character);
        return GAIT_NO_MEMORY;
    }
    world->state.last_character = id;
    character->tick = world->state.tick;
    character->grounded_changed_at = (double)character->tick;
    character->identity.birth = birth_of(world, id, placement);
    character->random = XXH3_64bits_withSeed(&id, sizeof id, world->state.random);
    namesakes_join(world, gait_character(id), placement->name);
    orient(world, character, placement);
    *out = character;
    start_plan(world, character);
    return GAIT_OK;
}

void character_discard(World *world, Character *character) {
    namesakes_leave(world, gait_character(character->motor.id), name_of(character));
    character->removed = true;
    player_follow(world, character);
    viewers_follow(world, character);
    if (character->camera) camera_retire(world, character);
    FOR_EACH_INSTANCE(instance, character) retire(world, character, instance);
    world_release(world, &character->scripted.shared);
    if (character->identity.handle) world->hooks->forget(world, &character->identity);
    if (world->removed_count++ == 0 || character->motor.id < world->first_removed)
        world->first_removed = character->motor.id;
    world->revision++;
}

void character_remove(World *world, Character *character) {
    for (int i = 0; i < character->abilities.count; i++)
        ability_stop(world, character, &character->abilities.items[i], true);
    character_discard(world, character);
}

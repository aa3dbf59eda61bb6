#include "world/objects/characters.h"

#include "world/abilities/gravity.h"
#include "world/abilities/rules.h"
#include "world/camera/views.h"
#include "world/characters/animation.h"
#include "world/characters/shape.h"
#include "world/characters/triggers.h"
#include "world/input/players.h"
#include "world/objects/name_lookup.h"
#include "world/objects/props.h"
#include "world/parameters/effects.h"
#include "world/scripts/archetypes.h"
#include "world/scripts/assignment.h"
#include "world/scripts/selection.h"

#include <xxhash.h>

static const char *name_of(const Character *character) {
    return value_text(character_attribute(character, "name"));
}

static void retire(World *world, Character *character, Instance *instance) {
    if (instance->self.reference) world->hooks->retire_self(world, character, instance);
}

void camera_release_scripts(World *world, Character *character) {
    Camera *camera = character->camera;
    FOR_EACH_MODE(choice, &camera->view) retire(world, character, &choice->instance);
    if (camera->identity.handle) world->hooks->invalidate_handle(world, &camera->identity);
}

static const char *archetype_mode_key(const Archetype *archetype, Kind kind) {
    return value_text(value_get(&archetype->parts, kind_names[kind]));
}

static GaitStatus load_modes(World *world, const Selector *selector, Archetype *archetype,
                             Kind kind) {
    const Preset *preset;
    const char *key = archetype_mode_key(archetype, kind);
    GaitStatus status = key ? archetype_load_mode(world, archetype, kind, key, &preset) : GAIT_OK;
    FOR_EACH_MODE(choice, selector)
    if (!status)
        status = archetype_load_mode(world, archetype, kind,
                                     instance_script(&choice->instance)->key, &preset);
    return status;
}

GaitStatus character_prepare(World *world, Character *character, Archetype *archetype) {
    const Selector none = {0},
                   *views = character && character->camera ? &character->camera->view : &none;
    GaitStatus status =
        load_modes(world, character ? &character->movement : &none, archetype, KIND_MOVEMENT);
    return status || !archetype_mode_key(archetype, KIND_VIEW)
               ? status
               : load_modes(world, views, archetype, KIND_VIEW);
}

bool character_keeps_abilities(const Character *character, const Archetype *archetype) {
    bool same = (size_t)character->abilities.count == archetype->abilities.count;
    for (int i = 0; same && i < character->abilities.count; i++)
        same = presets_match(character->abilities.items[i].instance.preset,
                             archetype->abilities.items[i]);
    return same;
}

static void stop_unlisted(World *world, Character *character, const Archetype *archetype) {
    AbilityList *list = &character->abilities;
    for (int i = 0; i < list->count; i++) list->items[i].leaving = true;
    for (size_t i = 0; i < archetype->abilities.count; i++) {
        Ability *stays = abilities_match(list, archetype->abilities.items[i], (int)i);
        if (stays) stays->leaving = false;
    }
    abilities_changed(world, character);
}

/* `list` has an unused instance of each of the archetype's. */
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

static void sync_camera(World *world, Character *character) {
    bool wants = archetype_mode_key(character->archetype, KIND_VIEW) != NULL;
    if (wants == (character->camera != NULL)) return;
    if (!wants) camera_release_scripts(world, character);
    camera_destroy(character->camera);
    character->camera = wants ? camera_create() : NULL;
    Instance *view;
    if (character->camera &&
        selection_get_or_create(world, character, KIND_VIEW,
                                archetype_mode_key(character->archetype, KIND_VIEW), &view)) {
        camera_destroy(character->camera);
        character->camera = NULL;
    }
    if (character->camera) {
        character->camera->made_at = character->tick;
        character->camera->identity.generation =
            camera_generation(character->camera, &character->identity);
    } else if (wants) {
        world_defer_failure(world, GAIT_NO_MEMORY);
    }
}

/* Once its instances are those of its archetype. */
static void start_archetype(World *world, Character *character) {
    character_resolve(world, character);
    effects_set_animator_parameters(world, character, true);
    /* Before any callback, which may ask about its rig. */
    world_defer_failure(world, character_sync_animator(world, character));
    abilities_changed(world, character);
    selection_apply_archetype(world, character, KIND_MOVEMENT);
    sync_camera(world, character);
    selection_apply_archetype(world, character, KIND_VIEW);
    viewers_sync(world, character);
    character_listen(character);
    abilities_enforce_priority(world, character);
    player_sync(world, character);
    world->revision++;
}

static void upgrade_all(World *world, Character *character, Archetype *archetype) {
    Archetype *old = character->archetype;
    old->users--;
    archetype->users++;
    character->archetype = archetype;
    int place = 0;
    FOR_EACH_INSTANCE(instance, character) {
        const Script *script = instance_script(instance);
        const Preset *preset = script->kind == KIND_MOTOR ? archetype->motor
                               : script->kind == KIND_ABILITY
                                   ? archetype->abilities.items[place++]
                                   : archetype_mode(archetype, script->kind, script->key);
        /* There is none for the views of a camera that is going. */
        if (preset) instance_upgrade(world, character, instance, preset);
    }
    const Value *shared = value_get(&old->parts, "shared");
    if (character->scripted.shared && !value_equal(shared, value_get(&archetype->parts, "shared")))
        world->hooks->upgrade(world, character, NULL, shared);
}

void character_apply_archetype(World *world, Character *character, Archetype *archetype) {
    bool keeps = character_keeps_abilities(character, archetype);
    size_t state_count = value_table(archetype->states).length;
    bool *states = state_count ? memory_calloc(state_count, sizeof(bool)) : NULL;
    AbilityList list = {0};
    GaitStatus status = (state_count && !states) || (!keeps && !abilities_init(&list, archetype))
                            ? GAIT_NO_MEMORY
                            : GAIT_OK;
    if (!status && !keeps) stop_unlisted(world, character, archetype);
    /* A callback may have chosen another movement type or view since it was prepared. */
    if (!world_defer_failure(world,
                             status ? status : character_prepare(world, character, archetype))) {
        for (int i = 0; i < character->abilities.count; i++)
            character->abilities.items[i].leaving = false;
        abilities_free(&list);
        memory_free(states);
        return;
    }
    if (!keeps) replace_abilities(world, character, list);
    memory_free(character->scripted.states);
    character->scripted.states = states;
    upgrade_all(world, character, archetype);
    if (archetype->has_capsules) character_set_shape(world, character, &archetype->shape);
    start_archetype(world, character);
}

static GaitStatus current_archetype(World *world, const Character *character, Archetype **out) {
    const Writer *encoded = &character->archetype->encoded;
    return archetype_for_encoded(world, reader_of(encoded->bytes.items, encoded->bytes.count),
                                 name_of(character), out);
}

GaitStatus world_prepare_archetypes(World *world) {
    GaitStatus status = GAIT_OK;
    for (size_t i = 0; !status && i < world_character_count(world); i++) {
        Archetype *archetype;
        status = current_archetype(world, world_character_at(world, i), &archetype);
        if (!status) status = character_prepare(world, world_character_at(world, i), archetype);
    }
    return status;
}

GaitStatus world_rebuild_archetypes(World *world) {
    GaitStatus status = world_prepare_archetypes(world);
    for (size_t i = 0, count = world_character_count(world); !status && i < count; i++) {
        Archetype *archetype;
        status = current_archetype(world, world_character_at(world, i), &archetype);
        if (!status) character_apply_archetype(world, world_character_at(world, i), archetype);
    }
    return status;
}

static uint64_t generation_of(const World *world, CharacterId id, const Placement *placement) {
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
    Archetype *archetype;
    GaitStatus status = archetype_for(world, description, placement->name, &archetype);
    if (!status) status = character_prepare(world, NULL, archetype);
    if (status) return status;
    /* Loading its scripts may have spawned others. */
    id = world->state.last_character + 1;
    Character *character = character_create(id, placement->position, placement->yaw, archetype);
    Value name = value_of_text(placement->name), key = value_of_text(placement->setup_key);
    if (!character || value_put(&character->scripted.attributes, PATH("name"), &name) ||
        value_put(&character->scripted.attributes, PATH("setup_key"), &key) ||
        (world->tracks_triggers && !triggers_begin_move(character)) ||
        !crowd_add(&world->crowd, &character->motor)) {
        character_destroy(character);
        return GAIT_NO_MEMORY;
    }
    world->state.last_character = id;
    character->tick = world->state.tick;
    character->clock = world->state.clock;
    character->clock.time_scale = 1, character->clock.hit_stop = 0;
    character->grounded_changed_at = character_now(character);
    character->identity.generation = generation_of(world, id, placement);
    character->random = XXH3_64bits_withSeed(&id, sizeof id, world->state.random);
    name_lookup_add(world, gait_character(id), placement->name);
    orient(world, character, placement);
    *out = character;
    start_archetype(world, character);
    return GAIT_OK;
}

void character_discard(World *world, Character *character) {
    name_lookup_remove(world, gait_character(character->motor.id), name_of(character));
    character->removed = true;
    player_sync(world, character);
    viewers_sync(world, character);
    if (character->camera) camera_release_scripts(world, character);
    FOR_EACH_INSTANCE(instance, character) retire(world, character, instance);
    world_release(world, &character->scripted.shared);
    if (character->identity.handle) world->hooks->invalidate_handle(world, &character->identity);
    if (world->removed_count++ == 0 || character->motor.id < world->first_removed)
        world->first_removed = character->motor.id;
    world->revision++;
}

void character_remove(World *world, Character *character) {
    for (int i = 0; i < character->abilities.count; i++)
        ability_stop(world, character, &character->abilities.items[i], true);
    /* Props may have fallen asleep under its weight, or leaning on it. */
    props_disturb_near(world, character->motor.position,
                       character->motor.derived.extent + PROP_SUPPORT_GAP);
    character_discard(world, character);
}

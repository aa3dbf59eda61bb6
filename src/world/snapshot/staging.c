#include "world/snapshot/staging.h"

#include "world/camera/views.h"
#include "world/characters/animation.h"
#include "world/input/players.h"
#include "world/objects/bodies.h"
#include "world/objects/characters.h"
#include "world/objects/name_lookup.h"
#include "world/parameters/effects.h"
#include "world/parameters/layers.h"
#include "world/scripts/timers.h"
#include "world/state/events.h"

GaitStatus staging_add_body(Staging *staging, BodyId id, StagedBody *staged) {
    BodyId previous =
        staging->body_ids.count ? staging->body_ids.items[staging->body_ids.count - 1] : 0;
    GaitStatus status = GAIT_OK;
    if (id <= previous || id > staging->state.last_body || (staged && staged->body.id != id))
        status = GAIT_BAD_DATA;
    else if (!array_push(&staging->body_ids, id) ||
             (staged && !array_push(&staging->bodies, *staged)))
        status = GAIT_NO_MEMORY;
    if (status && staged) staged_body_free(staged);
    return status;
}

static bool is_text_or_nil(const Value *value) { return value_text(value) || value_is_nil(value); }

GaitStatus staging_add_character(World *world, Staging *staging, CharacterId id,
                                 Archetype *archetype, Value attributes, StagedCharacter **out) {
    size_t count = staging->characters.count;
    CharacterId previous = count ? staging->characters.items[count - 1].character->motor.id : 0;
    bool is_valid = id > previous && id <= staging->state.last_character &&
                    count < MAX_CHARACTERS && is_text_or_nil(value_get(&attributes, "name")) &&
                    is_text_or_nil(value_get(&attributes, "setup_key"));
    Character *character = is_valid ? character_create(id, (Point){0, 0, 0}, 0, archetype) : NULL;
    if (!character ||
        !array_push(&staging->characters, (StagedCharacter){.character = character})) {
        character_destroy(character);
        value_free(&attributes);
        return is_valid ? GAIT_NO_MEMORY : GAIT_BAD_DATA;
    }
    character->scripted.attributes = attributes;
    *out = &staging->characters.items[count];
    return player_build(world, character);
}

void staging_free(Staging *staging) {
    for (size_t i = 0; i < staging->bodies.count; i++) staged_body_free(&staging->bodies.items[i]);
    for (size_t i = 0; i < staging->characters.count; i++)
        character_destroy(staging->characters.items[i].character);
    value_free(&staging->state.attributes);
    value_free(&staging->scene_changes);
    value_free(&staging->migrated);
    memory_free(staging->body_ids.items);
    memory_free(staging->bodies.items);
    memory_free(staging->characters.items);
}

static void commit_bodies(World *world, Staging *staging) {
    for (size_t i = 0; i < staging->bodies.count; i++)
        world_defer_failure(world, staged_body_commit(world, &staging->bodies.items[i]));
    staging->bodies.count = 0;
    size_t wanted = staging->body_ids.count;
    for (size_t i = world_body_index(world, FIRST_EXTERNAL_BODY); i > wanted; i--) {
        BodyId id = world->bodies.items[i - 1]->id;
        if (wanted && staging->body_ids.items[wanted - 1] == id)
            wanted--;
        else
            body_remove(world, id);
    }
}

static Instance *counterpart(Character *character, const Instance *instance, int place) {
    const Script *script = instance_script(instance);
    if (script->kind == KIND_MOTOR) return &character->scripted.motor;
    if (script->kind == KIND_ABILITY)
        return (Instance *)abilities_match(&character->abilities, instance->preset, place);
    const Selector *selector = character_selector(character, script->kind);
    return selector ? selector_find(selector, script->key) : NULL;
}

/* A program may be holding any `self`, so each goes on as the same table. */
static void transfer_self_tables(World *world, Character *live, Character *staged) {
    int place = 0;
    FOR_EACH_INSTANCE(instance, live) {
        Instance *next = instance->self.reference ? counterpart(staged, instance, place) : NULL;
        place += instance_script(instance)->kind == KIND_ABILITY;
        if (!next) {
            if (instance->self.reference) world->hooks->retire_self(world, live, instance);
            continue;
        }
        next->self = instance->self;
        /* A handle among its values may now be another object's. */
        if (next->preset->has_references) next->self.shown = NULL;
        instance->self.reference = 0;
    }
}

static void restore_handle(World *world, GaitType type, CharacterId id, Identity *identity) {
    if (world->hooks) world->hooks->restore_handle(world, value_of_handle(type, id), identity);
}

void character_take_over(World *world, Character *live, Character *staged) {
    Camera *camera = staged->camera;
    bool same_camera =
        camera && live->camera && camera->identity.generation == live->camera->identity.generation;
    transfer_self_tables(world, live, staged);
    if (same_camera)
        camera->identity = live->camera->identity;
    else if (live->camera)
        camera_release_scripts(world, live);
    staged->identity = live->identity;
    staged->scripted.shared = live->scripted.shared;
    staged->scripted.observed = live->scripted.observed;
    world->revision += live->archetype != staged->archetype;
    character_clear(live);
    crowd_replace(&live->motor, &staged->motor);
    memcpy(&live->tick, &staged->tick, sizeof *live - offsetof(Character, tick));
    memory_free(staged);
    if (camera && !same_camera)
        restore_handle(world, GAIT_TYPE_CAMERA, live->motor.id, &camera->identity);
}

static bool is_same(const Character *live, const Character *staged) {
    return live->motor.id == staged->motor.id &&
           live->identity.generation == staged->identity.generation &&
           value_equal(character_attribute(live, "name"), character_attribute(staged, "name"));
}

/* Leaves only those that a staged one is to take over. */
static void discard_others(World *world, const Staging *staging) {
    const StagedCharacter *staged = staging->characters.items;
    for (size_t i = 0, next = 0, count = world_character_count(world); i < count; i++) {
        Character *live = world_character_at(world, i);
        while (next < staging->characters.count &&
               staged[next].character->motor.id < live->motor.id)
            next++;
        if (next == staging->characters.count || !is_same(live, staged[next].character))
            character_discard(world, live);
    }
}

/* There is room for them all. They are merged from the end, where the list grows. */
static void commit_characters(World *world, Staging *staging) {
    size_t live = world_character_count(world);
    Crowd *crowd = &world->crowd;
    crowd_changed(crowd);
    for (size_t i = crowd->motors.count = staging->characters.count; i-- > 0;) {
        Motor *staged = &staging->characters.items[i].character->motor;
        bool stays = live && crowd->motors.items[live - 1]->id == staged->id;
        crowd->motors.items[i] = stays ? crowd->motors.items[--live] : staged;
    }
    for (size_t i = 0; i < staging->characters.count; i++) {
        StagedCharacter *staged = &staging->characters.items[i];
        Character *character = world_character_at(world, i);
        if (character != staged->character) {
            character_take_over(world, character, staged->character);
        } else {
            CharacterId id = character->motor.id;
            name_lookup_add(world, gait_character(id),
                            value_text(character_attribute(character, "name")));
            restore_handle(world, GAIT_TYPE_CHARACTER, id, &character->identity);
            if (character->camera)
                restore_handle(world, GAIT_TYPE_CAMERA, id, &character->camera->identity);
            world->revision++;
        }
        staged->character = NULL;
    }
}

/* A snapshot names a carrier by its id, which may by now be that of one that it carries. */
static void break_attachment_cycle(Crowd *crowd, Motor *motor) {
    if (motor->attached_character && motor_is_under(crowd, motor, motor->attached_character))
        motor_attach(crowd, motor, 0, 0, false);
}

void character_resume(World *world, Character *character, Reader state) {
    break_attachment_cycle(&world->crowd, &character->motor);
    character_resolve(world, character);
    effects_set_animator_parameters(world, character, false);
    world_defer_failure(world, character_sync_animator(world, character));
    viewers_sync(world, character);
    timers_restored(world, character);
    world->has_ragdolls |= character->ragdoll != NULL;
    world->has_uneven_time = true;
    world->tracks_triggers |= character->overlaps != NULL;
    if (world->hooks) world->hooks->load_state(world, character, state);
}

void scene_resume(World *world, Value changes, Reader state) {
    if (!world->scene.preset) {
        value_free(&changes);
        return;
    }
    instance_take_changes(&world->scene, changes);
    if (world->scene_preset.has_references) world->scene.self.shown = NULL;
    instance_resolve(world, NULL, &world->scene);
    timers_restored(world, NULL);
    world->hooks->load_state(world, NULL, state);
}

void staging_commit(World *world, Staging *staging) {
    world->restoring = true;
    events_clear(world);
    while (world->changes.count) value_free(&world->changes.items[--world->changes.count].value);
    value_free(&world->state.attributes);
    world->state = staging->state;
    staging->state.attributes = NIL;
    world_apply_state(world);

    commit_bodies(world, staging);
    discard_others(world, staging);
    commit_characters(world, staging);
    world->players.count = 0;
    for (size_t i = 0; i < staging->characters.count; i++) {
        Character *character = world_character_at(world, i);
        character_resume(world, character, staging->characters.items[i].state);
        if (character->scripted.player && !array_push(&world->players, character))
            world_defer_failure(world, GAIT_NO_MEMORY);
    }
    players_restored(world);
    scene_resume(world, staging->scene_changes, staging->scene_state);
    staging->scene_changes = NIL;
    world->restoring = false;
}

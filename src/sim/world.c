#include "sim/world.h"

#include <stdlib.h>
#include <string.h>

static const Field fields[] = {
    FIELD(World, tick, FIELD_U64),
    FIELD(World, tick_rate, FIELD_DOUBLE, .min = 1, .max = 10000),
    FIELD(World, random, FIELD_U64),
    FIELD(World, last_body, FIELD_U32),
    FIELD(World, last_character, FIELD_U32),
    {.name = "gravity", .offset = offsetof(World, crowd.gravity), .type = FIELD_FLOAT, .max = 1e4},
};
const FieldTable world_fields = FIELD_TABLE(fields);

World *world_create(uint64_t seed) {
    static const char *const layers[] = {"default"};
    World *world = memory_calloc(1, sizeof *world);
    if (!world) return NULL;
    world->random = seed;
    world->space = space_create();
    world->crowd = (Crowd){.space = world->space, .gravity = 9.81f, .threads = 1};
    world_set_tick_rate(world, 60);
    if (world->space && action_names_init(&world->names.actions) &&
        event_names_init(&world->names.events) && parameter_names_init(&world->names.parameters) &&
        names_init(&world->names.abilities, MAX_ABILITY_NAMES, NULL, 0) &&
        names_init(&world->names.feet, MAX_FOOT_NAMES, NULL, 0) &&
        names_init(&world->names.layers, MAX_LAYERS, layers, COUNT_OF(layers)))
        return world;
    world_destroy(world);
    return NULL;
}

void world_destroy(World *world) {
    if (!world) return;
    for (size_t i = 0; i < world->crowd.motors.count; i++)
        character_destroy(world_character_at(world, i));
    memory_free(world->crowd.motors.items);
    world->crowd.motors.items = NULL;
    crowd_free(&world->crowd);
    if (world->space) space_destroy(world->space);
    for (size_t i = 0; i < world->meshes.count; i++) mesh_release(world->meshes.items[i]);
    names_free(&world->names.actions);
    names_free(&world->names.abilities);
    names_free(&world->names.events);
    names_free(&world->names.feet);
    names_free(&world->names.layers);
    names_free(&world->names.parameters);
    memory_free(world->meshes.items);
    memory_free(world->motions.items);
    memory_free(world->events.items);
    memory_free(world->kept_events.items);
    memory_free(world->touches.items);
    memory_free(world);
}

GaitStatus world_set_tick_rate(World *world, double tick_rate) {
    if (!field_accepts(fields_find(world_fields, "tick_rate"), &tick_rate)) return GAIT_BAD_VALUE;
    world->tick_rate = tick_rate;
    world->dt = 1 / tick_rate;
    return GAIT_OK;
}

GaitStatus world_add_body(World *world, Body *body) {
    if (space_body_count(world->space) >= MAX_BODIES || world->last_body == UINT32_MAX)
        return GAIT_TOO_LARGE;
    body->id = world->last_body + 1;
    body->settled = body->pose;
    GaitStatus status = crowd_add_body(&world->crowd, body);
    if (status == GAIT_OK) world->last_body++;
    return status;
}

/* The meshes are in order of hash. */
static size_t mesh_rank(const World *world, uint64_t hash) {
    size_t low = 0, high = world->meshes.count;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (mesh_hash(world->meshes.items[middle]) < hash)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

Mesh *world_find_mesh(const World *world, uint64_t hash) {
    size_t rank = mesh_rank(world, hash);
    if (rank == world->meshes.count || mesh_hash(world->meshes.items[rank]) != hash) return NULL;
    return world->meshes.items[rank];
}

GaitStatus world_adopt_mesh(World *world, Mesh **mesh) {
    Mesh *known = world_find_mesh(world, mesh_hash(*mesh));
    if (known || !array_reserve(&world->meshes, world->meshes.count + 1)) {
        mesh_release(*mesh);
        *mesh = known;
        return known ? GAIT_OK : GAIT_NO_MEMORY;
    }
    size_t rank = mesh_rank(world, mesh_hash(*mesh));
    Mesh **place = &world->meshes.items[rank];
    memmove(place + 1, place, (world->meshes.count++ - rank) * sizeof(Mesh *));
    *place = *mesh;
    return GAIT_OK;
}

GaitStatus world_add_character(World *world, Point position, double yaw, const MotorShape *shape,
                               Character **out) {
    Crowd *crowd = &world->crowd;
    if (crowd->motors.count - world->removed_count >= MAX_CHARACTERS ||
        world->last_character == UINT32_MAX)
        return GAIT_TOO_LARGE;
    Character *character = character_create(world->last_character + 1, position, yaw, shape);
    if (!character || (world->tracks_triggers && !visits_begin_move(character)) ||
        !crowd_add(crowd, &character->motor)) {
        character_destroy(character);
        return GAIT_NO_MEMORY;
    }
    character->grounded_changed_at = (double)world->tick;
    world->last_character++;
    *out = character;
    return GAIT_OK;
}

void world_remove_character(World *world, Character *character) {
    character->removed = true;
    if (world->removed_count == 0 || character->motor.id < world->first_removed)
        world->first_removed = character->motor.id;
    world->removed_count++;
}

Character *world_find_character(const World *world, CharacterId id) {
    Character *character = (Character *)crowd_find(&world->crowd, id);
    return character && !character->removed ? character : NULL;
}

void world_drop_removed(World *world) {
    Crowd *crowd = &world->crowd;
    size_t next = crowd_index(crowd, world->first_removed), kept = next;
    for (; world->removed_count > 0; next++) {
        Character *character = world_character_at(world, next);
        if (character->removed) {
            crowd_forget(&character->motor);
            character_destroy(character);
            world->removed_count--;
        } else {
            crowd->motors.items[kept++] = &character->motor;
        }
    }
    memmove(crowd->motors.items + kept, crowd->motors.items + next,
            (crowd->motors.count - next) * sizeof(Motor *));
    crowd->motors.count -= next - kept;
}

/* SplitMix64 */
uint64_t world_random(World *world) {
    uint64_t bits = world->random += 0x9e3779b97f4a7c15;
    bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9;
    bits = (bits ^ bits >> 27) * 0x94d049bb133111eb;
    return bits ^ bits >> 31;
}

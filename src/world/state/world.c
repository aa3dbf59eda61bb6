#include "world/state/world.h"

static const Field fields[] = {
    FIELD(WorldState, tick, FIELD_U64, .max = 0x1p53),
    FIELD(WorldState, tick_rate, FIELD_DOUBLE, .min = 1, .max = 10000),
    CLOCK_FIELDS(WorldState),
    FIELD(WorldState, gravity, FIELD_FLOAT, .max = MAX_GRAVITY),
    FIELD(WorldState, random, FIELD_U64),
    FIELD(WorldState, last_body, FIELD_U32, .max = FIRST_EXTERNAL_BODY - 1),
    FIELD(WorldState, last_character, FIELD_U32),
    FIELD(WorldState, paths.debt, FIELD_U32),
    FIELD(WorldState, paths.last_ticket, FIELD_U32),
    FIELD(WorldState, paths.front, FIELD_U32),
    FIELD(WorldState, paths.next_front, FIELD_U32),
};
const FieldTable world_fields = FIELD_TABLE(fields);

void characters_remove(Characters *list, const Character *character) {
    size_t kept = 0;
    for (size_t i = 0; i < list->count; i++)
        if (list->items[i] != character) list->items[kept++] = list->items[i];
    list->count = kept;
}

static bool init_motor(World *world) {
    GaitEntry entries[] = {{gait_string("key"), gait_string("motor")},
                           {gait_string("name"), gait_string("motor")}};
    Value source = gait_table((GaitTable){.entries = entries, .count = COUNT_OF(entries)});
    return !value_copy(&source, &source) &&
           !script_init(&world->motor, KIND_MOTOR, source, &world->names, &world->error);
}

World *world_create(uint64_t seed) {
    World *world = memory_calloc(1, sizeof *world);
    if (!world) return NULL;
    world->state =
        (WorldState){.tick_rate = 60, .clock = STEADY_CLOCK, .gravity = 9.81f, .random = seed};
    world->last_external_body = FIRST_EXTERNAL_BODY - 1;
    world->buffered_names.limit = MAX_NAMES;
    world->space = space_create();
    world->crowd = (Crowd){.space = world->space, .threads = 1};
    world_apply_state(world);
    if (world->space && name_tables_init(&world->names) && init_motor(world)) return world;
    world_destroy(world);
    return NULL;
}

void event_free(Event *event) {
    for (size_t i = 0; i < event->emitted_count; i++) value_free(&event->emitted[i]);
    memory_free(event->emitted);
}

void event_buffer_clear(EventBuffer *kept) {
    for (size_t i = 0; i < kept->list.count; i++)
        event_free(&(Event){.emitted = kept->blocks.items[i],
                            .emitted_count = 1 + kept->list.items[i].argument_count});
    kept->list.count = kept->blocks.count = 0;
}

static void free_objects(World *world) {
    for (size_t i = 0; i < world->crowd.motors.count; i++)
        character_destroy(world_character_at(world, i));
    for (size_t i = 0; i < world->bodies.count; i++) {
        value_free(&world->bodies.items[i]->attributes);
        prop_destroy(world->bodies.items[i]->prop);
        memory_free(world->bodies.items[i]->joint);
        memory_free(world->bodies.items[i]->saved.bytes.items);
        memory_free(world->bodies.items[i]);
    }
    meshes_free(&world->meshes);
    for (size_t i = 0; i < world->archetypes.count; i++)
        archetype_destroy(world->archetypes.items[i]);
    for (size_t i = 0; i < world->changes.count; i++) value_free(&world->changes.items[i].value);
    for (size_t i = 0; i < world->events.count; i++) event_free(&world->events.items[i]);
    event_buffer_clear(&world->kept);
    event_buffer_clear(&world->published);
}

void world_destroy(World *world) {
    if (!world) return;
    if (world->replication) world->replication->destroy(world);
    if (world->navigation) world->navigation_hooks->destroy(world);
    if (world->physics) world->physics->destroy(world);
    free_objects(world);
    crowd_free(&world->crowd);
    space_destroy(world->space);
    instance_free(&world->scene);
    preset_free(&world->scene_preset);
    script_free(&world->motor);
    name_tables_free(&world->names);
    for (size_t i = 0; i < world->named.capacity; i++)
        if (world->named.slots[i].value)
            memory_free(map_get_pointer(&world->named, world->named.slots[i].key));
    map_free(&world->joints);
    map_free(&world->named);
    map_free(&world->archetypes_by_key);
    value_free(&world->state.attributes);
    value_free(&world->scopes);
    names_free(&world->buffered_names);
    void *blocks[] = {world->crowd.motors.items,
                      world->players.items,
                      world->viewers.items,
                      world->bodies.items,
                      world->dirty_bodies.items,
                      world->archetypes.items,
                      world->changes.items,
                      world->events.items,
                      world->kept.list.items,
                      world->kept.blocks.items,
                      world->published.list.items,
                      world->published.blocks.items,
                      world->touches.items,
                      world->scratch.bytes.items,
                      world->layouts.bytes.items,
                      world->own_layouts,
                      world->error.items,
                      world->root_motions.items,
                      world};
    for (size_t i = 0; i < COUNT_OF(blocks); i++) memory_free(blocks[i]);
}

void world_apply_state(World *world) {
    world->tick_length = 1 / world->state.tick_rate;
    world->dt = world->state.clock.rate * world->tick_length;
    world->has_uneven_time = true;
    world->crowd.gravity = world->state.gravity;
}

GaitStatus world_fail(World *world, GaitStatus status, const char *format, ...) {
    va_list values;
    va_start(values, format);
    text_add_list(world_error(world), format, values);
    va_end(values);
    return status;
}

GaitStatus world_fail_unknown(World *world, const char *noun, const Suggestion *suggestion) {
    world_fail(world, GAIT_UNKNOWN_NAME, "unknown %s '%.300s'", noun, suggestion->word);
    text_add_suggestion(&world->error, suggestion);
    return GAIT_UNKNOWN_NAME;
}

GaitStatus world_request(World *world, const char *name, const Value *arguments, size_t count,
                         Value *result) {
    if (result) *result = NIL;
    if (!world->hooks)
        return world_fail(world, GAIT_NO_SCRIPTS, "%s", gait_status_text(GAIT_NO_SCRIPTS));
    return world->hooks->request(world, name, arguments, count, result);
}

Character *world_find_character(const World *world, CharacterId id) {
    Character *character = (Character *)crowd_find(&world->crowd, id);
    return character && !character->removed ? character : NULL;
}

size_t world_body_index(const World *world, BodyId id) {
    return LOWER_BOUND(i, world->bodies.count, world->bodies.items[i]->id < id);
}

BodyInfo *world_find_body(const World *world, BodyId id) {
    size_t index = world_body_index(world, id);
    bool found = index < world->bodies.count && world->bodies.items[index]->id == id;
    return found ? world->bodies.items[index] : NULL;
}

bool world_has(const World *world, const Value *handle) {
    if (handle->type != GAIT_TYPE_BODY && handle->type != GAIT_TYPE_CHARACTER) return true;
    if (handle->handle.removed) return false;
    if (handle->type == GAIT_TYPE_BODY) return world_find_body(world, handle->handle.id) != NULL;
    return world_find_character(world, handle->handle.id) != NULL;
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

bool world_is_stepped(const World *world, const Character *character) {
    for (size_t i = 0; world->isolated && i < world->isolated->motors.count; i++)
        if (world->isolated->motors.items[i] == &character->motor) return true;
    return !world->isolated;
}

/* SplitMix64 */
uint64_t random_next(uint64_t *generator) {
    uint64_t bits = *generator += 0x9e3779b97f4a7c15;
    bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9;
    bits = (bits ^ bits >> 27) * 0x94d049bb133111eb;
    return bits ^ bits >> 31;
}

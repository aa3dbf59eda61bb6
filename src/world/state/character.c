#include "world/state/character.h"

#define INPUT(member)                                                                              \
    FIELD(Character, member, FIELD_FLOAT, .min = -MAX_ACTION_VALUE, .max = MAX_ACTION_VALUE,       \
          .length = 2, .stride = sizeof(float))

static const Field fields[] = {
    FIELD(Character, tick, FIELD_U64, .max = 0x1p53),
    CLOCK_FIELDS(Character),
    FIELD(Character, missed_turn, FIELD_FLOAT, .min = -180, .max = 180),
    FIELD(Character, random, FIELD_U64),
    INPUT(raw_input),
    INPUT(input),
    INPUT(last_raw_input),
    FIELD(Character, own_gravity, FIELD_VEC, .min = -1.001, .max = 1.001),
    FIELD(Character, dead, FIELD_BOOL),
    FIELD(Character, was_grounded, FIELD_BOOL),
    FIELD(Character, was_crushed, FIELD_BOOL),
    FIELD(Character, resizing, FIELD_BOOL),
    FIELD(Character, look_yaw, FIELD_DOUBLE, .min = -180, .max = 180),
    FIELD(Character, look_pitch, FIELD_DOUBLE, .min = -90, .max = 90),
    FIELD(Character, grounded_changed_at, FIELD_DOUBLE),
    FIELD(Character, wanted_radius, FIELD_FLOAT, .min = MIN_RADIUS, .max = MAX_RADIUS),
    FIELD(Character, wanted_height, FIELD_FLOAT, .max = MAX_HEIGHT),
    FIELD(Character, teleport_count, FIELD_U32),
    FIELD(Character, inside_layers, FIELD_LAYERS),
};
const FieldTable character_fields = FIELD_TABLE(fields);

Character *character_create(CharacterId id, Point position, double yaw, Archetype *archetype) {
    Character *character = memory_alloc(sizeof *character);
    if (!character) return NULL;
    motor_init(&character->motor, id, position, yaw_wrap(yaw), &archetype->shape);
    memset(&character->tick, 0, sizeof *character - offsetof(Character, tick));
    character->clock = STEADY_CLOCK;
    character->look_yaw = character->motor.yaw;
    character->wanted_radius = archetype->motor->settings.motor.radius;
    character->wanted_height = archetype->motor->settings.motor.height;
    character->scripted.motor = instance_of(archetype->motor);
    character->archetype = archetype;
    archetype->users++;
    size_t states = value_table(archetype->states).length;
    if (states) character->scripted.states = memory_calloc(states, sizeof(bool));
    if (abilities_init(&character->abilities, archetype) && (!states || character->scripted.states))
        return character;
    character_destroy(character);
    return NULL;
}

void character_clear(Character *character) {
    ScriptData *scripted = &character->scripted;
    character->archetype->users--;
    abilities_free(&character->abilities);
    selector_free(&character->movement);
    instance_free(&scripted->motor);
    camera_destroy(character->camera);
    agent_destroy(character->agent);
    value_free(&scripted->attributes);
    if (scripted->player) memory_free(scripted->player->bindings.items);
    if (character->overlaps) memory_free(character->overlaps->inside.items);
    if (character->animation) offset_cache_clear(&character->animation->offsets);
    void *blocks[] = {scripted->player,           scripted->states,        character->overlaps,
                      character->history.samples, character->actions.more, character->parameters,
                      character->ragdoll,         character->animation,    character->targets};
    for (size_t i = 0; i < COUNT_OF(blocks); i++)
        if (blocks[i]) memory_free(blocks[i]);
}

void character_destroy(Character *character) {
    if (character) character_clear(character);
    memory_free(character);
}

Instance *instance_walk_next(InstanceWalk *walk) {
    Character *character = walk->character;
    while (!walk->choice) {
        int index = walk->index++ - 2, count = character->abilities.count;
        if (index == -2) return &character->scripted.motor;
        if (index >= 0 && index < count) return &character->abilities.items[index].instance;
        if (index > count || (index == count && !character->camera)) return NULL;
        walk->choice = index < 0 ? character->movement.first : character->camera->view.first;
    }
    Instance *instance = &walk->choice->instance;
    walk->choice = walk->choice->next;
    return instance;
}

static uint64_t events_handled_by(const Instance *instance) {
    return instance ? instance_script(instance)->listens : 0;
}

void character_listen(Character *character) {
    uint64_t heard = character->scripted.observed | events_handled_by(character->movement.current) |
                     events_handled_by(character->camera ? character->camera->view.current : NULL);
    for (int i = 0; i < character->abilities.count; i++)
        heard |= events_handled_by(&character->abilities.items[i].instance);
    if (character->scripted.states)
        heard |= event_bit(EVENT_TRIGGER_ENTER) | event_bit(EVENT_TRIGGER_EXIT);
    character->listeners = heard;
}

float character_height(const Character *character) {
    const MotorShape *shape = &character->motor.shape;
    float top = 0;
    for (const Capsule *part = shape->capsules; part < shape->capsules + shape->count; part++)
        top = fmaxf(top, fmaxf(part->a.y, part->b.y) + part->radius);
    return top;
}

float character_radius(const Character *character) {
    return character->motor.shape.capsules[0].radius;
}

float character_speed(const Character *character) {
    const Motor *motor = &character->motor;
    if (motor_grounded(motor)) return glms_vec3_norm(motor->velocity);
    return glms_vec3_norm(vec3_flatten(motor_relative_velocity(motor), motor->axes.up));
}

void character_teleport(Character *character, Point position, double yaw) {
    Camera *camera = character->camera;
    if (camera) {
        Point shift = point_subtract(position, character->motor.position);
        camera->position = point_sum(camera->position, shift);
        camera->pivot = point_sum(camera->pivot, shift);
        camera->cut_count++;
    }
    motor_teleport(&character->motor, position, yaw_wrap(yaw));
    if (character->overlaps) character->overlaps->moved_from = position;
    character->teleport_count++;
}

/* gait/character.h. */
#include "api/request.h"
#include "world/characters/motor_commands.h"
#include "world/objects/changes.h"
#include "world/objects/characters.h"
#include "world/objects/items.h"
#include "world/objects/name_lookup.h"
#include "world/parameters/effects.h"
#include "world/scripts/assignment.h"

#include <float.h>

GaitCharacterDef gait_character_def_default(void) {
    return (GaitCharacterDef){.radius = DEFAULT_RADIUS, .height = DEFAULT_HEIGHT};
}

/* A size is left out while it is the default, whether as a float or as a double. */
static GaitStatus put_size(World *world, const char *name, double size, float usual, Value *sizes) {
    Value value = gait_number(size);
    TRY(api_check(world, *kind_field(KIND_MOTOR, name), value));
    return (float)size == usual ? GAIT_OK : value_put(sizes, PATH(name), &value);
}

static GaitStatus spawn_bare(World *world, const GaitCharacterDef *def, const Value *sizes,
                             GaitCharacterId *out) {
    SCOPED_VALUE(description);
    Character *character;
    if (def->height < 2 * def->radius)
        return world_fail(world, GAIT_BAD_VALUE, "'height' must be at least twice the radius");
    TRY(value_put(&description, PATH("motor"), sizes));
    TRY(character_spawn(world, &description,
                        &(Placement){def->position, def->yaw, .name = def->name}, &character));
    if (out) *out = character->motor.id;
    return GAIT_OK;
}

/* It adds the rest of the definition's members to `keys`. */
static GaitStatus spawn_described(World *world, const GaitCharacterDef *def, Value *keys,
                                  GaitCharacterId *out) {
    Value description = def->description, position = gait_vec(def->position),
          yaw = gait_number(def->yaw), name = gait_string(def->name), made = NIL;
    ACCEPT(description);
    if (!value_is_nil(&description))
        TRY(api_check(world, (Field){.name = "description", .type = FIELD_TABLE}, description));
    TRY(value_put(keys, PATH("position"), &position));
    TRY(value_put(keys, PATH("yaw"), &yaw));
    TRY(value_put(keys, PATH("name"), &name));
    GaitStatus status = api_request(world, GAIT_SCRIPT, "spawn",
                                    ARGUMENTS(gait_string(def->file), *keys, description), &made);
    /* It is there even if one of its scripts has failed in starting. */
    if (out && !value_is_nil(&made)) *out = made.handle.id;
    return status;
}

GaitStatus gait_world_add_character(GaitWorld *world, const GaitCharacterDef *def,
                                    GaitCharacterId *out) {
    API_CALL;
    REQUIRE(def);
    SCOPED_VALUE(sizes);
    TRY(api_check_point(world, "position", def->position));
    TRY(api_check_number(world, "yaw", def->yaw, -DBL_MAX, DBL_MAX));
    TRY(put_size(world, "radius", def->radius, DEFAULT_RADIUS, &sizes));
    TRY(put_size(world, "height", def->height, DEFAULT_HEIGHT, &sizes));
    if (def->file || !value_is_nil(&def->description))
        return spawn_described(world, def, &sizes, out);
    RETURN_ENTERED(spawn_bare(world, def, &sizes, out));
}

GaitStatus gait_world_remove_character(GaitWorld *world, GaitCharacterId character) {
    API_CALL;
    FIND_CHARACTER(found, character);
    RETURN_ENTERED(change_remove(world, gait_character(character)));
}

size_t gait_world_characters(const GaitWorld *world, GaitCharacterId *characters, size_t capacity) {
    size_t count = 0;
    for (size_t i = 0; world && i < world->crowd.motors.count; i++) {
        const Character *character = world_character_at(world, i);
        if (!character->removed) LIST_ITEM(characters, capacity, count, character->motor.id);
    }
    return count;
}

size_t gait_world_players(const GaitWorld *world, GaitCharacterId *characters, size_t capacity) {
    size_t count = 0;
    for (size_t i = 0; world && i < world->players.count; i++)
        LIST_ITEM(characters, capacity, count, world->players.items[i]->motor.id);
    return count;
}

GaitStatus gait_world_add_player(GaitWorld *world, GaitCharacterId *character, int *number) {
    API_CALL;
    SCOPED_VALUE(made);
    GaitStatus status = api_request(world, GAIT_SCRIPT, "add_player", NULL, 0, &made);
    GaitTable pair = value_table(&made);
    if (character && pair.length) *character = pair.items[0].handle.id;
    if (number && pair.length) *number = (int)pair.items[1].integer;
    return status;
}

GaitStatus gait_world_remove_player(GaitWorld *world, int number) {
    API_CALL;
    return api_request(world, GAIT_BAD_VALUE, "remove_player", ARGUMENTS(gait_integer(number)),
                       NULL);
}

GaitCharacterId gait_world_find_character(const GaitWorld *world, const char *name) {
    if (!world) return 0;
    if (name) return name_lookup_oldest(world, GAIT_TYPE_CHARACTER, name);
    return world->players.count ? world->players.items[0]->motor.id : 0;
}

GaitStatus gait_character_state(const GaitWorld *world, GaitCharacterId character,
                                GaitCharacterState *out) {
    READ_CALL;
    FIND_CHARACTER(found, character);
    REQUIRE(out);
    const Motor *motor = &found->motor;
    bool has_ground = motor_grounded(motor) && space_find(world->space, motor->ground.body);
    *out = (GaitCharacterState){.velocity = point_from_vec3(motor->velocity),
                                .up = point_from_vec3(motor->axes.up),
                                .yaw = motor->yaw,
                                .grounded = motor_grounded(motor),
                                .crushed = motor->crushed,
                                .ground_body = has_ground ? motor->ground.body : 0};
    api_give_pose(motor_pose(motor), &out->position, &out->rotation);
    return GAIT_OK;
}

GaitStatus gait_character_set_param(GaitWorld *world, GaitCharacterId character, const char *name,
                                    double value) {
    const Field *field = name ? kind_field(KIND_MOTOR, name) : NULL;
    bool is_flag = field && field->type == FIELD_BOOL && !isnan(value);
    return gait_script_set(world, character, "motor", name,
                           is_flag ? gait_boolean(value != 0) : gait_number(value));
}

GaitStatus gait_character_set_yaw(GaitWorld *world, GaitCharacterId character, double yaw) {
    return gait_character_set(world, character, "yaw", gait_number(yaw));
}

GaitStatus gait_character_teleport(GaitWorld *world, GaitCharacterId character, GaitVec3 position) {
    API_CALL;
    FIND_CHARACTER(found, character);
    TRY(api_check_point(world, "position", position));
    character_teleport(found, position, found->motor.yaw);
    return GAIT_OK;
}

GaitStatus gait_character_move(GaitWorld *world, GaitCharacterId character, GaitVec3 displacement,
                               GaitVec3 *moved) {
    API_CALL;
    FIND_CHARACTER(found, character);
    TRY(api_check_vec(world, "displacement", displacement, MAX_MOVE));
    vec3s made = motor_move(world_crowd(world), &found->motor, vec3_from_point(displacement));
    if (moved) *moved = point_from_vec3(made);
    return GAIT_OK;
}

GaitStatus gait_character_drop_through(GaitWorld *world, GaitCharacterId character, bool *dropped) {
    API_CALL;
    FIND_CHARACTER(found, character);
    bool did = motor_drop_through(world_crowd(world), &found->motor);
    if (dropped) *dropped = did;
    return GAIT_OK;
}

GaitStatus gait_character_impulse(GaitWorld *world, GaitCharacterId character, GaitVec3 change) {
    API_CALL;
    FIND_CHARACTER(found, character);
    TRY(api_check_vec(world, "change", change, MAX_SPEED));
    return character_impulse(world, found, vec3_from_point(change));
}

GaitStatus gait_character_local_velocity(const GaitWorld *world, GaitCharacterId character,
                                         GaitVec3 *out) {
    READ_CALL;
    FIND_CHARACTER(found, character);
    REQUIRE(out);
    const Axes *axes = &found->motor.axes;
    vec3s velocity = motor_relative_velocity(&found->motor);
    *out = (GaitVec3){glms_vec3_dot(velocity, axes->right), glms_vec3_dot(velocity, axes->up),
                      glms_vec3_dot(velocity, axes->forward)};
    return GAIT_OK;
}

GaitStatus gait_character_set_local_velocity(GaitWorld *world, GaitCharacterId character,
                                             GaitVec3 velocity) {
    API_CALL;
    FIND_CHARACTER(found, character);
    TRY(api_check_vec(world, "velocity", velocity, MAX_SPEED / 2));
    Motor *motor = &found->motor;
    motor_set_relative_velocity(motor, axes_apply_forward(&motor->axes, vec3_from_point(velocity)));
    return GAIT_OK;
}

GaitStatus gait_character_attach(GaitWorld *world, GaitCharacterId character, GaitValue carrier,
                                 bool solid) {
    API_CALL;
    FIND_CHARACTER(found, character);
    TRY(api_check_other(world, "carrier", carrier));
    return character_attach(world, found, carrier, solid);
}

GaitStatus gait_character_ignore(GaitWorld *world, GaitCharacterId character, GaitValue other) {
    API_CALL;
    FIND_CHARACTER(found, character);
    TRY(api_check_other(world, "other", other));
    character_ignore(found, other);
    return GAIT_OK;
}

static GaitStatus redescribe(World *world, GaitCharacterId character, const char *method,
                             Value value) {
    API_CALL;
    FIND_CHARACTER(found, character);
    ACCEPT(value);
    return api_invoke(world, gait_character(character), method, value);
}

GaitStatus gait_character_set_movement(GaitWorld *world, GaitCharacterId character,
                                       GaitValue movement) {
    return redescribe(world, character, "set_movement", movement);
}

GaitStatus gait_character_set_abilities(GaitWorld *world, GaitCharacterId character,
                                        GaitValue abilities) {
    return redescribe(world, character, "set_abilities", abilities);
}

GaitStatus gait_character_set_items(GaitWorld *world, GaitCharacterId character, GaitValue items) {
    return redescribe(world, character, "set_items", items);
}

GaitStatus gait_character_set_input_map(GaitWorld *world, GaitCharacterId character,
                                        GaitValue input_map) {
    return redescribe(world, character, "set_input_map", input_map);
}

GaitStatus gait_character_capsules(const GaitWorld *world, GaitCharacterId character,
                                   GaitCapsule *capsules, size_t capacity, size_t *count) {
    READ_CALL;
    REQUIRE_LIST(capsules, capacity, count);
    FIND_CHARACTER(found, character);
    for (int i = 0; i < found->motor.shape.count; i++) {
        Capsule own = found->motor.shape.capsules[i];
        LIST_ITEM(
            capsules, capacity, *count,
            (GaitCapsule){{own.a.x, own.a.y, own.a.z}, {own.b.x, own.b.y, own.b.z}, own.radius});
    }
    return GAIT_OK;
}

GaitStatus gait_character_set_capsules(GaitWorld *world, GaitCharacterId character,
                                       GaitValue capsules) {
    API_CALL;
    FIND_CHARACTER(found, character);
    ACCEPT(capsules);
    RETURN_ENTERED(change_capsules(world, found, &capsules));
}

GaitStatus gait_character_steering(GaitWorld *world, GaitCharacterId character, GaitSteering *out) {
    API_CALL;
    FIND_CHARACTER(found, character);
    REQUIRE(out);
    *out = (GaitSteering){INFINITY, true, 0};
    if (!found->movement.current) return GAIT_OK;
    SCOPED_VALUE(answer);
    TRY(api_request(world, GAIT_SCRIPT, "steering", ARGUMENTS(gait_character(character)), &answer));
    *out = (GaitSteering){gait_value_number(*value_get(&answer, "max_turn_rate")),
                          value_is_true(value_get(&answer, "strafes")),
                          gait_value_number(*value_get(&answer, "turn"))};
    return GAIT_OK;
}

GaitStatus gait_character_item(GaitWorld *world, GaitCharacterId character, int slot,
                               GaitValue *out) {
    API_CALL;
    FIND_CHARACTER(found, character);
    REQUIRE(out);
    TRY(api_check_number(world, "slot", slot, 1, MAX_ITEM_SLOTS));
    return api_give_copy(world, *character_item(found, slot), out);
}

GaitStatus gait_character_equip(GaitWorld *world, GaitCharacterId character, const char *item) {
    API_CALL;
    FIND_CHARACTER(found, character);
    REQUIRE(item);
    RETURN_ENTERED(character_equip(world, found, item));
}

GaitStatus gait_character_states(const GaitWorld *world, GaitCharacterId character,
                                 GaitNamedState *states, size_t capacity, size_t *count) {
    READ_CALL;
    FIND_CHARACTER(found, character);
    REQUIRE_LIST(states, capacity, count);
    FOR_EACH_ITEM(state, found->archetype->states)
    LIST_ITEM(
        states, capacity, *count,
        (GaitNamedState){value_text(value_get(state, "name")), found->scripted.states[*count]});
    return GAIT_OK;
}

GaitStatus gait_character_in_state(GaitWorld *world, GaitCharacterId character, const char *state,
                                   bool *out) {
    API_CALL;
    FIND_CHARACTER(found, character);
    REQUIRE(state);
    REQUIRE(out);
    size_t place;
    TRY(state_index(world, found, state, &place));
    *out = found->scripted.states[place];
    return GAIT_OK;
}

GaitStatus gait_character_set_state(GaitWorld *world, GaitCharacterId character, const char *state,
                                    bool on) {
    API_CALL;
    FIND_CHARACTER(found, character);
    REQUIRE(state);
    RETURN_ENTERED(character_set_state(world, found, state, on));
}

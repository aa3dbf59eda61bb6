#include "net/input.h"

#include "math/exact.h"
#include "net/trajectory.h"

enum {
    NEW_VALUES = 1,
    NEW_DELTAS = 2,
    HAS_LATCHED = 4,
    NEW_YAW = 8,
    NEW_PITCH = 16,
    NEW_PLATFORM = 32
};

void input_capture(const Character *character, Input *input) {
    *input = (Input){.latched = character->actions.latched};
    for (int action = 0; action < MAX_ACTIONS; action++) {
        input->values[action] = actions_get(&character->actions, action);
        input->deltas[action] = actions_delta(&character->actions, action);
    }
}

void input_limit_sticks(Input *input) {
    for (int action = ACTION_HORIZONTAL; action <= ACTION_TURN; action++)
        input->values[action] = glm_clamp(input->values[action], -1, 1);
    input->deltas[ACTION_HORIZONTAL] = input->deltas[ACTION_FORWARD] = 0;
}

void input_hold(Input *input) {
    memset(input->deltas, 0, sizeof input->deltas);
    input->latched = 0;
    input->has_look = input->is_waiting = false;
}

void input_apply(World *world, Character *character, const Input *input) {
    Actions *actions = &character->actions;
    if (actions->more) memset(actions->more->deltas, 0, sizeof actions->more->deltas);
    for (int action = 0; action < (int)world->names.actions.texts.count; action++) {
        world_defer_failure(world, actions_set(actions, action, input->values[action]));
        if (input->deltas[action] != 0)
            world_defer_failure(world, actions_add_delta(actions, action, input->deltas[action]));
    }
    actions->latched = input->latched;
    if (!input->is_waiting) return;
    character->clock.hit_stop = fmax(character->clock.hit_stop, world->tick_length);
    world->has_uneven_time = true;
}

/* Its twist about the rider's up. */
static float yaw_of_platform(const Body *body, const Motor *rider) {
    versors turn = body->settled.rotation;
    float sine = glms_vec3_dot(vec3_of(turn.x, turn.y, turn.z), rider->axes.up);
    return (float)yaw_wrap(-2 * atan2_degrees(sine, turn.w));
}

void input_capture_look(const World *world, const Character *character, Input *input) {
    const Body *body = ridden_body(world, &character->motor);
    input->has_look = true;
    input->look_yaw = character->look_yaw;
    input->look_pitch = character->look_pitch;
    input->platform = body ? body->id : 0;
    input->platform_yaw = body ? yaw_of_platform(body, &character->motor) : 0;
}

void input_apply_look(const World *world, Character *character, const Input *input) {
    if (!input->has_look) return;
    const Body *body = input->platform ? ridden_body(world, &character->motor) : NULL;
    float turn = body && body->id == input->platform
                     ? yaw_of_platform(body, &character->motor) - input->platform_yaw
                     : 0;
    character->look_yaw = yaw_wrap(input->look_yaw + turn);
    character->look_pitch = input->look_pitch;
}

static uint64_t changes_in(const float *before, const float *now, const int *actions, int count) {
    uint64_t changed = 0;
    for (int i = 0; i < count; i++)
        if (before[actions[i]] != now[actions[i]]) changed |= bit_of(i);
    return changed;
}

static void write_changes(uint64_t changed, const float *now, const int *actions, Writer *writer) {
    if (changed) write_varint(writer, changed);
    for (; changed; changed &= changed - 1)
        write_float(writer, now[actions[__builtin_ctzll(changed)]]);
}

void input_write(const Input *before, const Input *input, const int *actions, int action_count,
                 Writer *writer) {
    uint64_t values = changes_in(before->values, input->values, actions, action_count);
    uint64_t deltas = changes_in(before->deltas, input->deltas, actions, action_count);
    uint64_t latched = 0;
    for (int i = 0; i < action_count; i++)
        if (input->latched & bit_of(actions[i])) latched |= bit_of(i);
    bool turns = input->look_yaw != before->look_yaw,
         tilts = input->look_pitch != before->look_pitch;
    bool rides = input->platform != before->platform || input->platform_yaw != before->platform_yaw;
    write_u8(writer, (rides ? NEW_PLATFORM : 0) | (values ? NEW_VALUES : 0) |
                         (deltas ? NEW_DELTAS : 0) | (latched ? HAS_LATCHED : 0) |
                         (turns ? NEW_YAW : 0) | (tilts ? NEW_PITCH : 0));
    write_changes(values, input->values, actions, writer);
    write_changes(deltas, input->deltas, actions, writer);
    if (latched) write_varint(writer, latched);
    if (turns) write_double(writer, input->look_yaw);
    if (tilts) write_double(writer, input->look_pitch);
    if (!rides) return;
    write_varint(writer, input->platform);
    write_float(writer, input->platform_yaw);
}

static uint64_t read_mask(Reader *reader, int action_count) {
    return read_at_most(reader, action_count < MAX_ACTIONS ? bit_of(action_count) - 1 : UINT64_MAX);
}

static void read_changes(Reader *reader, int action_count, float *numbers) {
    for (uint64_t changed = read_mask(reader, action_count); changed; changed &= changed - 1)
        numbers[__builtin_ctzll(changed)] = read_float(reader, MAX_ACTION_VALUE);
}

void input_read(Reader *reader, int action_count, Input *input) {
    uint8_t flags = read_u8(reader);
    if (flags & NEW_VALUES) read_changes(reader, action_count, input->values);
    if (flags & NEW_DELTAS) read_changes(reader, action_count, input->deltas);
    input->latched = flags & HAS_LATCHED ? read_mask(reader, action_count) : 0;
    if (flags & NEW_YAW) input->look_yaw = read_double(reader, 180);
    if (flags & NEW_PITCH) input->look_pitch = read_double(reader, 90);
    if (flags & NEW_PLATFORM) {
        input->platform = read_id(reader);
        input->platform_yaw = read_float(reader, 180);
    }
    input->has_look = true;
    input_limit_sticks(input);
}

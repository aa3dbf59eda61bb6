#include "net/digest.h"

#include "net/trajectory.h"
#include "world/snapshot/character_record.h"

#include <stdlib.h>
#include <xxhash.h>

/* Differences that are too small to be worth a correction. */
#define POSITION_TOLERANCE 0.01 /* metres */
#define VELOCITY_TOLERANCE 0.1f /* m/s */
#define YAW_TOLERANCE 0.5       /* degrees */
#define SUM_TOLERANCE 0.02

#define POSITION_UNIT 1e-4 /* metres */
#define YAW_UNIT (360.0 / 65536)
/* A larger number would drown the rest of the sum, and is hashed. */
#define MAX_SUMMED 1e9

/* The first letter of the key under which a view's declared state is saved. */
#define VIEW_SLOT 'v'

typedef struct Summary {
    uint64_t hash, weights;
    double sum;
} Summary;

static void add_bytes(Summary *summary, const void *bytes, size_t size) {
    summary->hash = XXH3_64bits_withSeed(bytes, size, summary->hash);
}

static void add_integer(Summary *summary, uint64_t integer) {
    add_bytes(summary, &integer, sizeof integer);
}

static void add_exactly(Summary *summary, double number) {
    add_bytes(summary, &(double){isnan(number) ? NAN : number + 0.0}, sizeof number);
}

/* Its weight is from a half to one, either side of zero. Two errors may cancel on one tick, but not
 * on every one. */
static void add_roughly(Summary *summary, double number) {
    if (!(fabs(number) <= MAX_SUMMED)) {
        add_exactly(summary, number);
        return;
    }
    uint64_t bits = random_next(&summary->weights);
    summary->sum += number * (bits & 1 ? 0.5 : -0.5) * (1 + (double)(bits >> 11) * 0x1p-53);
}

static void add_floats(Summary *summary, const float *numbers, size_t count) {
    for (size_t i = 0; i < count; i++) add_roughly(summary, numbers[i]);
}

/* Of a table, only its size. */
static void add_head(Summary *summary, const Value *head, bool is_exact) {
    void (*add)(Summary *, double) = is_exact ? add_exactly : add_roughly;
    add_integer(summary, head->type);
    switch (head->type) {
    case GAIT_TYPE_NIL: break;
    case GAIT_TYPE_BOOLEAN: add_integer(summary, head->boolean); break;
    case GAIT_TYPE_INTEGER: add_integer(summary, (uint64_t)head->integer); break;
    case GAIT_TYPE_NUMBER: add(summary, head->number); break;
    case GAIT_TYPE_STRING: add_bytes(summary, head->string.text, head->string.length); break;
    case GAIT_TYPE_VEC:
        add(summary, head->vec.x), add(summary, head->vec.y), add(summary, head->vec.z);
        break;
    case GAIT_TYPE_QUAT:
        add(summary, head->quat.x), add(summary, head->quat.y), add(summary, head->quat.z);
        break;
    case GAIT_TYPE_TABLE: add_integer(summary, head->table.length + head->table.count); break;
    case GAIT_TYPE_SPLINE: add_integer(summary, head->spline.count); break;
    default: add_integer(summary, head->handle.id);
    }
}

static void add_value(Summary *summary, const Value *value, bool is_exact) {
    add_head(summary, value, is_exact);
    FOR_EACH_ITEM(item, value) add_value(summary, item, is_exact);
    FOR_EACH_ENTRY(entry, value) {
        add_head(summary, &entry->key, true);
        add_value(summary, &entry->value, is_exact);
    }
}

static void add_saved_value(Summary *summary, Reader *reader) {
    Value head;
    read_head(reader, &head);
    add_head(summary, &head, false);
    for (size_t left = value_table(&head).length + 2 * value_table(&head).count; left > 0; left--)
        add_saved_value(summary, reader);
}

static void add_declared_state(Summary *summary, World *world, Character *character) {
    writer_clear(&world->scratch);
    if (!world_defer_failure(world, write_state(world, character, true, &world->scratch))) return;
    Reader written = reader_of_written(&world->scratch), state = read_section(&written);
    Value slots, key;
    read_head(&state, &slots);
    for (size_t left = value_table(&slots).count; left > 0; left--) {
        read_head(&state, &key);
        bool is_view = value_text(&key) && key.string.length && key.string.text[0] == VIEW_SLOT;
        if (!is_view) add_head(summary, &key, true);
        add_saved_value(is_view ? &(Summary){0} : summary, &state);
    }
}

static void add_instance(Summary *summary, const Instance *instance) {
    if (!instance) return;
    const char *key = instance_script(instance)->key;
    add_bytes(summary, key, strlen(key));
    add_value(summary, &instance->changes, false);
    /* The least change to a parameter counts. */
    add_value(summary, value_get(&instance->changes, "assigned"), true);
}

static void add_ability(Summary *summary, const Ability *ability) {
    const AbilityState *state = &ability->state;
    add_integer(summary, (uint64_t)(uint32_t)state->int_data << 1 | state->active);
    add_exactly(summary, state->toggled_at);
    add_roughly(summary, state->float_data);
    if (!value_is_nil(&ability->instance.changes)) add_instance(summary, &ability->instance);
}

static void add_clock(Summary *summary, const Clock *clock) {
    add_exactly(summary, clock->lost_ticks);
    add_exactly(summary, clock->time_scale);
    add_exactly(summary, clock->hit_stop);
}

/* Which states are playing follows from speeds that may differ a little, so only what a script has
 * asked for counts. */
static void add_animation(Summary *summary, const World *world, const Character *character) {
    const Playback *playback = character->animation ? &character->animation->playback : NULL;
    for (int i = 0; playback && i < playback->layer_count; i++)
        for (int k = 0; k < playback->layers[i].count; k++)
            if (playback->layers[i].playing[k].play.flags)
                add_integer(summary, playback->layers[i].playing[k].id);
    const Names *names = &world->names.parameters;
    for (size_t i = 0; character->parameters && i < names->sorted.count; i++) {
        int index = names->sorted.items[i];
        if (index >= FIRST_STORED_PARAMETER && character->scripted.given_parameters & bit_of(index))
            add_roughly(summary, character->parameters[index - FIRST_STORED_PARAMETER]);
    }
}

static void add_targets(Summary *summary, const Targets *targets) {
    static const Targets none = {0};
    if (!targets) targets = &none;
    uint64_t used = targets->warp.active | targets->aim.active << 1 | targets->look.has_target << 2;
    for (int limb = 0; limb < LIMB_COUNT; limb++)
        used = used << 1 | targets->reaches[limb].has_target;
    add_integer(summary, used);
}

static void add_camera(Summary *summary, const Camera *camera) {
    if (!camera) return;
    add_instance(summary, camera->view.current);
    add_integer(summary, camera->impulses.count);
    add_value(summary, value_get(&camera->attributes, "target"), false);
}

static void add_motor(Summary *summary, const Motor *motor) {
    uint32_t facts[] = {motor_grounded(motor),     motor->attached_body,
                        motor->attached_character, motor->ignored_body,
                        motor->ignored_character,  (uint32_t)motor->shape.count};
    add_bytes(summary, facts, sizeof facts);
    add_floats(summary, motor->gravity_direction.raw, 3);
    add_floats(summary, motor->axes.up.raw, 3);
}

static void add_character(Summary *summary, World *world, Character *character) {
    uint64_t facts[] = {(uint64_t)character->tick,  character->random,
                        character->teleport_count,  character->dead,
                        character->ragdoll != NULL, character->archetype->abilities_hash};
    add_bytes(summary, facts, sizeof facts);
    add_clock(summary, &character->clock);
    add_motor(summary, &character->motor);
    add_roughly(summary, character_height(character));
    add_roughly(summary, character_radius(character));
    add_value(summary, character_attribute(character, "states"), true);
    add_value(summary, character_attribute(character, "equipped"), true);
    add_instance(summary, &character->scripted.motor);
    add_instance(summary, character->movement.current);
    for (int i = 0; i < character->abilities.count; i++)
        add_ability(summary, &character->abilities.items[i]);
    add_animation(summary, world, character);
    add_targets(summary, character->targets);
    add_declared_state(summary, world, character);
}

/* The pose of what it rides; or else the world's. */
static Pose platform_of(const World *world, const Motor *motor, Summary *summary) {
    const Character *mount = world_find_character(world, motor->attached_character);
    if (mount) return motor_pose(&mount->motor);
    const Body *body = ridden_body(world, motor);
    if (!body) return (Pose){.rotation = GLMS_QUAT_IDENTITY};
    add_integer(summary, body->id);
    return body->settled;
}

static uint32_t in_units(double number, double unit) {
    return (uint32_t)(int64_t)round(number / unit);
}

static CharacterDigest digest_of(World *world, Character *character, Summary summary) {
    const Motor *motor = &character->motor;
    add_character(&summary, world, character);
    Pose platform = platform_of(world, motor, &summary);
    Point at = pose_to_local(&platform, motor->position);
    vec3s velocity = unrotate(platform.rotation, motor->velocity);
    double local_yaw =
        yaw_of_direction(motor->frame, unrotate(platform.rotation, motor->axes.forward));
    return (CharacterDigest){(uint32_t)summary.hash,
                             summary.sum,
                             {in_units(at.x, POSITION_UNIT), in_units(at.y, POSITION_UNIT),
                              in_units(at.z, POSITION_UNIT)},
                             {velocity.x, velocity.y, velocity.z},
                             (uint16_t)in_units(motor->yaw, YAW_UNIT),
                             (uint16_t)in_units(local_yaw, YAW_UNIT)};
}

void digest_take(World *world, const Group *group, int64_t tick, Digest *digest) {
    *digest = (Digest){tick, .count = group->count};
    for (int i = 0; i < group->count; i++) {
        Character *character = world_find_character(world, group->ids[i]);
        Summary summary = {.weights = (uint64_t)tick * 0x2545f4914f6cdd1d};
        if (!character) continue;
        if (i == 0) {
            add_clock(&summary, &world->state.clock);
            add_exactly(&summary, world->state.gravity);
            add_camera(&summary, character->camera);
        }
        digest->characters[i] = digest_of(world, character, summary);
    }
}

static bool yaws_agree(uint16_t a, uint16_t b) {
    return abs((int16_t)(a - b)) * YAW_UNIT <= YAW_TOLERANCE;
}

/* A rider may turn with its platform, or face its look direction, which does not. */
static bool characters_agree(const CharacterDigest *a, const CharacterDigest *b) {
    bool agree = a->hash == b->hash && fabs(a->sum - b->sum) <= SUM_TOLERANCE &&
                 (yaws_agree(a->yaw, b->yaw) || yaws_agree(a->local_yaw, b->local_yaw));
    for (int axis = 0; agree && axis < 3; axis++) {
        double apart = (int32_t)(a->position[axis] - b->position[axis]) * POSITION_UNIT;
        agree = fabs(apart) <= POSITION_TOLERANCE &&
                fabsf(a->velocity[axis] - b->velocity[axis]) <= VELOCITY_TOLERANCE;
    }
    return agree;
}

int digests_agree(const Digest *a, const Digest *b) {
    int count = 0;
    while (count < a->count && count < b->count &&
           characters_agree(&a->characters[count], &b->characters[count]))
        count++;
    return count;
}

void digest_write(const Digest *digest, Writer *writer) {
    write_u8(writer, (uint8_t)digest->count);
    for (const CharacterDigest *one = digest->characters; one < digest->characters + digest->count;
         one++) {
        write_u32(writer, one->hash);
        write_double(writer, one->sum);
        write_bytes(writer, one->position, sizeof one->position);
        write_bytes(writer, one->velocity, sizeof one->velocity);
        write_u32(writer, (uint32_t)one->yaw << 16 | one->local_yaw);
    }
}

void digest_read(Reader *reader, Digest *digest) {
    digest->count = (int)read_at_most(reader, MAX_PREDICTED);
    for (CharacterDigest *one = digest->characters; one < digest->characters + digest->count;
         one++) {
        one->hash = read_u32(reader);
        one->sum = read_double(reader, INFINITY);
        read_bytes(reader, one->position, sizeof one->position);
        read_bytes(reader, one->velocity, sizeof one->velocity);
        uint32_t yaws = read_u32(reader);
        one->yaw = (uint16_t)(yaws >> 16), one->local_yaw = (uint16_t)yaws;
    }
}

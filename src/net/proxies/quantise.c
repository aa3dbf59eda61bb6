#include "proxies/quantise.h"

#include "world/characters/animator_parameters.h"
#include "world/interpolation.h"

/* Seconds for which a character in the air keeps the platform that it left as its parent. A jump on
 * a lift is then shown on that lift, even where a client predicts the lift and so has it earlier.
 */
#define MAX_PARENTED_FLIGHT 1.5

static int32_t detail(double value) {
    return (int32_t)rint(fmax(-INT32_MAX, fmin(value * DETAIL_STEPS, INT32_MAX)));
}

static void detail_point(vec3s point, int32_t out[3]) {
    for (int i = 0; i < 3; i++) out[i] = detail(point.raw[i]);
}

static int32_t angle(double degrees, int bits) {
    return (int32_t)rint(degrees * (1 << bits) / 360) & ((1 << bits) - 1);
}

static void set_position(Place *place, Point point, double steps) {
    place->steps[0] = (int64_t)rint(point.x * steps);
    place->steps[1] = (int64_t)rint(point.y * steps);
    place->steps[2] = (int64_t)rint(point.z * steps);
}

void quantise_body(const World *world, const Body *body, const Sample *previous, Tick tick,
                   Sample *out) {
    memset(out, 0, sample_size(body_key(body->id)));
    out->place.tick = tick;
    out->place.teleports =
        previous->place.teleports +
        body_was_teleported(world, body, place_point(body_key(body->id), &previous->place),
                            body->pose.position);
    set_position(&out->place, body->pose.position, BODY_STEPS);
    out->body = (BodySample){turn_of(body->pose.rotation, ROTATION_STEPS), body->sleeping};
}

static ObjectKey parent_of(const World *world, const Character *character, const Place *previous) {
    const Motor *motor = &character->motor;
    if (motor->attached_character) return character_key(motor->attached_character);
    BodyId id = motor->attached_body ? motor->attached_body : motor->ground.body;
    bool is_flying =
        !id && key_is_body(previous->parent) && !character->ragdoll &&
        previous->teleports == character->teleport_count &&
        time_since(world, character, character->grounded_changed_at) < MAX_PARENTED_FLIGHT;
    const Body *body = space_find(world->space, is_flying ? key_id(previous->parent) : id);
    if (!body || body_is_external(body->id)) return 0;
    /* A prop may tumble once it has been left. */
    if (is_flying) return body->moving && !body_is_dynamic(body) ? previous->parent : 0;
    return body->moving || motor->attached_body || !vec3_is_zero(body->conveyor) ? body_key(id) : 0;
}

static int32_t flags_of(const Character *character, ObjectKey parent) {
    const Motor *motor = &character->motor;
    return (motor_grounded(motor) ? 0 : IS_AIRBORNE) |
           (motor->ground.kind == GROUND_STEEP ? IS_SLIDING : 0) | (character->dead ? IS_DEAD : 0) |
           (parent && (motor->attached_body || motor->attached_character) ? IS_ATTACHED : 0) |
           (character->clock.stopped ? IS_STOPPED : 0) |
           (motor_collides_with_characters(motor) ? 0 : IS_PASSABLE);
}

static uint32_t input_bit(int32_t input) { return input == NO_INPUT ? 0 : 1u << input; }

static uint32_t inputs_of_motion(const Animator *animator, int32_t index) {
    const AnimatorNode *node = &animator->nodes.items[index];
    if (node->kind != NODE_BLEND) return 0;
    uint32_t inputs = input_bit(node->inputs[0]) | input_bit(node->inputs[1]);
    for (int32_t i = 0; i < node->child_count; i++)
        inputs |= inputs_of_motion(animator, node->first_child + i);
    return inputs;
}

/* One that nothing reads keeps its last value, which costs nothing to send. */
static void sample_inputs(const World *world, const Character *character,
                          const CharacterSample *previous, CharacterSample *out) {
    const Animator *animator = character->animation->animator;
    uint32_t used = 0;
    for (int i = 0; i < animator->layer_count; i++) {
        const PlayingState *playing = &character->animation->playback.layers[i].playing[0];
        const AnimatorState *state = playing_definition(playing, animator);
        used |= inputs_of_motion(animator, playing->node) | input_bit(state->progress) |
                input_bit(state->rate) | input_bit(animator->layers[i].weight_input);
    }
    float parameters[MAX_PARAMETERS];
    parameters_publish(world, character, parameters);
    for (int i = 0; i < animator->input_count; i++) {
        int parameter = animator->inputs[i].parameter;
        bool is_sent = used & input_bit(i) && !parameter_follows_motion(parameter);
        out->inputs[i] = is_sent ? detail(parameters[parameter]) : previous->inputs[i];
    }
}

static StateSample sample_playing(const PlayingState *playing, const StateSample *previous,
                                  double previous_time, Tick tick) {
    StateSample state = {playing->node, previous->entered, detail(playing->fade),
                         (int32_t)playing->play.flags |
                             (playing->cross_fades ? STATE_CROSS_FADES : 0),
                         playing->play.flags ? detail(playing->play.rate) : 0};
    if (state.node == previous->node && playing->time >= previous_time) return state;
    state.entered = (int32_t)(tick & ENTERED_MASK);
    /* It has to differ, or a restart would go unseen. */
    if (state.entered == previous->entered) state.entered = (int32_t)((tick - 1) & ENTERED_MASK);
    return state;
}

static void sample_layers(const Animation *animation, const CharacterSample *previous, Tick tick,
                          double *state_times, CharacterSample *out) {
    for (int i = 0; i < animation->playback.layer_count; i++) {
        const PlayingState *playing = &animation->playback.layers[i].playing[0];
        *(i ? &out->rare.states[i - 1] : &out->state) =
            sample_playing(playing, sample_state(previous, i), state_times[i], tick);
        *(i ? &out->rare.phases[i - 1] : &out->phase) =
            (int32_t)rintf(playing->phase * PHASE_STEPS);
        state_times[i] = playing->time;
    }
}

static void sample_goals(const IkGoals *goals, GoalSample *out) {
    if ((out->aim_weight = detail(goals->aim.weight))) {
        out->aim_side = detail(goals->aim.side);
        out->aim_angles[0] = angle(goals->aim.yaw, YAW_BITS);
        out->aim_angles[1] = angle(goals->aim.pitch, YAW_BITS);
    }
    if ((out->look_weight = detail(goals->look.weight)))
        detail_point(goals->look.point, out->look_point);
    out->planted = detail(goals->planted);
    for (int i = 0; i < LIMB_COUNT; i++) {
        const ReachGoal *goal = &goals->reaches[i];
        ReachSample *reach = &out->reaches[i];
        if (!(reach->weight = detail(goal->weight))) continue;
        reach->pull = detail(goal->pull);
        detail_point(goal->point, reach->point);
        if ((reach->turn_weight = detail(goal->turn_weight)))
            reach->rotation = turn_of(goal->rotation, DETAIL_STEPS);
    }
}

static void sample_ragdoll(const Ragdoll *ragdoll, RagdollSample *out) {
    out->stage = ragdoll->getting_up           ? RAGDOLL_GETTING_UP
                 : ragdoll_is_resting(ragdoll) ? RAGDOLL_RESTING
                                               : RAGDOLL_MOVING;
    out->time = detail(ragdoll->time);
    out->fade = detail(ragdoll->fade);
    out->fade_from = detail(ragdoll->fade_from);
    detail_point(ragdoll_pivot(&ragdoll->parts[0]), out->hips);
    for (const RagdollPart *part = ragdoll->parts; part < ragdoll->parts + ragdoll->count; part++) {
        out->bones |= 1 << part->bone;
        out->parents[part->bone] = part->parent;
        out->turns[part->bone] = turn_of(ragdoll_turn(part), DETAIL_STEPS);
    }
}

static void sample_rare(const Character *character, RareSample *out) {
    out->frame = turn_of(character->motor.frame, ROTATION_STEPS);
    if (!character->archetype->has_capsules) {
        out->size[0] = detail(character_radius(character));
        out->size[1] = detail(character_height(character));
    }
    out->clock_rate = detail(character->clock.rate - 1);
    out->later_abilities = (int32_t)(character->abilities.active >> 32);
    if (character->ragdoll) sample_ragdoll(character->ragdoll, &out->ragdoll);
    if (!character->targets) return;
    IkGoals goals = targets_goals(character->targets);
    sample_goals(&goals, &out->goals);
}

void quantise_character(const World *world, const Character *character, const Sample *previous,
                        Tick tick, double state_times[ANIMATOR_MAX_LAYERS], Sample *out) {
    const Motor *motor = &character->motor;
    ObjectKey parent = parent_of(world, character, &previous->place);
    Pose frame;
    if (parent && !object_pose(world, parent, &frame)) parent = 0;
    memset(out, 0, sizeof *out);
    out->place = (Place){.parent = parent, .teleports = character->teleport_count, .tick = tick};
    set_position(&out->place, parent ? pose_to_local(&frame, motor->position) : motor->position,
                 CHARACTER_STEPS);

    CharacterSample *sample = &out->character;
    const Character *mount = world_find_character(world, motor->attached_character);
    sample->yaw = angle(motor->yaw - (mount ? mount->motor.yaw : 0), YAW_BITS);
    sample->look[0] = angle(character->look_yaw, LOOK_BITS);
    sample->look[1] = angle(character->look_pitch, LOOK_BITS);
    sample->flags = flags_of(character, parent);
    sample->abilities = (int32_t)character->abilities.active;
    sample_rare(character, &sample->rare);
    if (!character->animation) return;
    sample_layers(character->animation, &previous->character, tick, state_times, sample);
    sample_inputs(world, character, &previous->character, sample);
}

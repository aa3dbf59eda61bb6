#include "proxies/show_character.h"

#include "math/exact.h"
#include "motor/neighbours/grid.h"
#include "proxies/show_animation.h"
#include "proxies/show_pose.h"
#include "world/objects/props.h"
#include "world/state/events.h"

/* False if its parent has yet to arrive. */
static bool point_in_world(const World *world, ObjectKey key, const Place *place, Point *out) {
    Pose parent;
    *out = place_point(key, place);
    if (!place->parent) return true;
    if (!object_pose(world, place->parent, &parent)) return false;
    *out = pose_to_world(&parent, *out);
    return true;
}

static bool path_point(const World *world, const ProxyTrack *track, Point *out) {
    SampleSpan span = track_places(track);
    Point from, to;
    bool has_from = point_in_world(world, track->key, &span.from->place, &from);
    bool has_to = point_in_world(world, track->key, &span.to->place, &to);
    *out = point_lerp(has_from ? from : to, has_to ? to : from, span.fraction);
    return has_from || has_to;
}

static const Character *mount_of(const World *world, const Place *place) {
    return key_is_body(place->parent) ? NULL : world_find_character(world, key_id(place->parent));
}

static double sample_yaw(const World *world, const Sample *sample) {
    const Character *mount = mount_of(world, &sample->place);
    return angle_between(sample->character.yaw, sample->character.yaw, YAW_BITS, 0) +
           (mount ? mount->motor.yaw : 0);
}

static double path_yaw(const World *world, const SampleSpan *span) {
    double from = sample_yaw(world, span->from);
    return yaw_wrap(from + span->fraction * yaw_delta(from, sample_yaw(world, span->to)));
}

void place_character(const World *world, const ProxyTrack *track, Character *character) {
    Motor *motor = &character->motor;
    SampleSpan span = track_samples(track);
    Point point;
    if (path_point(world, track, &point))
        motor->position = point_add(point, track->offset.position);
    motor_keep_in_world(motor);
    motor->ground.point = motor->position;
    motor->frame = turn_between(&span.from->character.rare.frame, &span.to->character.rare.frame,
                                ROTATION_STEPS, span.fraction);
    motor_face(motor, path_yaw(world, &span) + track->offset.yaw);
    grid_note_change(motor);
}

static void hide_jump(const World *world, ProxyTrack *track, const Motor *motor) {
    Point point;
    SampleSpan span = track_samples(track);
    vec3s velocity = glms_vec3_add(motor->velocity, motor->carried_velocity);
    if (path_point(world, track, &point))
        track->offset.position =
            point_offset(point, point_along(motor->position, velocity, world->dt));
    track->offset.yaw = (float)yaw_delta(path_yaw(world, &span), motor->yaw);
}

/* Of its parent, where it is. Adds the part of that which is a conveyor's to `belt`. */
static vec3s parent_velocity(const World *world, const Place *place, Point at, vec3s *belt) {
    const Character *mount = mount_of(world, place);
    if (mount) return glms_vec3_add(mount->motor.velocity, mount->motor.carried_velocity);
    const Body *body =
        key_is_body(place->parent) ? space_find(world->space, key_id(place->parent)) : NULL;
    if (!body) return glms_vec3_zero();
    *belt = rotate(body->pose.rotation, body->conveyor);
    vec3s spin = glms_vec3_scale(body->angular_velocity, (float)RADIANS_PER_DEGREE);
    return glms_vec3_add(body->velocity,
                         glms_vec3_cross(spin, point_offset(body->pose.position, at)));
}

/* Velocity is not sent. Averaging over an interval each way hides the steps of position. */
static void set_velocities(const World *world, const ProxyTrack *track, Character *character) {
    Motor *motor = &character->motor;
    const Place *place = &track_places(track).from->place;
    Pose parent = {.rotation = ROTATION_NONE};
    object_pose(world, place->parent, &parent);
    vec3s belt = glms_vec3_zero(), platform = parent_velocity(world, place, motor->position, &belt);
    vec3s own =
        glms_vec3_divs(rotate(parent.rotation, track_velocity(track, proxy_interval(world))),
                       (float)character_dt(world, character));
    bool is_carried = motor_grounded(motor) || motor->attached_body || motor->attached_character;
    if (motor_grounded(motor))
        own = glms_vec3_sub(own, belt), platform = glms_vec3_add(platform, belt);
    platform = prop_limited(platform, MOTOR_MAX_SPEED / 2);
    motor->carried_velocity = is_carried ? platform : glms_vec3_zero();
    motor->drift = is_carried ? glms_vec3_zero() : platform;
    motor->velocity = glms_vec3_add(prop_limited(own, MOTOR_MAX_SPEED / 2), motor->drift);
}

/* What a platform turns it by is no turn of its own, for its animator. */
static void set_turns(const World *world, const Place *place, double turn, Motor *motor) {
    const Character *mount = mount_of(world, place);
    const Body *body = space_find(world->space, motor->attached_body | motor->ground.body);
    motor->carried_turn = mount ? mount->motor.turned + mount->motor.carried_turn : 0;
    if (body)
        motor->carried_turn =
            -glms_vec3_dot(body->angular_velocity, motor->axes.up) * (float)world->dt;
    motor->carried_turn = (float)yaw_wrap(motor->carried_turn);
    motor->turned = (float)yaw_wrap(turn - motor->carried_turn);
}

static void set_support(const World *world, const Sample *sample, Character *character) {
    Motor *motor = &character->motor;
    int32_t flags = sample->character.flags;
    const Character *mount = mount_of(world, &sample->place);
    BodyId body = key_is_body(sample->place.parent) ? key_id(sample->place.parent) : 0;
    GroundKind kind = flags & IS_SLIDING    ? GROUND_STEEP
                      : flags & IS_AIRBORNE ? GROUND_NONE
                                            : GROUND_WALKABLE;
    motor->attached_body = flags & IS_ATTACHED ? body : 0;
    motor->attached_character =
        mount && !motor_is_under(&world->crowd, motor, mount->motor.id) ? mount->motor.id : 0;
    motor->gravity_direction = glms_vec3_negate(motor->axes.up);
    motor->ground = (Ground){kind, kind && !motor->attached_body ? body : 0, motor->position,
                             motor->axes.up, SUPPORT_FLOOR};
    motor->placed = false;
    motor->params.collide_characters = !(flags & IS_PASSABLE);
}

static void set_size(const RareSample *rare, Character *character) {
    if (character->archetype->has_capsules) return;
    MotorShape shape =
        motor_upright_shape(glm_clamp(detail_of(rare->size[0]), (float)MIN_RADIUS, MAX_RADIUS),
                            glm_clamp(detail_of(rare->size[1]), 0, MAX_HEIGHT));
    motor_set_shape(&character->motor, &shape);
}

static void set_abilities(World *world, const CharacterSample *sample, Character *character) {
    AbilityList *list = &character->abilities;
    uint64_t active =
        ((uint64_t)(uint32_t)sample->rare.later_abilities << 32 | (uint32_t)sample->abilities) &
        abilities_listed(list);
    for (uint64_t rest = active ^ list->active; rest; rest &= rest - 1) {
        Ability *ability = &list->items[__builtin_ctzll(rest)];
        const char *name = names_text(&world->names.abilities, ability->instance.preset->ability);
        ability->state.active = active >> __builtin_ctzll(rest) & 1;
        event_send(world, character, EVENT_ABILITY_ACTIVE, gait_string(name),
                   gait_boolean(ability->state.active));
    }
    list->active = active;
}

static void set_conditions(World *world, int32_t flags, Character *character) {
    bool is_dead = flags & IS_DEAD, is_grounded = motor_grounded(&character->motor);
    if (is_dead != character->dead)
        event_send(world, character, EVENT_DEAD, gait_boolean(is_dead), NIL);
    character->dead = is_dead;
    if (is_grounded == character->was_grounded) return;
    character->was_grounded = is_grounded;
    character->grounded_changed_at = character_now(character);
    event_send(world, character, EVENT_GROUNDED, gait_boolean(is_grounded), NIL);
}

static void advance_clock(const CharacterSample *sample, Character *character) {
    Clock *clock = &character->clock;
    clock->stopped = sample->flags & IS_STOPPED;
    clock->rate = fmax(MIN_CLOCK_RATE, fmin(1 + detail_of(sample->rare.clock_rate),
                                            MAX_TIME_SCALE * MAX_TIME_SCALE));
    clock->lost_ticks += clock->stopped ? 1 : 1 - clock->rate;
    character->tick++;
}

static void set_look(const SampleSpan *span, Character *character) {
    const int32_t *from = span->from->character.look, *to = span->to->character.look;
    character->look_yaw = angle_between(from[0], to[0], LOOK_BITS, span->fraction);
    character->look_pitch =
        fmax(-90, fmin(angle_between(from[1], to[1], LOOK_BITS, span->fraction), 90));
}

/* What cannot be blended changes with the animator's state, which is known to the tick; or failing
 * that, half-way. */
static const Sample *nearer_sample(const ProxyTrack *track, const SampleSpan *span) {
    Tick entered = state_entered_at(span, 0);
    return (entered ? track->time >= entered : span->fraction >= 0.5f) ? span->to : span->from;
}

void show_character(World *world, ProxyTrack *track, Character *character) {
    Motor *motor = &character->motor;
    const Place *place = &track_places(track).from->place;
    bool is_cut = track->has_shown ? track->teleports != place->teleports : !track->has_jumped;
    if (is_cut)
        track->offset = (PoseOffset){.rotation = ROTATION_NONE};
    else if (track->has_jumped)
        hide_jump(world, track, motor);
    track->teleports = place->teleports;
    character->teleport_count += is_cut;

    SampleSpan span = track_samples(track);
    const Sample *nearer = nearer_sample(track, &span);
    double yaw_before = motor->yaw;
    advance_clock(&nearer->character, character);
    place_character(world, track, character);
    set_support(world, nearer, character);
    set_size(&nearer->character.rare, character);
    set_velocities(world, track, character);
    set_turns(world, place, is_cut ? 0 : yaw_delta(yaw_before, motor->yaw), motor);
    set_look(&span, character);
    set_conditions(world, nearer->character.flags, character);
    set_abilities(world, &nearer->character, character);
    grid_note_change(motor);
    track_decay_offset(track, world);
    if (!character->animation) return;
    show_goals(world, &span, character);
    show_ragdoll(world, &span, nearer, is_cut, character);
    show_animation(world, track, &span, character);
}

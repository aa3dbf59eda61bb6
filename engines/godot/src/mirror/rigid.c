#include "mirror/rigid.h"

#define LOCKED_INERTIA 1e9 /* kg·m², about an axis that Godot does not let it turn on */

static Var physics_state(const Source *source) {
    return call(singleton("PhysicsServer3D"), "body_get_direct_state",
                call(v_object(source->object), "get_rid"));
}

static double moment_of(double inverse) {
    return inverse > 1 / LOCKED_INERTIA ? 1 / inverse : LOCKED_INERTIA;
}

/* Each part has the mass of the whole, so that a push on any of them moves the whole rightly. */
static void give_mass(const Scenery *scenery, Source *source, Var state) {
    Var mass = get(v_object(source->object), "mass"), inverse = get(state, "inverse_inertia");
    Var center = get(state, "center_of_mass_local"), all = array_of(mass, inverse, center);
    uint32_t hash = (uint32_t)godot.variant_hash(&all);
    if (hash == source->mass_hash) return;
    source->mass_hash = hash;
    GaitVec3 moments = to_vec(inverse);
    Transform axes = to_transform(get(state, "principal_inertia_axes"));
    for (size_t i = 0; i < source->parts.count; i++) {
        const Part *part = &source->parts.items[i];
        if (!part->is_dynamic) continue;
        GaitMassProperties properties = {
            to_float(mass),
            transform_point(transform_inverse(part->offset), to_vec(center)),
            {moment_of(moments.x), moment_of(moments.y), moment_of(moments.z)},
            transform_rotation(
                transform_times(transform_inverse(source_part_place(source, part)), axes)),
        };
        gait_body_set_mass_properties(scenery->gait, part->body, &properties);
    }
}

void rigid_give_motion(const Scenery *scenery, Source *source) {
    TEMPORARIES;
    bool is_asleep = to_bool(call(v_object(source->object), "is_sleeping"));
    if (is_asleep && source->is_asleep) return;
    Var state = physics_state(source);
    if (is_null(state)) return;
    source->is_asleep = is_asleep;
    give_mass(scenery, source, state);
    GaitBodyMotion motion = {
        .velocity = to_vec(get(state, "linear_velocity")),
        .angular_velocity = vec_scaled(to_vec(get(state, "angular_velocity")), DEGREES_PER_RADIAN),
        .sleeping = is_asleep,
    };
    for (size_t i = 0; i < source->parts.count; i++) {
        const Part *part = &source->parts.items[i];
        if (!part->is_dynamic) continue;
        Transform place = source_part_place(source, part);
        motion.position = transform_origin(place), motion.rotation = transform_rotation(place);
        gait_body_set_motion(scenery->gait, part->body, &motion);
    }
}

/* Puts the node where Gait has stopped one of its parts. */
static void hold_back(const Scenery *scenery, Source *source, GaitBodyId body) {
    GaitVec3 position;
    GaitQuat rotation;
    if (gait_body_pose(scenery->gait, body, &position, &rotation)) return;
    for (size_t i = 0; i < source->parts.count; i++) {
        const Part *part = &source->parts.items[i];
        if (part->body != body) continue;
        Transform place =
            transform_times(transform_of(position, rotation), transform_inverse(part->offset));
        node_set_transform(source->object, transform_times(place, source->stretch));
    }
}

void rigid_take_impulse(const Scenery *scenery, Source *source, const GaitImpulse *impulse) {
    TEMPORARIES;
    Var body = v_object(source->object);
    if (impulse->held_back) hold_back(scenery, source, impulse->body);
    if (impulse->wakes)
        call(body, "set_sleeping", v_bool(false));
    else if (source->is_asleep)
        return;
    call(body, "apply_central_impulse", v_vec(impulse->linear));
    call(body, "apply_torque_impulse", v_vec(impulse->angular));
}

#include "character/animation_tree.h"

enum { CALLBACK_MODE_PROCESS_PHYSICS = 0 };

/* The items of a link. Only a Vector2 has a second parameter. */
enum { LINK_PROPERTY, LINK_TYPE, LINK_FIRST, LINK_SECOND, LINK_IS_NEGATED };

static bool is_among(const char *word, const char *const *words) {
    while (*words && strcmp(word, *words) != 0) words++;
    return *words;
}

/* A condition goes by its own name, and any other property by that of its node. Nil for the rest.
 */
static Var link_for(Var property, Type type) {
    static const char *const DRIVEN[] = {"blend_position", "blend_amount", "add_amount",
                                         "sub_amount",     "scale",        NULL};
    Var steps = call(property, "split", v_string("/"));
    if (size_of(steps) < 3 || !are_equal(item(steps, 0), v_string("parameters"))) return NIL;
    const char *owner = to_text(item(steps, -2)), *leaf = to_text(item(steps, -1));
    Var name = make(STRING_NAME, property), kind = v_int(type);
    if (strcmp(owner, "conditions") == 0) {
        Var plain = call(v_string(leaf), "trim_prefix", v_string("not_"));
        return array_of(name, kind, plain, NIL, v_bool(!are_equal(plain, v_string(leaf))));
    }
    if (!is_among(leaf, DRIVEN)) return NIL;
    if (type != TYPE(VECTOR2)) return array_of(name, kind, v_string(owner), NIL, v_bool(false));
    return array_of(name, kind, v_string(format("%s_x", owner)), v_string(format("%s_y", owner)),
                    v_bool(false));
}

static Var root_motion_frame(Var tree) {
    Var track = get(tree, "root_motion_track");
    if (to_bool(call(track, "is_empty"))) return NIL;
    Var root = call(tree, "get_node_or_null", get(tree, "root_node"));
    Var node = call(root, "get_node_or_null",
                    make(NODE_PATH, make(STRING, call(track, "get_concatenated_names"))));
    /* A bone moves within its skeleton, and a node within its parent. */
    if (!to_int(call(track, "get_subname_count"))) node = call(node, "get_parent");
    return is_class(node, "Node3D") ? node : NIL;
}

void animation_tree_bind(Character *character, Var tree) {
    Visuals *visuals = &character->visuals;
    visuals->tree = to_id(tree);
    visuals->motion_frame = is_null(tree) ? 0 : to_id(root_motion_frame(tree));
    keep(&visuals->links, make(ARRAY));
    FOR_EACH(property, call(tree, "get_property_list")) {
        Var link =
            link_for(at(property, v_string("name")), (Type)to_int(at(property, v_string("type"))));
        if (!is_null(link)) append(visuals->links, link);
    }
    /* Otherwise a tick would get the motion of one frame, of whatever length. */
    if (visuals->motion_frame)
        set(tree, "callback_mode_process", v_int(CALLBACK_MODE_PROCESS_PHYSICS));
}

void animation_tree_take_root_motion(const Character *character) {
    TEMPORARIES;
    Var tree = v_object_with(character->visuals.tree);
    GDExtensionObjectPtr frame = to_object(v_object_with(character->visuals.motion_frame));
    if (!frame || !to_bool(get(tree, "active")) ||
        !to_bool(call(v_object(frame), "is_inside_tree")))
        return;
    Transform axes =
        transform_times(transform_inverse(character->transform), node_transform(frame));
    GaitVec3 move = to_vec(call(tree, "get_root_motion_position")), none = {0};
    if (!to_bool(get(tree, "root_motion_local"))) {
        /* The clip's own turning so far has turned the character already. */
        GaitQuat turned = to_quat(call(tree, "get_root_motion_rotation_accumulator"));
        move = transform_direction(transform_inverse(transform_of(none, turned)), move);
    }
    move = transform_direction(axes, move);
    GaitQuat step = to_quat(call(tree, "get_root_motion_rotation"));
    GaitVec3 about = transform_direction(transform_rigid(axes), (GaitVec3){step.x, step.y, step.z});
    double turn = -2 * atan(about.y / step.w) * DEGREES_PER_RADIAN;
    character_succeeded(character,
                        gait_character_set_root_motion(character->simulation->gait, character->id,
                                                       (GaitVec3){move.x, move.y, -move.z}, turn));
}

/* What it will be on the next tick. */
static float time_scale_of(const Character *character) {
    GaitWorld *gait = character->simulation->gait;
    GaitValue own = {0}, outer = {0}, own_stop = {0}, outer_stop = {0};
    gait_character_get(gait, character->id, "time_scale", &own);
    gait_character_get(gait, character->id, "hit_stop", &own_stop);
    gait_world_get(gait, "time_scale", &outer);
    gait_world_get(gait, "hit_stop", &outer_stop);
    if (gait_value_number(own_stop) > 0 || gait_value_number(outer_stop) > 0) return 0;
    return (float)(gait_value_number(own) * gait_value_number(outer));
}

/* False for a name that the character does not publish, which leaves the property to the game. */
static bool read_parameter(const Character *character, Var name, float *out) {
    if (strcmp(to_text(name), "time_scale") == 0) {
        *out = time_scale_of(character);
        return true;
    }
    GaitValue value;
    if (gait_animator_get(character->simulation->gait, character->id, to_text(name), &value) ||
        value.type == GAIT_TYPE_NIL)
        return false;
    *out = (float)gait_value_number(value);
    return true;
}

void animation_tree_give_parameters(const Character *character) {
    TEMPORARIES;
    Var tree = v_object_with(character->visuals.tree);
    FOR_EACH(link, character->visuals.links) {
        Type type = (Type)to_int(item(link, LINK_TYPE));
        float values[2];
        if (!read_parameter(character, item(link, LINK_FIRST), &values[0]) ||
            (type == TYPE(VECTOR2) &&
             !read_parameter(character, item(link, LINK_SECOND), &values[1])))
            continue;
        bool holds = (values[0] != 0) != to_bool(item(link, LINK_IS_NEGATED));
        call(tree, "set", item(link, LINK_PROPERTY),
             type == TYPE(VECTOR2) ? wrap(type, values)
             : type == TYPE(BOOL)  ? v_bool(holds)
                                   : v_float(values[0]));
    }
}

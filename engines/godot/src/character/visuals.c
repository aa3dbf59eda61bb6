#include "character/visuals.h"

#include "character/animation_tree.h"
#include "character/rig.h"

#include <stdlib.h>

/* The node at a path. With no path, the first of that class among the user's nodes below. */
static Var choose(const Character *character, Var path, const char *class_name) {
    Var self = character->instance.self;
    if (!to_bool(call(path, "is_empty"))) {
        Var node = call(self, "get_node_or_null", path);
        return is_class(node, class_name) ? node : NIL;
    }
    FOR_EACH(node, call(self, "find_children", v_string("*"), v_string(class_name), v_bool(true),
                        v_bool(false))) {
        if (to_id(node) != character->visuals.own_rig) return node;
    }
    return NIL;
}

static void drop_own_rig(Visuals *visuals) {
    Var rig = v_object_with(visuals->own_rig);
    call(rig, "hide");
    call(rig, "queue_free");
    visuals->own_rig = visuals->model = 0;
}

static Var own_rig(Character *character) {
    Visuals *visuals = &character->visuals;
    const GaitModel *model = NULL;
    if (to_bool(character->draw_rig) &&
        !are_equal(call(singleton("DisplayServer"), "get_name"), v_string("headless")))
        gait_character_model(character->simulation->gait, character->id, &model);
    if (model && model->id == visuals->model) return v_object_with(visuals->own_rig);
    drop_own_rig(visuals);
    if (!model) return NIL;
    visuals->model = model->id;
    Var rig = rig_make(character);
    visuals->own_rig = to_id(rig);
    add_internal_child(character->instance.self, rig);
    return rig;
}

static int compare_bones(const void *a, const void *b) {
    return (int)(((const Bone *)a)->index - ((const Bone *)b)->index);
}

static void match_bones(Character *character, Var skeleton) {
    Visuals *visuals = &character->visuals;
    visuals->bones.count = 0;
    visuals->skeleton = to_id(skeleton);
    if (is_null(skeleton)) return;
    size_t count;
    const GaitJoint *joints = rig_joints(character, &count);
    for (size_t i = 0; i < count; i++) {
        int64_t bone = visuals->skeleton == visuals->own_rig
                           ? (int64_t)i
                           : to_int(call(skeleton, "find_bone", rig_bone_name(&joints[i])));
        if (bone >= 0) list_push(&visuals->bones, (Bone){(int)i, bone});
    }
    /* A bone is posed after its parent in Godot, which need not be its parent in a humanoid rig. */
    if (visuals->bones.count)
        qsort(visuals->bones.items, visuals->bones.count, sizeof(Bone), compare_bones);
}

void visuals_bind(Character *character) {
    TEMPORARIES;
    Var tree = choose(character, character->animation_tree, "AnimationTree");
    Var skeleton = is_null(tree) ? choose(character, character->skeleton, "Skeleton3D") : NIL;
    if (is_null(tree) && is_null(skeleton))
        skeleton = own_rig(character);
    else
        drop_own_rig(&character->visuals);
    match_bones(character, skeleton);
    if (!character->simulation->is_preview) animation_tree_bind(character, tree);
    character->visuals.are_stale = false;
}

void visuals_free(Character *character) {
    Visuals *visuals = &character->visuals;
    drop_own_rig(visuals);
    free(visuals->bones.items);
    keep(&visuals->links, NIL);
    *visuals = (Visuals){0};
}

void visuals_pose(const Character *character, double alpha) {
    const Visuals *visuals = &character->visuals;
    if (!visuals->bones.count || visuals->are_stale || character->is_absent) return;
    TEMPORARIES;
    Var node = v_object_with(visuals->skeleton);
    GaitDrawnCharacter drawn;
    if (!to_bool(call(node, "is_inside_tree")) || !to_bool(call(node, "is_visible_in_tree")) ||
        gait_character_interpolate(character->simulation->gait, character->id, alpha, &drawn))
        return;
    GDExtensionObjectPtr skeleton = to_object(node);
    Transform into_skeleton = transform_times(transform_inverse(node_transform(skeleton)),
                                              node_transform(character->instance.object));
    for (size_t i = 0; i < visuals->bones.count; i++) {
        const Bone *bone = &visuals->bones.items[i];
        if ((size_t)bone->joint >= drawn.joint_count) continue;
        Transform pose =
            transform_times(into_skeleton, transform_of_matrix(drawn.joints[bone->joint].matrix));
        godot.object_method_bind_ptrcall(godot.set_bone_global_pose, skeleton,
                                         (const void *[]){&bone->index, &pose}, NULL);
    }
}

const char *visuals_problem(const Character *character) {
    const Visuals *visuals = &character->visuals;
    size_t count;
    const GaitJoint *joints = rig_joints(character, &count);
    if (!visuals->skeleton || visuals->bones.count || !count) return NULL;
    return format("its Skeleton3D is not posed, because no bone is named for a joint of its rig, "
                  "such as '%s'. Set `rig` in the character file to the skeleton's model",
                  joints[count - 1].name);
}

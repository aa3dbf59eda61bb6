#include "character/rig.h"

/* Godot's own numbers. */
enum { PRIMITIVE_TRIANGLES = 3, FORMAT_RGBA8 = 5, CULL_DISABLED = 2 };
enum { TRANSPARENCY_ALPHA = 1, TRANSPARENCY_ALPHA_SCISSOR = 2 };

GaitJoint *rig_joints(const Character *character, size_t *count) {
    GaitWorld *gait = character->simulation->gait;
    *count = gait_character_pose(gait, character->id, NULL, 0);
    GaitJoint *joints = temporary_memory(*count * sizeof *joints);
    gait_character_pose(gait, character->id, joints, *count);
    return joints;
}

Var rig_bone_name(const GaitJoint *joint) {
    Var name = call(v_string(joint->name), "replace", v_string(":"), v_string("_"));
    return call(name, "replace", v_string("/"), v_string("_"));
}

static Var make_skeleton(const GaitJoint *joints, size_t count) {
    Var skeleton = instantiate("Skeleton3D");
    for (size_t i = 0; i < count; i++) {
        Var name = rig_bone_name(&joints[i]), bone = v_int((int64_t)i);
        if (!to_bool(name) || to_int(call(skeleton, "find_bone", name)) >= 0)
            name = v_string(format("%s_%zu", to_text(name), i));
        Transform rest = transform_of_matrix(joints[i].matrix);
        if (joints[i].parent >= 0)
            rest = transform_times(
                transform_inverse(transform_of_matrix(joints[joints[i].parent].matrix)), rest);
        call(skeleton, "add_bone", name);
        call(skeleton, "set_bone_parent", bone, v_int(joints[i].parent));
        call(skeleton, "set_bone_rest", bone, v_transform(rest));
    }
    call(skeleton, "reset_bone_poses");
    return skeleton;
}

static Var make_texture(const GaitImage *encoded) {
    GaitPixels pixels;
    if (gait_image_decode(encoded, &pixels)) return NIL;
    Var image = call_static("Image", "create_from_data", v_int(pixels.width), v_int(pixels.height),
                            v_bool(false), v_int(FORMAT_RGBA8),
                            v_bytes(pixels.rgba, 4 * (size_t)pixels.width * (size_t)pixels.height));
    gait_pixels_free(&pixels);
    call(image, "generate_mipmaps");
    return call_static("ImageTexture", "create_from_image", image);
}

static Var make_material(const GaitModel *model, const GaitMaterial *given) {
    Var material = instantiate("StandardMaterial3D");
    set(material, "albedo_color", call(wrap(TYPE(COLOR), given->color), "linear_to_srgb"));
    set(material, "vertex_color_use_as_albedo", v_bool(true));
    if (given->image >= 0)
        set(material, "albedo_texture", make_texture(&model->images[given->image]));
    if (given->double_sided) set(material, "cull_mode", v_int(CULL_DISABLED));
    if (given->alpha_mode != GAIT_ALPHA_OPAQUE)
        set(material, "transparency",
            v_int(given->alpha_mode == GAIT_ALPHA_MASK ? TRANSPARENCY_ALPHA_SCISSOR
                                                       : TRANSPARENCY_ALPHA));
    set(material, "alpha_scissor_threshold", v_float(given->alpha_cutoff));
    return material;
}

static void add_vertex(Var tool, const GaitVertex *vertex) {
    TEMPORARIES;
    float color[4];
    Var bones = make(ARRAY), weights = make(ARRAY);
    for (int i = 0; i < 4; i++) {
        color[i] = (float)vertex->color[i] / UINT8_MAX;
        append(bones, v_int(vertex->bindings[i]));
        append(weights, v_float(vertex->weights[i]));
    }
    call(tool, "set_color", wrap(TYPE(COLOR), color));
    call(tool, "set_normal", wrap(TYPE(VECTOR3), vertex->normal));
    call(tool, "set_uv", wrap(TYPE(VECTOR2), vertex->uv));
    call(tool, "set_bones", bones);
    call(tool, "set_weights", weights);
    call(tool, "add_vertex", wrap(TYPE(VECTOR3), vertex->position));
}

/* A surface has only the vertices that it uses. Godot's faces run clockwise. */
static void add_surface(Var mesh, const GaitModel *model, const GaitModelPart *part) {
    TEMPORARIES;
    Var tool = instantiate("SurfaceTool");
    call(tool, "begin", v_int(PRIMITIVE_TRIANGLES));
    uint32_t *numbers = temporary_memory(model->vertex_count * sizeof *numbers), added = 0;
    for (size_t i = part->index_count; i-- > 0;) {
        uint32_t vertex = model->indices[part->first_index + i];
        if (!numbers[vertex]) {
            numbers[vertex] = ++added;
            add_vertex(tool, &model->vertices[vertex]);
        }
        call(tool, "add_index", v_int(numbers[vertex] - 1));
    }
    if (part->material >= 0)
        call(tool, "set_material", make_material(model, &model->materials[part->material]));
    call(tool, "commit", mesh);
}

/* [mesh, skin], which all characters with this model share. */
static Var resources_of(Simulation *simulation, const GaitModel *model) {
    Var key = v_int((int64_t)model->id), known = at(simulation->models, key);
    if (!is_null(known)) return known;
    Var mesh = instantiate("ArrayMesh"), skin = instantiate("Skin");
    for (size_t i = 0; i < model->part_count; i++) add_surface(mesh, model, &model->parts[i]);
    for (size_t i = 0; i < model->binding_count; i++)
        call(skin, "add_bind", v_int(model->bindings[i].joint),
             v_transform(transform_of_matrix(model->bindings[i].inverse_bind)));
    put(simulation->models, key, known = array_of(mesh, skin));
    return known;
}

Var rig_make(const Character *character) {
    size_t count;
    const GaitJoint *joints = rig_joints(character, &count);
    const GaitModel *model = NULL;
    if (!count || gait_character_model(character->simulation->gait, character->id, &model) ||
        !model)
        return NIL;
    Var resources = resources_of(character->simulation, model);
    Var skeleton = make_skeleton(joints, count), shown = instantiate("MeshInstance3D");
    set(skeleton, "name", v_string("Rig"));
    set(shown, "name", v_string("Mesh"));
    set(shown, "mesh", item(resources, 0));
    set(shown, "skin", item(resources, 1));
    set(shown, "skeleton", make(NODE_PATH, v_string("..")));
    call(skeleton, "add_child", shown);
    return skeleton;
}

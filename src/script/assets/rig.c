/* Loading a model as a rig, and saying what a model holds. */
#include "animation/animator/clip_instance.h"
#include "import/rig/rigging.h"
#include "script/assets/model.h"
#include "script/assets/open.h"
#include "script/values/records.h"
#include "script/values/values.h"

/* Room for one item for each in the list at `key`, which the table at `keeper` keeps alive. */
static void *scratch_for(lua_State *L, const char *key, size_t item_size, int keeper) {
    void *items = lua_newuserdatauv(L, record_count(L, key) * item_size, 0);
    luaL_ref(L, keeper);
    return items;
}

static JointCorrections read_corrections(lua_State *L, int keeper) {
    JointCorrection *items = scratch_for(L, "humanoid", sizeof(JointCorrection), keeper);
    JointCorrections corrections = {items, record_count(L, "humanoid")};
    for (size_t i = 0; i < corrections.count; i++) {
        record_push_item(L, "humanoid", i);
        items[i] = (JointCorrection){humanoid_joint_named(record_text(L, "joint")),
                                     record_text(L, "name")};
        if (items[i].joint == HUMANOID_JOINT_COUNT)
            luaL_error(L, "a humanoid has no joint '%s'", record_text(L, "joint"));
        lua_pop(L, 1);
    }
    return corrections;
}

static const char *const *read_hidden(lua_State *L, int keeper) {
    const char **names = (const char **)scratch_for(L, "hide", sizeof(char *), keeper);
    for (size_t i = 0; i < record_count(L, "hide"); i++) {
        record_push_item(L, "hide", i);
        luaL_checktype(L, -1, LUA_TSTRING);
        names[i] = lua_tostring(L, -1);
        lua_pop(L, 1);
    }
    return names;
}

static ClipSource read_clip_source(lua_State *L, int keeper) {
    JointRename *renames = scratch_for(L, "renames", sizeof(JointRename), keeper);
    ClipSource source = {
        record_text(L, "path"),     record_text(L, "name"),      renames,
        record_count(L, "renames"), read_corrections(L, keeper), record_flag(L, "fills_gaps")};
    for (size_t i = 0; i < source.rename_count; i++) {
        record_push_item(L, "renames", i);
        renames[i] = (JointRename){record_text(L, "from"), record_text(L, "to")};
        lua_pop(L, 1);
    }
    return source;
}

static JointAttachment read_prop(lua_State *L) {
    JointAttachment prop = {record_text(L, "path"), record_text(L, "joint"), transform_identity()};
    prop.place.scale = glms_vec3_broadcast((float)record_number(L, "scale", 1));
    int table = lua_gettop(L);
    if (lua_getfield(L, table, "position") != LUA_TNIL)
        prop.place.translation = bind_check_vec3(L, table + 1, "position", GAIT_MAX_COORDINATE);
    if (lua_getfield(L, table, "rotation") != LUA_TNIL)
        prop.place.rotation = bind_check_quat(L, table + 2, "rotation");
    lua_settop(L, table);
    return prop;
}

/* load_rig(a gait.RigSpec, with the paths of its files) -> as bind_load_results */
static int l_load_rig(lua_State *L) {
    lua_newtable(L);
    int keeper = lua_gettop(L);
    lua_pushvalue(L, 1);
    ClipSource *sources = scratch_for(L, "clips", sizeof(ClipSource), keeper);
    JointAttachment *props = scratch_for(L, "props", sizeof(JointAttachment), keeper);
    RigDef def = {
        .path = record_text(L, "path"),
        .root = record_text(L, "root"),
        .scale = (float)record_number(L, "scale", 1),
        .height = (float)record_number(L, "height", 0),
        .yaw = (float)record_number(L, "yaw", 0),
        .has_yaw = record_flag(L, "yaw"),
        .humanoid = read_corrections(L, keeper),
        .hidden = read_hidden(L, keeper),
        .hidden_count = record_count(L, "hide"),
        .clip_sources = sources,
        .clip_source_count = record_count(L, "clips"),
        .props = props,
        .prop_count = record_count(L, "props"),
    };
    for (size_t i = 0; i < def.clip_source_count; i++) {
        record_push_item(L, "clips", i);
        sources[i] = read_clip_source(L, keeper);
        lua_pop(L, 1);
    }
    for (size_t i = 0; i < def.prop_count; i++) {
        record_push_item(L, "props", i);
        props[i] = read_prop(L);
        lua_pop(L, 1);
    }
    char message[1024];
    ModelHandle *held = bind_new_model(L);
    guard_pause(guard_of(L), true);
    model_load_rigged(&held->files, &def, &held->model, message, sizeof message);
    guard_pause(guard_of(L), false);
    return bind_load_results(L, held, message);
}

static void push_named(lua_State *L, const char *name) {
    lua_newtable(L);
    bind_set_text(L, "name", name);
}

static void set_joints(lua_State *L, const Skeleton *skeleton) {
    lua_createtable(L, (int)skeleton->count, 0);
    for (size_t i = 0; i < skeleton->count; i++) {
        const Joint *joint = &skeleton->items[i];
        push_named(L, joint->name);
        if (joint->parent != NO_JOINT) bind_set_integer(L, "parent", joint->parent + 1);
        bind_set_boolean(L, "bone", joint->bone);
        bind_set_text(L, "extras", joint->extras);
        lua_rawseti(L, -2, (lua_Integer)i + 1);
    }
    lua_setfield(L, -2, "joints");
}

static void set_clips(lua_State *L, const Rig *rig) {
    lua_createtable(L, (int)rig->clips.count, 0);
    for (size_t i = 0; i < rig->clips.count; i++) {
        push_named(L, rig->clips.items[i].name);
        bind_set_number(L, "duration", rig->clips.items[i].duration);
        lua_rawseti(L, -2, (lua_Integer)i + 1);
    }
    lua_setfield(L, -2, "clips");
}

static void set_meshes(lua_State *L, const Model *model) {
    lua_newtable(L);
    for (size_t i = 0, count = 0; i < model->parts.count; i++) {
        int32_t node = model->parts.items[i].node;
        if (node == NO_JOINT || (i > 0 && node == model->parts.items[i - 1].node)) continue;
        lua_pushinteger(L, node + 1);
        lua_rawseti(L, -2, (lua_Integer)++count);
    }
    lua_setfield(L, -2, "meshes");
}

static void set_humanoid(lua_State *L, const Model *model) {
    const Rig *rig = &model->rig;
    if (model->humanoid_fault.cause && !rig->humanoid.found) {
        lua_pushfstring(L, "its '%s' %s", humanoid_joint_name(model->humanoid_fault.joint),
                        model->humanoid_fault.cause);
        lua_setfield(L, -2, "humanoid_fault");
    }
    if (!rig->humanoid.found) return;
    lua_createtable(L, HUMANOID_JOINT_COUNT, 0);
    for (HumanoidJoint i = 0; i < HUMANOID_JOINT_COUNT; i++) {
        push_named(L, humanoid_joint_name(i));
        if (rig->humanoid.joints[i] != NO_JOINT)
            bind_set_integer(L, "joint", rig->humanoid.joints[i] + 1);
        int32_t found = rig_find_joint(rig, humanoid_joint_name(i));
        if (found != NO_JOINT) bind_set_integer(L, "found", found + 1);
        lua_rawseti(L, -2, (lua_Integer)i + 1);
    }
    lua_setfield(L, -2, "humanoid");
}

/* describe_model(model) -> a gait.ModelFacts */
static int l_describe_model(lua_State *L) {
    const Model *model = bind_check_model(L, 1);
    lua_newtable(L);
    bind_set_integer(L, "triangles", (lua_Integer)model->indices.count / 3);
    bind_set_integer(L, "root", model->rig.root + 1);
    bind_set_vec3(L, "min", model->min);
    bind_set_vec3(L, "max", model->max);
    bind_set_number(L, "height", model->height);
    set_joints(L, &model->rig.skeleton);
    set_meshes(L, model);
    set_humanoid(L, model);
    set_clips(L, &model->rig);
    return 1;
}

static const Clip *check_clip(lua_State *L, const Rig *rig) {
    lua_Integer clip = luaL_checkinteger(L, 2);
    luaL_argcheck(L, clip >= 1 && (size_t)clip <= rig->clips.count, 2, "no such clip");
    return &rig->clips.items[clip - 1];
}

/* root_motion(rig, clip) -> over one pass: metres right, up and forward, and degrees rightward */
static int l_root_motion(lua_State *L) {
    const Rig *rig = &bind_check_model(L, 1)->rig;
    ClipInstance instance = {.clip = check_clip(L, rig), .rate = 1};
    if (!clip_instance_extract_root_motion(&instance, rig))
        bind_check_status(L, GAIT_NO_MEMORY, "root motion");
    RootMotion root = clip_instance_root_motion(&instance, 0, 1);
    clip_instance_free(&instance);
    return bind_push_numbers(L, (Point){root.move.x, root.move.y, -root.move.z}) +
           bind_push_number(L, root.turn);
}

/* clip_speed(rig, clip) -> its m/s as a loop: by its root motion, or else by a humanoid's feet */
static int l_clip_speed(lua_State *L) {
    const Rig *rig = &bind_check_model(L, 1)->rig;
    ClipInstance instance = {.clip = check_clip(L, rig), .rate = 1, .loop = true};
    if (!clip_instance_extract_root_motion(&instance, rig))
        bind_check_status(L, GAIT_NO_MEMORY, "root motion");
    if (instance.path.count == 0 && rig->humanoid.found) {
        int32_t toes[] = {rig_find_joint(rig, "toe_l"), rig_find_joint(rig, "toe_r")};
        clip_instance_measure_stride(&instance, rig, toes, COUNT_OF(toes));
    }
    clip_instance_finish(&instance);
    clip_instance_free(&instance);
    return bind_push_number(L, glms_vec2_norm(instance.velocity));
}

void bind_open_rig(lua_State *L) {
    static const luaL_Reg functions[] = {{"load_rig", l_load_rig},
                                         {"describe_model", l_describe_model},
                                         {"root_motion", l_root_motion},
                                         {"clip_speed", l_clip_speed},
                                         {NULL, NULL}};
    luaL_setfuncs(L, functions, 0);
    lua_createtable(L, 0, HUMANOID_JOINT_COUNT);
    for (HumanoidJoint i = 0; i < HUMANOID_JOINT_COUNT; i++)
        bind_set_boolean(L, humanoid_joint_name(i), true);
    lua_setfield(L, -2, "humanoid_joints");
}

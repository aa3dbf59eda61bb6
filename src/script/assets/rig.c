/* Loading a model as a rig, and saying what a model holds. */
#include "animation/animator/clip_instance.h"
#include "import/rigging.h"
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

static ClipSource read_clip_source(lua_State *L, int keeper) {
    JointRename *renames = scratch_for(L, "renames", sizeof(JointRename), keeper);
    ClipSource source = {record_text(L, "path"), record_text(L, "name"), renames,
                         record_count(L, "renames")};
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

/* load_rig { path, root, scale, yaw, clips, props } -> as bind_load_results */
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
        .yaw = (float)record_number(L, "yaw", 0),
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

/* describe_model(model) -> { triangles, min, max, root, joints, clips }, as gait.ModelFacts */
static int l_describe_model(lua_State *L) {
    const Model *model = bind_check_model(L, 1);
    lua_newtable(L);
    bind_set_integer(L, "triangles", (lua_Integer)model->indices.count / 3);
    bind_set_integer(L, "root", model->rig.root + 1);
    bind_set_vec3(L, "min", model->min);
    bind_set_vec3(L, "max", model->max);
    set_joints(L, &model->rig.skeleton);
    set_clips(L, &model->rig);
    return 1;
}

/* root_motion(rig, clip) -> over one pass: metres right, up and forward, and degrees rightward */
static int l_root_motion(lua_State *L) {
    const Rig *rig = &bind_check_model(L, 1)->rig;
    lua_Integer clip = luaL_checkinteger(L, 2);
    luaL_argcheck(L, clip >= 1 && (size_t)clip <= rig->clips.count, 2, "no such clip");
    ClipInstance instance = {.clip = &rig->clips.items[clip - 1], .rate = 1};
    if (!clip_instance_extract_root_motion(&instance, rig))
        bind_check_status(L, GAIT_NO_MEMORY, "root motion");
    RootMotion root = clip_instance_root_motion(&instance, 0, 1);
    clip_instance_free(&instance);
    return bind_push_numbers(L, (Point){root.move.x, root.move.y, -root.move.z}) +
           bind_push_number(L, root.turn);
}

void bind_open_rig(lua_State *L) {
    static const luaL_Reg functions[] = {{"load_rig", l_load_rig},
                                         {"describe_model", l_describe_model},
                                         {"root_motion", l_root_motion},
                                         {NULL, NULL}};
    luaL_setfuncs(L, functions, 0);
}

/* What a character's feet are doing, for the workbench and for specs. */
#include "script/assets/skin.h"
#include "script/bindings/open.h"
#include "script/values/values.h"
#include "world/characters/posing.h"
#include "world/tick.h"

/* Of the leg's length: how far above the lowest vertex of a foot the skin still counts as sole. */
#define SOLE_THICKNESS 0.03f

static void append_point(lua_State *L, const Pose *frame, Vec3A point) {
    bind_push_point(L, pose_to_world(frame, point_from_vec3(float4_to_vec3(point))));
    lua_rawseti(L, -2, (lua_Integer)lua_rawlen(L, -2) + 1);
}

static void set_outline(lua_State *L, const Pose *frame, const Sole *sole, const Footprint *print) {
    static const float corners[][2] = {{-1, -1}, {1, -1}, {1, 1}, {-1, 1}};
    lua_newtable(L);
    for (size_t i = 0; i < COUNT_OF(corners); i++) {
        Vec3A at = print->centre + print->right * (corners[i][0] * sole->half_width) +
                   left_of(print->right) * (corners[i][1] * sole->half_length);
        at[Y] = plane_height(print->centre, print->normal, at);
        append_point(L, frame, at);
    }
    lua_setfield(L, -2, "outline");
}

static void set_path(lua_State *L, const Pose *frame, const Foot *foot) {
    const SwingPath *path = &foot->path;
    lua_newtable(L);
    for (int i = 0; i < path->count && !foot->planted; i++) {
        Vec3A at = path->start + path->direction * path->corners[i].distance;
        append_point(L, frame, at + UP * path->corners[i].height);
    }
    lua_setfield(L, -2, "path");
}

/* footprints(character) -> { planted, outline, path } for each foot, as it was last drawn; none
 * while its feet are not being placed */
static int l_footprints(lua_State *L) {
    const Animation *animation = bind_check_character(L, 1)->animation;
    lua_newtable(L);
    if (!animation || !animation->foot_ik.started || animation->foot_ik.weight < 1) return 1;
    const FootIk *state = &animation->foot_ik;
    for (int i = 0; i < animation->animator->leg_count; i++) {
        lua_newtable(L);
        bind_set_boolean(L, "planted", state->feet[i].planted);
        set_outline(L, &state->pose, &animation->animator->legs[i].sole, &state->feet[i].print);
        set_path(L, &state->pose, &state->feet[i]);
        lua_rawseti(L, -2, i + 1);
    }
    return 1;
}

/* sole_vertices(character) -> for each foot, the numbers of the vertices of its sole */
static int l_sole_vertices(lua_State *L) {
    const Character *character = bind_check_character(L, 1);
    luaL_argcheck(L, character->animation, 1, "it has no rig");
    const Model *model = character_model(character);
    const Animator *animator = character->animation->animator;
    SkinPoint *points = lua_newuserdatauv(L, model->vertices.count * sizeof *points, 0);
    size_t count = model_skin_points(model, points);
    lua_newtable(L);
    for (const Leg *leg = animator->legs; leg < animator->legs + animator->leg_count; leg++) {
        const Skeleton *skeleton = &model->rig.skeleton;
        float lowest = INFINITY;
        for (size_t i = 0; i < count; i++)
            if (skeleton_is_under(skeleton, points[i].joints[0], leg->ankle))
                lowest = glm_min(lowest, points[i].position.y);
        lua_newtable(L);
        for (size_t i = 0; i < count; i++) {
            if (points[i].position.y > lowest + SOLE_THICKNESS * leg->length ||
                !skeleton_is_under(skeleton, points[i].joints[0], leg->ankle))
                continue;
            lua_pushinteger(L, (lua_Integer)i);
            lua_rawseti(L, -2, (lua_Integer)lua_rawlen(L, -2) + 1);
        }
        lua_rawseti(L, -2, leg - animator->legs + 1);
    }
    return 1;
}

/* drawn_vertices(character, numbers) -> x, y and z of each in turn, skinned and in the world */
static int l_drawn_vertices(lua_State *L) {
    Character *character = bind_check_character(L, 1);
    World *world = bind_world_of(L, 1);
    luaL_argcheck(L, character->animation, 1, "it has no rig");
    luaL_checktype(L, 2, LUA_TTABLE);
    bind_check(L, world_check_between_ticks(world, "drawn_vertices"));
    const Model *model = character_model(character);
    Pose pose = motor_pose(&character->motor);
    mat4s joints[model->rig.skeleton.count], skin[MODEL_MAX_BINDINGS];
    character_pose(world, character, pose.position, pose.rotation, 0, joints);
    model_skin_matrices(model, joints, skin);
    lua_Integer count = (lua_Integer)lua_rawlen(L, 2);
    lua_createtable(L, (int)count * 3, 0);
    for (lua_Integer i = 0; i < count; i++) {
        lua_rawgeti(L, 2, i + 1);
        size_t index = (size_t)lua_tointeger(L, -1);
        lua_pop(L, 1);
        luaL_argcheck(L, index < model->vertices.count, 2, "there is no such vertex");
        vec3s local = model_skin_vertex(&model->vertices.items[index], skin);
        Point point = pose_to_world(&pose, point_from_vec3(local));
        bind_push_numbers(L, point);
        for (int axis = 3; axis >= 1; axis--) lua_rawseti(L, -1 - axis, 3 * i + axis);
    }
    return 1;
}

void bind_open_feet(lua_State *L) {
    static const luaL_Reg functions[] = {{"footprints", l_footprints},
                                         {"sole_vertices", l_sole_vertices},
                                         {"drawn_vertices", l_drawn_vertices},
                                         {NULL, NULL}};
    luaL_setfuncs(L, functions, 0);
}

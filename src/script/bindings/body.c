/* Adding, changing and removing bodies. */
#include "script/open.h"
#include "script/values/fields.h"

/* What may be given to a new body, or set later. */
static const Field settable[] = {
    {.name = "position", .offset = offsetof(Body, pose.position), .type = FIELD_POINT},
    {.name = "rotation", .offset = offsetof(Body, pose.rotation), .type = FIELD_QUAT},
    FIELD(Body, velocity, FIELD_VEC, .min = -MAX_SPEED, .max = MAX_SPEED),
    FIELD(Body, angular_velocity, FIELD_VEC, .min = -MAX_SPEED, .max = MAX_SPEED),
    FIELD(Body, friction, FIELD_FLOAT, .max = MAX_FRICTION),
    FIELD(Body, conveyor, FIELD_VEC, .min = -MAX_SPEED, .max = MAX_SPEED),
    FIELD(Body, layer, FIELD_LAYERS),
    FIELD(Body, moving, FIELD_BOOL),
    FIELD(Body, trigger, FIELD_BOOL),
    FIELD(Body, crushes, FIELD_BOOL),
};
static const FieldTable settable_fields = FIELD_TABLE(settable);

static void check_consistent(lua_State *L, const Body *body) {
    bool has_velocity =
        glms_vec3_norm2(body->velocity) + glms_vec3_norm2(body->angular_velocity) > 0;
    if (has_velocity && !body->moving)
        bind_fail(L, "only a body made with moving = true can have a velocity");
    if (__builtin_popcount(body->layer) > 1) bind_fail(L, "a body's layer must be one name");
}

static void check_shape(lua_State *L, const World *world, Body *body) {
    static const char *const shapes[] = {"box", "sphere", "mesh", NULL};
    body->shape = (BodyShape)luaL_checkoption(L, 2, NULL, shapes);
    if (body->shape == BODY_BOX)
        body->half_size = glms_vec3_scale(bind_check_vec3(L, 3, "size", MAX_BODY_SIZE), 0.5f);
    else if (body->shape == BODY_SPHERE)
        body->radius = (float)bind_check_range(L, 3, "radius", 0, MAX_BODY_SIZE);
    else if (!(body->mesh = world_find_mesh(world, (uint64_t)luaL_checkinteger(L, 3))))
        bind_check_status(L, GAIT_STALE, "mesh");
}

/* add_body(world, shape, size or radius or mesh hash, fields) -> id */
static int l_add_body(lua_State *L) {
    World *world = bind_check_world(L, 1);
    Body body = body_default();
    body.layer = 1;
    check_shape(L, world, &body);
    for (const Field *field = settable; field < settable + COUNT_OF(settable); field++) {
        if (lua_getfield(L, 4, field->name) != LUA_TNIL)
            bind_check_field(L, -1, field, world, &body);
        lua_pop(L, 1);
    }
    /* No filter matches a body that is on no layer. */
    if (lua_getfield(L, 4, "solid") == LUA_TBOOLEAN && !lua_toboolean(L, -1)) body.layer = 0;
    check_consistent(L, &body);
    bind_check_status(L, world_add_body(world, &body), lua_tostring(L, 2));
    lua_pushinteger(L, body.id);
    return 1;
}

/* remove_body(body) */
static int l_remove_body(lua_State *L) {
    BodyId id = bind_check_body(L, 1)->id;
    crowd_remove_body(&bind_world_of(L, 1)->crowd, id);
    return 0;
}

/* A static body that is put elsewhere has not moved there, and carries no one. */
static int update(lua_State *L, Body *body, bool jumps) {
    if (jumps || !body->moving) body->settled = body->pose;
    check_consistent(L, body);
    bind_check_status(L, crowd_update_body(&bind_world_of(L, 1)->crowd, body), "body");
    return 0;
}

static int set_field(lua_State *L) {
    Body body = *bind_check_body(L, 1);
    bind_check_field(L, 3, fields_find(settable_fields, lua_tostring(L, 2)), bind_world_of(L, 1),
                     &body);
    return update(L, &body, false);
}

/* body:teleport(position, rotation) */
static int l_teleport(lua_State *L) {
    Body body = *bind_check_body(L, 1);
    body.pose.position = bind_check_point(L, 2, "the position");
    if (!lua_isnoneornil(L, 3)) body.pose.rotation = bind_check_quat(L, 3, "the rotation");
    return update(L, &body, true);
}

/* body:to_world(point) and body:to_local(point) */
static int l_to_world(lua_State *L) {
    Pose pose = bind_check_body(L, 1)->pose;
    return bind_push_point(L, pose_to_world(&pose, bind_check_point(L, 2, "the point")));
}

static int l_to_local(lua_State *L) {
    Pose pose = bind_check_body(L, 1)->pose;
    return bind_push_point(L, pose_to_local(&pose, bind_check_point(L, 2, "the point")));
}

static int l_position_xyz(lua_State *L) {
    return bind_push_numbers(L, bind_check_body(L, 1)->pose.position);
}

static int get_layer(lua_State *L) {
    int layer = __builtin_ctz(bind_check_body(L, 1)->layer | 1u << 31);
    const Names *layers = &bind_world_of(L, 1)->names.layers;
    lua_pushstring(L, (size_t)layer < layers->texts.count ? names_text(layers, layer) : NULL);
    return 1;
}

static int get_shape(lua_State *L) {
    static const char *const shapes[] = {"box", "sphere", "mesh"};
    lua_pushstring(L, shapes[bind_check_body(L, 1)->shape]);
    return 1;
}

/* The corners of the box round it, in its own frame. */
static void bounds_of(const Body *body, vec3s *min, vec3s *max) {
    if (body->shape == BODY_MESH) {
        mesh_bounds(body->mesh, min, max);
        return;
    }
    *max = body->shape == BODY_BOX ? body->half_size : glms_vec3_broadcast(body->radius);
    *min = glms_vec3_negate(*max);
}

static int l_bounds(lua_State *L) {
    vec3s min, max;
    bounds_of(bind_check_body(L, 1), &min, &max);
    return bind_push_vec3(L, min) + bind_push_vec3(L, max);
}

static int get_size(lua_State *L) {
    vec3s min, max;
    bounds_of(bind_check_body(L, 1), &min, &max);
    return bind_push_vec3(L, glms_vec3_sub(max, min));
}

static int get_triangle_count(lua_State *L) {
    const Mesh *mesh = bind_check_body(L, 1)->mesh;
    lua_pushinteger(L, mesh ? (lua_Integer)mesh_triangle_count(mesh) : 0);
    return 1;
}

void bind_open_body(lua_State *L) {
    static const luaL_Reg functions[] = {
        {"add_body", l_add_body}, {"remove_body", l_remove_body}, {NULL, NULL}};
    static const luaL_Reg methods[] = {{"teleport", l_teleport}, {"to_world", l_to_world},
                                       {"to_local", l_to_local}, {"position_xyz", l_position_xyz},
                                       {"bounds", l_bounds},     {NULL, NULL}};
    static const Property properties[] = {
        FIELD_PROPERTY("position", Body, pose.position, FIELD_POINT, .set = set_field),
        FIELD_PROPERTY("rotation", Body, pose.rotation, FIELD_QUAT, .set = set_field),
        FIELD_PROPERTY("velocity", Body, velocity, FIELD_VEC, .set = set_field),
        FIELD_PROPERTY("angular_velocity", Body, angular_velocity, FIELD_VEC, .set = set_field),
        FIELD_PROPERTY("friction", Body, friction, FIELD_FLOAT, .set = set_field),
        FIELD_PROPERTY("conveyor", Body, conveyor, FIELD_VEC, .set = set_field),
        FIELD_PROPERTY("crushes", Body, crushes, FIELD_BOOL, .set = set_field),
        FIELD_PROPERTY("moving", Body, moving, FIELD_BOOL, .set = NULL),
        FIELD_PROPERTY("trigger", Body, trigger, FIELD_BOOL, .set = NULL),
        FIELD_PROPERTY("radius", Body, radius, FIELD_FLOAT, .set = NULL),
        PROPERTY("layer", .get = get_layer, .set = set_field),
        PROPERTY("shape", .get = get_shape),
        PROPERTY("size", .get = get_size),
        PROPERTY("triangle_count", .get = get_triangle_count),
        {.get = NULL}};
    luaL_setfuncs(L, functions, 0);
    bind_add_members(L, TAG_BODY, methods, properties);
}

/* Builds an animator from the flat lists that lua/gait/authoring/animator/ makes of a definition.
 */
#include "script/assets/animator.h"

#include "animation/animator/prepare.h"
#include "script/assets/model.h"
#include "script/assets/open.h"
#include "script/assets/skin.h"
#include "script/values/records.h"
#include "script/values/values.h"

#include <string.h>
#include <xxhash.h>

static const char ANIMATOR[] = "gait.animator";

typedef struct Builder {
    lua_State *L;
    World *world;
    Animator *animator;
} Builder;

const BoundAnimator *bind_check_animator(lua_State *L, int index) {
    return luaL_checkudata(L, index, ANIMATOR);
}

/* Unchecked: if the module has been loaded again, the metatable is no longer the registered one. */
static int l_release(lua_State *L) {
    BoundAnimator *bound = lua_touserdata(L, 1);
    animator_free(&bound->animator);
    model_release(bound->model);
    memset(bound, 0, sizeof *bound);
    return 0;
}

static void check_memory(const Builder *builder, bool had_enough) {
    if (!had_enough) bind_check_status(builder->L, GAIT_NO_MEMORY, "animator");
}

static char *copy_name(const Builder *builder) {
    char *name = memory_strdup(record_text(builder->L, "name"));
    check_memory(builder, name != NULL);
    return name;
}

static uint32_t id_of(lua_State *L, const char *key) {
    const char *text = record_text(L, key);
    return XXH32(text, strlen(text), 0);
}

static int32_t read_name_at(lua_State *L, const char *key, Names *names, const char *noun) {
    lua_getfield(L, -1, key);
    int index = bind_check_name(L, lua_gettop(L), names, noun, true);
    lua_pop(L, 1);
    return index;
}

static int32_t parameter_of(const Builder *builder) {
    return read_name_at(builder->L, "parameter", &builder->world->names.parameters,
                        "animator parameter");
}

/* False where there is no such pair. */
static bool read_pair(lua_State *L, const char *key, vec2s *pair) {
    size_t count = record_count(L, key);
    for (size_t i = 0; i < count && i < 2; i++) {
        record_push_item(L, key, i);
        pair->raw[i] = (float)lua_tonumber(L, -1);
        lua_pop(L, 1);
    }
    return count > 0;
}

static void read_each(const Builder *builder, const char *key, void (*read)(const Builder *)) {
    for (size_t i = 0, count = record_count(builder->L, key); i < count; i++) {
        record_push_item(builder->L, key, i);
        read(builder);
        lua_pop(builder->L, 1);
    }
}

static Measure measure_of(int32_t parameter) {
    switch (parameter) {
    case PARAMETER_SPEED:
    case PARAMETER_TRAVEL: return MEASURE_SPEED;
    case PARAMETER_TRAVEL_X: return MEASURE_RIGHT;
    case PARAMETER_TRAVEL_Y: return MEASURE_FORWARD;
    case PARAMETER_YAW_RATE: return MEASURE_TURN;
    default: return MEASURE_NONE;
    }
}

static void read_input(const Builder *builder) {
    int32_t parameter = parameter_of(builder);
    Animator *animator = builder->animator;
    /* An ability's data ends with it, or becomes the next one's. */
    if (parameter == PARAMETER_ABILITY_INT_DATA) animator->latched[0] = animator->input_count;
    if (parameter == PARAMETER_ABILITY_FLOAT_DATA) animator->latched[1] = animator->input_count;
    animator->inputs[animator->input_count++] =
        (AnimatorInput){id_of(builder->L, "parameter"), parameter, measure_of(parameter),
                        (float)record_number(builder->L, "smoothing", 0)};
}

static AnimatorNode *newest_node(const Builder *builder) {
    return &builder->animator->nodes.items[builder->animator->nodes.count - 1];
}

static void read_event(const Builder *builder) {
    ClipEvent event = {.name =
                           read_name_at(builder->L, "name", &builder->world->names.events, "event"),
                       .time = (float)record_number(builder->L, "time", 0)};
    check_memory(builder, array_push(&newest_node(builder)->instance.events, event));
}

static void read_clip_instance(const Builder *builder, ClipInstance *instance) {
    lua_State *L = builder->L;
    instance->clip = rig_find_clip(builder->animator->rig, record_text(L, "clip"));
    instance->rate = (float)record_number(L, "rate", 1);
    instance->loop = record_flag(L, "loop");
    instance->reverse = record_flag(L, "reverse");
    instance->mirror = record_flag(L, "mirror");
    if (record_flag(L, "relative_to"))
        instance->reference = rig_find_clip(builder->animator->rig, record_text(L, "relative_to"));
    instance->has_offset = record_flag(L, "offset");
    instance->offset = (float)record_number(L, "offset", 0);
    instance->has_speed = read_pair(L, "speed", &instance->speed);
    read_each(builder, "events", read_event);
}

static void read_node(const Builder *builder) {
    lua_State *L = builder->L;
    AnimatorNode node = {
        .kind = record_flag(L, "clip")        ? NODE_CLIP
                : record_flag(L, "x")         ? NODE_BLEND
                : record_flag(L, "parameter") ? NODE_CHOICE
                                              : NODE_EMPTY,
        .id = id_of(L, "path"),
        .state = record_index(L, "state"),
        .first_child = record_index(L, "first_child"),
        .child_count = (int32_t)record_number(L, "child_count", 0),
        .inputs = {record_index(L, "x"), record_index(L, "y")},
    };
    node.has_position = read_pair(L, "place", &node.position);
    if (node.kind == NODE_CHOICE) node.parameter = parameter_of(builder);
    check_memory(builder, array_push(&builder->animator->nodes, node));
    if (node.kind == NODE_CLIP) read_clip_instance(builder, &newest_node(builder)->instance);
}

static void read_state(const Builder *builder) {
    lua_State *L = builder->L;
    AnimatorState state = {
        .layer = record_index(L, "layer"),
        .node = record_index(L, "node"),
        .progress = record_index(L, "progress"),
        .rate = record_index(L, "rate"),
        .blend_time = (float)record_number(L, "blend_time", 0),
        .loop = record_flag(L, "loop"),
        .match_speed = record_flag(L, "match_speed"),
        .match_turn = record_flag(L, "match_turn"),
        .match_direction = record_flag(L, "match_direction"),
        .ik = record_flag(L, "ik"),
        .aims = record_flag(L, "aim_side"),
        .aim_side = (float)record_number(L, "aim_side", 0),
    };
    Animator *animator = builder->animator;
    check_memory(builder, array_push(&animator->states, state));
    animator->states.items[animator->states.count - 1].name = copy_name(builder);
}

static void read_condition(const Builder *builder) {
    lua_State *L = builder->L;
    const char *name = record_text(L, "parameter");
    AnimatorCondition condition = {
        .subject = strcmp(name, "time") == 0       ? SUBJECT_TIME
                   : strcmp(name, "phase") == 0    ? SUBJECT_PHASE
                   : strcmp(name, "finished") == 0 ? SUBJECT_FINISHED
                                                   : parameter_of(builder),
        .orders = (record_flag(L, "below") ? ORDER_BELOW : 0) |
                  (record_flag(L, "equal") ? ORDER_EQUAL : 0) |
                  (record_flag(L, "above") ? ORDER_ABOVE : 0),
        .value = (float)record_number(L, "value", 0),
    };
    check_memory(builder, array_push(&builder->animator->conditions, condition));
}

static void read_transition(const Builder *builder) {
    lua_State *L = builder->L;
    AnimatorTransition transition = {
        .from = record_index(L, "from"),
        .to = record_index(L, "to"),
        .first_condition = (int32_t)builder->animator->conditions.count,
        .condition_count = (int32_t)record_count(L, "tests"),
        .fade = (float)record_number(L, "fade", 0),
        .phase = (float)record_number(L, "phase", 0),
        .sync = record_flag(L, "sync"),
        .restart = record_flag(L, "restart"),
        .cross_fade = record_flag(L, "cross_fade"),
    };
    read_each(builder, "tests", read_condition);
    check_memory(builder, array_push(&builder->animator->transitions, transition));
}

static void read_masked_joint(const Builder *builder) {
    const Skeleton *skeleton = &builder->animator->rig->skeleton;
    AnimatorLayer *layer = &builder->animator->layers[builder->animator->layer_count - 1];
    int32_t top = rig_find_joint(builder->animator->rig, lua_tostring(builder->L, -1));
    for (int32_t i = 0; i < (int32_t)skeleton->count; i++)
        layer->mask[i] |= skeleton_is_under(skeleton, i, top);
}

static void read_layer(const Builder *builder) {
    lua_State *L = builder->L;
    builder->animator->layers[builder->animator->layer_count++] = (AnimatorLayer){
        .id = id_of(L, "name"),
        .first_state = record_index(L, "first_state"),
        .first_transition = (int32_t)builder->animator->transitions.count,
        .transition_count = (int32_t)record_count(L, "rules"),
        .weight = (float)record_number(L, "weight", 1),
        .weight_input = record_index(L, "weight_input"),
        .is_additive = record_flag(L, "additive"),
    };
    builder->animator->layers[builder->animator->layer_count - 1].name = copy_name(builder);
    read_each(builder, "rules", read_transition);
    read_each(builder, "mask", read_masked_joint);
    AnimatorLayer *layer = &builder->animator->layers[builder->animator->layer_count - 1];
    if (!record_flag(L, "mask")) memset(layer->mask, true, sizeof layer->mask);
}

/* NO_JOINT if none is named. */
static int32_t named_joint(const Builder *builder, const char *key) {
    const char *name = record_text(builder->L, key);
    return name ? rig_find_joint(builder->animator->rig, name) : NO_JOINT;
}

static void read_leg(const Builder *builder) {
    Leg *leg = &builder->animator->legs[builder->animator->leg_count++];
    leg->name = read_name_at(builder->L, "ankle", &builder->world->names.feet, "foot");
    leg->ankle = named_joint(builder, "ankle");
    leg->knee = named_joint(builder, "knee");
    leg->hip = named_joint(builder, "hip");
}

static void read_look_joint(const Builder *builder) {
    JointChain *chain = &builder->animator->upper_body.look.chain;
    chain->joints[chain->count++] =
        rig_find_joint(builder->animator->rig, lua_tostring(builder->L, -1));
}

static void read_look(const Builder *builder) {
    LookChain *look = &builder->animator->upper_body.look;
    look->max_yaw = (float)record_number(builder->L, "look_yaw", DEFAULT_LOOK_YAW);
    look->max_pitch = (float)record_number(builder->L, "look_pitch", DEFAULT_LOOK_PITCH);
    read_each(builder, "look", read_look_joint);
}

static void read_animator(const Builder *builder) {
    builder->animator->ik = record_flag(builder->L, "ik");
    builder->animator->ik_reach = (float)record_number(builder->L, "reach", 0);
    builder->animator->warping = (Warping){record_flag(builder->L, "stride_warping"),
                                           record_flag(builder->L, "orientation_warping"),
                                           (float)record_number(builder->L, "lean", 0)};
    builder->animator->footsteps = record_flag(builder->L, "footstep_event");
    if (builder->animator->footsteps)
        builder->animator->footstep_event =
            read_name_at(builder->L, "footstep_event", &builder->world->names.events, "event");
    for (int i = 0; i < ANIMATOR_MAX_LATCHED; i++) builder->animator->latched[i] = NO_INPUT;
    read_each(builder, "inputs", read_input);
    read_each(builder, "nodes", read_node);
    read_each(builder, "states", read_state);
    read_each(builder, "layers", read_layer);
    read_each(builder, "legs", read_leg);
    read_look(builder);
}

static GaitStatus prepare(Animator *animator, const Model *model, AnimatorFault *fault) {
    SkinPoints skin = {0};
    if (animator->ik) {
        if (!array_reserve(&skin, model->vertices.count)) return GAIT_NO_MEMORY;
        skin.count = model_skin_points(model, skin.items);
    }
    GaitStatus status = animator_prepare(animator, &skin, fault);
    memory_free(skin.items);
    return status;
}

/* build_animator(world, model, lists) -> an animator, or nil, a message and the node at fault */
static int l_build_animator(lua_State *L) {
    const Binding *binding = bind_check_binding(L, 1);
    Model *model = (Model *)bind_check_model(L, 2);
    BoundAnimator *bound = lua_newuserdatauv(L, sizeof *bound, 0);
    *bound = (BoundAnimator){{.rig = &model->rig}, model_retain(model)};
    luaL_setmetatable(L, ANIMATOR);
    lua_pushvalue(L, 3);
    read_animator(&(Builder){L, binding->world, &bound->animator});
    lua_pop(L, 1);

    AnimatorFault fault = {0};
    guard_pause(binding->guard, true);
    GaitStatus status = prepare(&bound->animator, model, &fault);
    guard_pause(binding->guard, false);
    if (status != GAIT_BAD_VALUE) bind_check_status(L, status, "animator");
    if (status == GAIT_OK) return 1;
    lua_pushnil(L);
    lua_pushstring(L, fault.text);
    lua_pushinteger(L, fault.node + 1);
    return 3;
}

/* The parameters that every character has, each with whether clips can be measured in it. */
static void set_parameters(lua_State *L) {
    lua_newtable(L);
    for (int i = 0; i < FIRST_OWN_PARAMETER; i++) {
        bind_set_boolean(L, standard_parameters[i], measure_of(i) != MEASURE_NONE);
    }
    lua_setfield(L, -2, "animator_parameters");
}

static void set_standard_events(lua_State *L) {
    lua_newtable(L);
    for (int i = 0; i < FIRST_OWN_EVENT; i++) {
        bind_set_boolean(L, standard_events[i], true);
    }
    lua_setfield(L, -2, "standard_events");
}

void bind_open_animator(lua_State *L) {
    static const luaL_Reg functions[] = {{"build_animator", l_build_animator}, {NULL, NULL}};
    bind_new_metatable(L, ANIMATOR);
    lua_pushcfunction(L, l_release);
    lua_setfield(L, -2, "__gc");
    lua_pop(L, 1);
    luaL_setfuncs(L, functions, 0);
    set_parameters(L);
    set_standard_events(L);
}

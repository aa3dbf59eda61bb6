#include "world/beams/drawn_beams.h"

#include "math/rotation.h"
#include "math/spline.h"
#include "world/beams/beams.h"
#include "world/characters/posing.h"

/* A parabola of this many pieces is within a 250th of its sag. */
enum { SAG_PIECES = 16 };

typedef struct BeamSearch {
    const PreviousTick *previous;
    const RenderView *view;
    DrawnBeams *beams;
} BeamSearch;

static Point drawn_anchor(const BeamSearch *search, const JointEnd *end) {
    const Body *body = space_find(search->view->world->space, end->body);
    if (!body) return end->anchor;
    Pose pose = interpolate_body(search->previous, search->view, body);
    return pose_to_world(&pose, end->anchor);
}

/* With the character's axes, which are the same for every rig. */
static Pose place_on_character(const BeamSearch *search, Character *character, const char *joint) {
    World *world = search->view->world;
    Pose pose = interpolate_character(search->previous, search->view, character);
    vec3s place = vec3_of(0, character_height(character) / 2, 0);
    int32_t index = joint && character->animation
                        ? rig_find_joint(character->animation->animator->rig, joint)
                        : NO_JOINT;
    if (index != NO_JOINT) {
        mat4s *joints = memory_alloc(character_skeleton(character)->count * sizeof *joints);
        float lag = (1 - search->view->alpha) * (float)world->dt;
        if (joints && !character_pose(world, character, pose.position, pose.rotation, lag, joints))
            place = glms_vec3(joints[index].col[3]);
        memory_free(joints);
    }
    return (Pose){pose_to_world(&pose, point_from_vec3(place)), pose.rotation};
}

/* False if it has been removed. Nil is the world's origin. */
static bool find_end(const BeamSearch *search, Value end, Value joint, Value offset, Pose *out) {
    World *world = search->view->world;
    *out = (Pose){.rotation = ROTATION_NONE};
    if (!world_has(world, &end)) return false;
    if (end.type == GAIT_TYPE_VEC) out->position = end.vec;
    if (end.type == GAIT_TYPE_CHARACTER)
        *out = place_on_character(search, world_find_character(world, end.handle.id),
                                  value_text(&joint));
    if (end.type == GAIT_TYPE_BODY) {
        const BodyJoint *hinge = world_find_body(world, end.handle.id)->joint;
        *out = interpolate_body(search->previous, search->view,
                                space_find(world->space, end.handle.id));
        if (hinge) out->position = drawn_anchor(search, &hinge->ends[END_BODY]);
    }
    out->position = pose_to_world(out, offset.vec);
    return true;
}

/* That of the first end which is a character. */
static vec3s gravity_between(const World *world, Value from, Value to) {
    Value end = from.type == GAIT_TYPE_CHARACTER ? from : to;
    if (end.type != GAIT_TYPE_CHARACTER) return vec3_of(0, -1, 0);
    return world_find_character(world, end.handle.id)->motor.gravity_direction;
}

static bool add_beam(const BeamSearch *search, const Value *beam, Value owner) {
    Value from = beam_get(beam, "from"), to = beam_get(beam, "to"),
          spline = beam_get(beam, "spline");
    DrawnBeam drawn = {.width = (float)gait_value_number(beam_get(beam, "width")),
                       .color = vec3_from_point(beam_get(beam, "color").vec)};
    Value joint = beam_get(beam, "from_joint");
    Pose end;
    if (value_is_nil(&from) && (value_is_nil(&spline) || !value_is_nil(&joint))) from = owner;
    if (!find_end(search, from, joint, beam_get(beam, "from_offset"), &drawn.frame) ||
        !find_end(search, to, beam_get(beam, "to_joint"), beam_get(beam, "to_offset"), &end))
        return true;
    if (value_is_nil(&spline)) {
        drawn.frame.rotation = ROTATION_NONE;
        drawn.span = point_offset(drawn.frame.position, end.position);
        drawn.sag = glms_vec3_scale(gravity_between(search->view->world, from, to),
                                    (float)gait_value_number(beam_get(beam, "sag")));
    } else {
        drawn.spline = spline.spline;
    }
    return array_push(search->beams, drawn);
}

/* A slack one hangs as a parabola of about its length. */
static bool add_rope(const BeamSearch *search, const BodyInfo *info) {
    const BodyJoint *rope = info->joint;
    Point from = drawn_anchor(search, &rope->ends[END_OTHER]);
    vec3s span = point_offset(from, drawn_anchor(search, &rope->ends[END_BODY]));
    float slack = fmaxf(rope->length - glms_vec3_norm(span), 0);
    float across = sqrtf(span.x * span.x + span.z * span.z);
    return array_push(
        search->beams,
        (DrawnBeam){.frame = {from, ROTATION_NONE},
                    .span = span,
                    .sag = vec3_of(0, -sqrtf(slack * (3 * across / 8 + slack / 4)), 0),
                    .width = (float)BEAM_WIDTH,
                    .color = vec3_from_point(beam_get(&info->attributes, "color").vec)});
}

static bool add_of_body(const BeamSearch *search, const BodyInfo *info) {
    const Value *beam = body_beam(info), *visible = value_get(&info->attributes, "visible");
    if (!value_is_nil(visible) && !value_is_true(visible)) return true;
    if (info->joint) return info->joint->kind != JOINT_ROPE || add_rope(search, info);
    return value_is_nil(beam) || add_beam(search, beam, NIL);
}

static bool add_of_character(const BeamSearch *search, const Character *character) {
    const AbilityList *list = &character->abilities;
    for (uint64_t rest = list->active; rest; rest &= rest - 1)
        FOR_EACH_ITEM(beam, ability_beams(&list->items[__builtin_ctzll(rest)]))
    if (!add_beam(search, beam, gait_character(character->motor.id))) return false;
    return true;
}

bool interpolate_beams(const PreviousTick *previous, const RenderView *view, DrawnBeams *out) {
    const BeamSearch search = {previous, view, out};
    World *world = view->world;
    out->count = 0;
    for (size_t i = 0; i < space_body_count(world->space); i++) {
        const Body *body = space_body_at(world->space, i);
        if (!body->layer && !add_of_body(&search, world_find_body(world, body->id))) return false;
    }
    for (size_t i = 0; i < world_character_count(world); i++)
        if (!add_of_character(&search, world_character_at(world, i))) return false;
    return true;
}

typedef struct Tracing {
    Pose pose;
    BeamPoints *points;
} Tracing;

static bool add_point(Point point, void *context) {
    Tracing *tracing = context;
    return array_push(tracing->points, pose_to_world(&tracing->pose, point));
}

bool beam_trace(const DrawnBeam *beam, Pose pose, BeamPoints *points) {
    Tracing tracing = {pose, points};
    if (beam->spline.count) {
        Spline *spline = spline_create(&beam->spline);
        bool traced = spline && spline_flatten(spline, beam->width / 8, add_point, &tracing);
        memory_free(spline);
        return traced;
    }
    int pieces = vec3_is_zero(beam->sag) ? 1 : SAG_PIECES;
    for (int i = 0; i <= pieces; i++) {
        float t = (float)i / (float)pieces;
        vec3s at = vec3_add_scaled(glms_vec3_scale(beam->span, t), beam->sag, 4 * t * (1 - t));
        if (!add_point(point_from_vec3(at), &tracing)) return false;
    }
    return true;
}

#include "world/render_offsets.h"

#include "math/smooth.h"

/* Seconds. The two stages together leave a tenth of an error after four times this. */
#define EASING_TIME 0.1
/* Metres, radians or degrees of field of view, below which an offset cannot be seen. */
#define INVISIBLE 1e-4f

static const PoseError NO_ERROR = {.turn = {{0, 0, 0, 1}}};

static RenderOffset *find(const World *world, GaitType type, uint32_t id) {
    const Replication *replication = world->replication;
    for (size_t i = 0; replication && i < replication->offsets.count; i++) {
        RenderOffset *offset = &replication->offsets.items[i];
        if (offset->type == type && offset->id == id) return offset;
    }
    return NULL;
}

Pose render_offset_pose(const World *world, GaitType type, uint32_t id, Pose pose) {
    const RenderOffset *offset = find(world, type, id);
    if (!offset) return pose;
    return (Pose){point_add(pose.position, offset->shown.shift),
                  glms_quat_mul(offset->shown.turn, pose.rotation)};
}

Eye render_offset_eye(const World *world, CharacterId viewer, Eye eye) {
    const RenderOffset *offset = find(world, GAIT_TYPE_CAMERA, viewer);
    if (!offset) return eye;
    eye.pose = render_offset_pose(world, GAIT_TYPE_CAMERA, viewer, eye.pose);
    eye.focus = point_add(eye.focus, offset->shown.shift);
    eye.fov += offset->shown.fov;
    return eye;
}

static void add_error(PoseError *error, const Eye *from, const Eye *to) {
    versors turn = glms_quat_mul(from->pose.rotation, glms_quat_conjugate(to->pose.rotation));
    error->shift =
        glms_vec3_add(error->shift, point_offset(to->pose.position, from->pose.position));
    error->turn = glms_quat_normalize(glms_quat_mul(error->turn, turn));
    error->fov += from->fov - to->fov;
}

void render_offset_absorb(World *world, GaitType type, uint32_t id, Eye from, Eye to) {
    if (poses_equal(&from.pose, &to.pose) && from.fov == to.fov) return;
    if (!find(world, type, id) &&
        !array_push(&world->replication->offsets, (RenderOffset){type, id, NO_ERROR, NO_ERROR}))
        return;
    RenderOffset *offset = find(world, type, id);
    add_error(&offset->shown, &from, &to);
    add_error(&offset->leading, &from, &to);
}

void render_offset_clear(World *world, GaitType type, uint32_t id) {
    RenderOffset *offset = find(world, type, id);
    if (offset) *offset = world->replication->offsets.items[--world->replication->offsets.count];
}

static void approach(PoseError *error, const PoseError *goal, float fraction) {
    error->shift = glms_vec3_lerp(error->shift, goal->shift, fraction);
    error->turn = glms_quat_nlerp(error->turn, goal->turn, fraction);
    error->fov = glm_lerp(error->fov, goal->fov, fraction);
}

static bool is_visible(const PoseError *error) {
    return glms_vec3_norm(error->shift) > INVISIBLE || fabsf(error->fov) > INVISIBLE ||
           angle_bound(error->turn, NO_ERROR.turn) > INVISIBLE;
}

void render_offsets_decay(World *world) {
    Replication *replication = world->replication;
    float fraction = (float)smoothing_factor(EASING_TIME, world->tick_length);
    size_t kept = 0;
    for (size_t i = 0; i < replication->offsets.count; i++) {
        RenderOffset offset = replication->offsets.items[i];
        approach(&offset.leading, &NO_ERROR, fraction);
        approach(&offset.shown, &offset.leading, fraction);
        if (is_visible(&offset.shown) || is_visible(&offset.leading))
            replication->offsets.items[kept++] = offset;
    }
    replication->offsets.count = kept;
}

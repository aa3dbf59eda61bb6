#include "proxies/rewind.h"

#include "motor/neighbours/grid.h"

/* Of riders on riders. */
enum { MAX_DEPTH = 8 };

typedef struct Rewind {
    const ProxySource *source;
    const ProxySender *sender;
    double view;
    const ObjectKey *predicted;
    size_t predicted_count;
} Rewind;

/* A pose at some tick. For a character, `rotation` is its up frame. */
typedef struct Past {
    Point position;
    versors rotation;
    double yaw;
    const Sample *sample;
} Past;

static bool is_predicted(const Rewind *rewind, ObjectKey key) {
    for (size_t i = 0; i < rewind->predicted_count; i++)
        if (rewind->predicted[i] == key) return true;
    return false;
}

static bool find_past(const Rewind *rewind, const Replica *replica, int depth, Past *out);

/* A parent with no past to go back to is taken as it is. */
static Pose parent_pose(const Rewind *rewind, ObjectKey key, int depth, double *yaw) {
    const World *world = rewind->source->world;
    const Character *mount = key_is_body(key) ? NULL : world_find_character(world, key_id(key));
    Pose pose = {.rotation = ROTATION_NONE};
    Past past;
    object_pose(world, key, &pose);
    *yaw = mount ? mount->motor.yaw : 0;
    if (depth == MAX_DEPTH ||
        !find_past(rewind, source_find(rewind->source, key), depth + 1, &past))
        return pose;
    *yaw = past.yaw;
    return (Pose){past.position, mount ? yaw_rotation(past.rotation, past.yaw, 0) : past.rotation};
}

static bool find_past(const Rewind *rewind, const Replica *replica, int depth, Past *out) {
    if (!replica || replica->slot == NO_SLOT || is_predicted(rewind, replica->key)) return false;
    double tick = rewind->view - proxy_sender_extra_delay(rewind->sender, replica->slot);
    const Sample *from = history_as_of(&replica->history, tick),
                 *to = history_as_of(&replica->history, tick + 1);
    if (!places_are_joined(&from->place, &to->place)) to = from;
    float fraction = (float)(tick - floor(tick));
    *out = (Past){point_lerp(place_point(replica->key, &from->place),
                             place_point(replica->key, &to->place), fraction),
                  .sample = from};
    if (key_is_body(replica->key)) {
        out->rotation =
            turn_between(&from->body.rotation, &to->body.rotation, ROTATION_STEPS, fraction);
        return replica->changed_at > tick;
    }
    out->rotation = turn_between(&from->character.rare.frame, &to->character.rare.frame,
                                 ROTATION_STEPS, fraction);
    if (from->place.parent) {
        Pose parent = parent_pose(rewind, from->place.parent, depth, &out->yaw);
        out->position = pose_to_world(&parent, out->position);
    }
    out->yaw += angle_between(from->character.yaw, to->character.yaw, YAW_BITS, fraction);
    return true;
}

/* What is exchanged with a motor's own, and then exchanged back. */
typedef struct MotorPlace {
    Motor *motor;
    Point position;
    Axes axes;
    MotorShape shape;
} MotorPlace;

typedef struct Exchange {
    ARRAY(MotorPlace) motors;
    ARRAY(Body) bodies;
} Exchange;

static bool list_past(const Rewind *rewind, const Replica *replica, Exchange *exchange) {
    const World *world = rewind->source->world;
    Past past;
    if (!find_past(rewind, replica, 0, &past)) return true;
    if (key_is_body(replica->key)) {
        const Body *present = space_find(world->space, key_id(replica->key));
        if (!present) return true;
        Body body = *present;
        body.pose = body.settled = (Pose){past.position, past.rotation};
        return array_push(&exchange->bodies, body);
    }
    Character *character = world_find_character(world, key_id(replica->key));
    if (!character) return true;
    const int32_t *size = past.sample->character.rare.size;
    MotorShape shape = size[0] && character->motor.derived.upright
                           ? motor_upright_shape(detail_of(size[0]), detail_of(size[1]))
                           : character->motor.shape;
    return array_push(&exchange->motors, (MotorPlace){&character->motor, past.position,
                                                      yaw_axes(past.rotation, past.yaw), shape});
}

static void exchange_all(World *world, Exchange *exchange) {
    for (size_t i = 0; i < exchange->motors.count; i++) {
        MotorPlace *other = &exchange->motors.items[i];
        Motor *motor = other->motor;
        MotorPlace own = {motor, motor->position, motor->axes, motor->shape};
        motor->position = other->position, motor->axes = other->axes, motor->shape = other->shape;
        grid_note_change(motor);
        *other = own;
    }
    for (size_t i = 0; i < exchange->bodies.count; i++) {
        Body *other = &exchange->bodies.items[i], own = *space_find(world->space, other->id);
        world_defer_failure(world, space_update(world->space, other));
        *other = own;
    }
}

GaitStatus proxy_rewind(const ProxySource *source, const ProxySender *sender,
                        const ObjectKey *predicted, size_t count, void (*query)(void *context),
                        void *context) {
    Rewind rewind = {source, sender, proxy_sender_view(sender), predicted, count};
    Exchange exchange = {0};
    bool is_listed = true;
    for (size_t i = 0; is_listed && i < source->movers.count; i++)
        is_listed = list_past(&rewind, source->movers.items[i].replica, &exchange);
    if (is_listed) {
        exchange_all(source->world, &exchange);
        query(context);
        exchange_all(source->world, &exchange);
    }
    memory_free(exchange.motors.items);
    memory_free(exchange.bodies.items);
    return is_listed ? GAIT_OK : GAIT_NO_MEMORY;
}

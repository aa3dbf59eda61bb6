#include "world/state/agent.h"

/* In metres or seconds. Far above real use, and small enough that their squares are finite. */
#define LARGE 1e15

#define AMOUNT FIELD_FLOAT, .max = LARGE
#define LEVEL(limit)                                                                               \
    FIELD_FLOAT, .min = -(limit), .max = (limit), .length = 2, .stride = sizeof(float)
#define AVOIDED .length = MAX_AVOIDED, .stride = sizeof(Blocker)

static const Field fields[] = {
    FIELD(Agent, followed_at, FIELD_U64, .max = 0x1p53),
    FIELD(Agent, queued_at, FIELD_U64, .max = 0x1p53),
    FIELD(Agent, heading, LEVEL(1.001)),
    FIELD(Agent, waiting, FIELD_BOOL),
    FIELD(Agent, bottleneck.progress, FIELD_INT, .max = BOTTLENECK_ENTERED),
    FIELD(Agent, bottleneck.entrance, FIELD_POINT),
    FIELD(Agent, bottleneck.point, FIELD_POINT),
    FIELD(Agent, bottleneck.direction, LEVEL(1.001)),
    FIELD(Agent, bottleneck.width, AMOUNT),
    FIELD(Agent, stops, FIELD_BOOL),
    FIELD(Agent, avoiding, FIELD_BOOL),
    FIELD(Agent, lost, FIELD_BOOL),
    FIELD(Agent, blocked, FIELD_BOOL),
    FIELD(Agent, crowded, FIELD_BOOL),
    FIELD(Agent, velocity, LEVEL(2 * MOTOR_MAX_SPEED)),
    FIELD(Agent, facing, LEVEL(1.001)),
    FIELD(Agent, side, FIELD_INT, .min = -1, .max = 1),
    FIELD(Agent, hindrance, FIELD_INT, .max = HINDRANCE_QUEUE),
    FIELD(Agent, room, AMOUNT),
    FIELD(Agent, until_plan, AMOUNT),
    FIELD(Agent, age, AMOUNT),
    FIELD(Agent, waited, AMOUNT),
    FIELD(Agent, stalled, AMOUNT),
    FIELD(Agent, nearest, AMOUNT),
    FIELD(Agent, teleport_count, FIELD_U32),
    FIELD(Agent, ticket, FIELD_U32),
    FIELD(Agent, goal.body, FIELD_U32),
    FIELD(Agent, goal.character, FIELD_U32),
    FIELD(Agent, goal.point, FIELD_POINT),
    FIELD(Agent, searched_for, FIELD_POINT),

    NAMED_FIELD("avoided.center", Agent, avoided[0].center, FIELD_POINT, AVOIDED),
    NAMED_FIELD("avoided.is_ground", Agent, avoided[0].is_ground, FIELD_BOOL, AVOIDED),
    NAMED_FIELD("avoided.radius", Agent, avoided[0].radius, AMOUNT, AVOIDED),
};
const FieldTable agent_fields = FIELD_TABLE(fields);

void agent_measure(Agent *agent) {
    Corner *corners = agent->corners.items;
    vec3s none = glms_vec3_zero(), out = none;
    float left = 0;
    for (size_t i = agent->corners.count; i-- > 0;) {
        vec3s leg = i ? point_offset(corners[i - 1].point, corners[i].point) : none;
        leg.y = 0;
        vec3s in = vec3_unit_or(leg, out);
        float turn = vec3_is_zero(out) ? 0 : glms_vec3_distance(in, out);
        corners[i].left = left;
        corners[i].turn = in.x * out.z < in.z * out.x ? -turn : turn;
        left += glms_vec3_norm(leg);
        out = in;
    }
}

void agent_destroy(Agent *agent) {
    if (agent) memory_free(agent->corners.items);
    memory_free(agent);
}

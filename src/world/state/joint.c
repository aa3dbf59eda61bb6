#include "world/state/joint.h"

#include "world/state/prop.h"

#define WITHIN(limit) .min = -(limit), .max = (limit)

static const Field fields[] = {
    FIELD(BodyJoint, kind, FIELD_INT, .max = JOINT_KINDS - 1),
    NAMED_FIELD("other", BodyJoint, ends[END_OTHER].body, FIELD_U32),
    NAMED_FIELD("other_anchor", BodyJoint, ends[END_OTHER].anchor, FIELD_POINT),
    NAMED_FIELD("other_frame", BodyJoint, ends[END_OTHER].frame, FIELD_QUAT),
    NAMED_FIELD("body", BodyJoint, ends[END_BODY].body, FIELD_U32, .min = 1, .max = UINT32_MAX),
    NAMED_FIELD("anchor", BodyJoint, ends[END_BODY].anchor, FIELD_POINT, WITHIN(MAX_JOINT_LENGTH)),
    NAMED_FIELD("frame", BodyJoint, ends[END_BODY].frame, FIELD_QUAT),
    FIELD(BodyJoint, min, FIELD_FLOAT, .min = -MAX_JOINT_LENGTH),
    FIELD(BodyJoint, max, FIELD_FLOAT, .max = MAX_JOINT_LENGTH),
    FIELD(BodyJoint, target, FIELD_FLOAT, WITHIN(MAX_JOINT_LENGTH)),
    FIELD(BodyJoint, length, FIELD_FLOAT, .max = MAX_JOINT_LENGTH),
    FIELD(BodyJoint, spring, FIELD_FLOAT, .max = MAX_SPRING),
    FIELD(BodyJoint, damping, FIELD_FLOAT, .max = MAX_DAMPING),
    FIELD(BodyJoint, collides, FIELD_BOOL),
    FIELD(BodyJoint, impulses, FIELD_FLOAT, WITHIN(MAX_IMPULSE), .length = JOINT_IMPULSES,
          .stride = sizeof(float)),
};
const FieldTable joint_fields = FIELD_TABLE(fields);

static bool link_end(Map *joints, BodyJoint *joint, int end) {
    BodyId body = joint->ends[end].body;
    BodyJoint *next = map_get_pointer(joints, body);
    if (body && !map_set(joints, body, (uintptr_t)joint)) return false;
    joint->previous[end] = NULL;
    joint->next[end] = next;
    if (next) next->previous[joint_end_on(next, body)] = joint;
    return true;
}

static void unlink_end(Map *joints, const BodyJoint *joint, int end) {
    BodyId body = joint->ends[end].body;
    BodyJoint *next = joint->next[end], *previous = joint->previous[end];
    if (next) next->previous[joint_end_on(next, body)] = previous;
    if (previous)
        previous->next[joint_end_on(previous, body)] = next;
    else
        map_set(joints, body, (uintptr_t)next);
}

BodyJoint *joint_link(Map *joints, const BodyJoint *joint) {
    BodyJoint *copy = memory_alloc(sizeof *copy);
    if (!copy) return NULL;
    *copy = *joint;
    if (link_end(joints, copy, END_OTHER)) {
        if (link_end(joints, copy, END_BODY)) return copy;
        unlink_end(joints, copy, END_OTHER);
    }
    memory_free(copy);
    return NULL;
}

void joint_unlink(Map *joints, BodyJoint *joint) {
    if (!joint) return;
    unlink_end(joints, joint, END_BODY);
    unlink_end(joints, joint, END_OTHER);
    memory_free(joint);
}

#include "world/snapshot/prop_record.h"

#include "math/rotation.h"

enum { RECORD_PROP = 1, RECORD_JOINT, RECORD_WAITED };

void write_physics(const BodyInfo *info, Writer *writer) {
    const PropState *prop = info->prop;
    if (info->joint) {
        write_u8(writer, RECORD_JOINT);
        write_record(writer, joint_fields, NULL, info->joint);
    } else if (prop) {
        write_u8(writer, RECORD_PROP);
        write_record(writer, prop_fields, NULL, prop);
        write_u32(writer, (uint32_t)prop->contacts.count);
        for (size_t i = 0; i < prop->contacts.count; i++)
            write_record(writer, prop_contact_fields, NULL, &prop->contacts.items[i]);
        write_u32(writer, (uint32_t)prop->touches.count);
        for (size_t i = 0; i < prop->touches.count; i++)
            write_record(writer, prop_touch_fields, NULL, &prop->touches.items[i]);
    } else if (info->waited > 0) {
        write_u8(writer, RECORD_WAITED);
        write_bytes(writer, &info->waited, sizeof info->waited);
    }
}

bool physics_is_changing(const World *world, const BodyInfo *info) {
    if (!info->joint) return info->prop && info->prop->push_tick == world->state.tick;
    const Body *body = space_find(world->space, info->joint->ends[END_BODY].body);
    return body && body_is_awake(body);
}

static GaitStatus read_prop(const Layouts *layouts, Names *layers, Reader *reader,
                            PropState *prop) {
    *prop = (PropState){.rest.rotation = ROTATION_NONE};
    read_record(reader, &layouts->prop, layers, prop);
    for (uint32_t left = read_count(reader); left > 0 && !reader->failed; left--) {
        PropContact contact = {0};
        read_record(reader, &layouts->prop_contact, layers, &contact);
        reader->failed |= !contact.other;
        if (!array_push(&prop->contacts, contact)) return GAIT_NO_MEMORY;
    }
    BodyId previous = 0;
    for (uint32_t left = read_count(reader); left > 0 && !reader->failed; left--) {
        PropTouch touch = {0};
        read_record(reader, &layouts->prop_touch, layers, &touch);
        reader->failed |= touch.other <= previous;
        previous = touch.other;
        if (!array_push(&prop->touches, touch)) return GAIT_NO_MEMORY;
    }
    return GAIT_OK;
}

static GaitStatus read_joint(const Layouts *layouts, Names *layers, BodyId id, Reader *reader,
                             BodyJoint *joint) {
    *joint = (BodyJoint){id, .ends = {{.frame = ROTATION_NONE}, {.frame = ROTATION_NONE}}};
    read_record(reader, &layouts->joint, layers, joint);
    BodyId body = joint->ends[END_BODY].body, other = joint->ends[END_OTHER].body;
    /* A joint is made after its bodies, and so no joints hold each other in a circle. */
    bool is_valid = body && body != other && (body < id || body_is_external(body)) &&
                    (other < id || body_is_external(other));
    return is_valid ? GAIT_OK : GAIT_BAD_DATA;
}

GaitStatus read_physics(World *world, const Layouts *layouts, const Body *body, Reader *reader,
                        StagedPhysics *staged) {
    Names *layers = &world->names.layers;
    int kind = reader_left(reader) ? read_u8(reader) : 0;
    GaitStatus status = GAIT_OK;
    *staged = (StagedPhysics){0};
    if (kind == RECORD_PROP && body_is_prop(body)) {
        staged->prop = memory_alloc(sizeof(PropState));
        status = staged->prop ? read_prop(layouts, layers, reader, staged->prop) : GAIT_NO_MEMORY;
    } else if (kind == RECORD_JOINT && !body->layer && !body_is_dynamic(body)) {
        staged->joint = memory_alloc(sizeof(BodyJoint));
        status = staged->joint ? read_joint(layouts, layers, body->id, reader, staged->joint)
                               : GAIT_NO_MEMORY;
    } else if (kind == RECORD_WAITED) {
        read_bytes(reader, &staged->waited, sizeof staged->waited);
        reader->failed |= !(staged->waited > 0 && staged->waited <= 1);
    } else if (kind) {
        status = GAIT_BAD_DATA;
    }
    if (!status && reader->failed) status = GAIT_BAD_DATA;
    if (status) staged_physics_free(staged);
    return status;
}

GaitStatus physics_commit(World *world, BodyInfo *info, StagedPhysics *staged) {
    info->waited = staged->waited;
    prop_destroy(info->prop);
    info->prop = staged->prop;
    staged->prop = NULL;
    joint_unlink(&world->joints, info->joint);
    info->joint = staged->joint ? joint_link(&world->joints, staged->joint) : NULL;
    return staged->joint && !info->joint ? GAIT_NO_MEMORY : GAIT_OK;
}

void staged_physics_free(StagedPhysics *staged) {
    prop_destroy(staged->prop);
    memory_free(staged->joint);
    *staged = (StagedPhysics){0};
}

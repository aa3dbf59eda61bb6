#include "world/snapshot/format.h"

#include <xxhash.h>

static const char MAGIC[8] = {'G', 'A', 'I', 'T', 'S', 'N', 'A', 'P'};

enum {
    LAYOUT_COUNT = sizeof(Layouts) / sizeof(Layout),
    ORIGINAL_LAYOUTS = offsetof(Layouts, prop) / sizeof(Layout)
};

/* In the order of Layouts, and of a snapshot. */
static const FieldTable *const tables[LAYOUT_COUNT] = {
    &world_fields,          &body_fields,          &motor_state_fields,
    &character_fields,      &ability_state_fields, &camera_fields,
    &camera_impulse_fields, &playing_state_fields, &input_playback_fields,
    &prop_fields,           &prop_contact_fields,  &prop_touch_fields,
    &joint_fields,          &ragdoll_fields,       &ragdoll_part_fields,
    &layer_clips_fields,    &active_clip_fields,   &inertialisation_fields,
    &motion_warp_fields,    &aim_fields,           &look_at_fields,
    &reach_fields,          &agent_fields};

/* A later release may add layouts at the end. Those that an earlier one lacked are left empty. */
static Layouts *parse_layouts(Reader section) {
    Layout *layouts = memory_alloc(sizeof(Layouts));
    for (int i = 0; layouts && i < LAYOUT_COUNT; i++) {
        layouts[i].count = 0;
        if (i < ORIGINAL_LAYOUTS || reader_left(&section))
            read_layout(&section, *tables[i], &layouts[i]);
    }
    if (!section.failed) return (Layouts *)layouts;
    memory_free(layouts);
    return NULL;
}

const Layouts *own_layouts(World *world) {
    if (world->own_layouts) return world->own_layouts;
    Writer *writer = &world->layouts;
    writer_clear(writer);
    for (int i = 0; i < LAYOUT_COUNT; i++) write_layout(writer, *tables[i]);
    if (!writer->failed)
        world->own_layouts = parse_layouts(reader_of(writer->bytes.items, writer->bytes.count));
    return world->own_layouts;
}

const Layouts *read_layouts(World *world, Reader *reader, Layouts **other) {
    Reader section = read_section(reader);
    const Layouts *own = own_layouts(world);
    *other = NULL;
    if (own && reader_left(&section) == world->layouts.bytes.count &&
        memcmp(section.next, world->layouts.bytes.items, world->layouts.bytes.count) == 0)
        return own;
    return *other = parse_layouts(section);
}

void snapshot_begin(World *world, SnapshotKind kind, bool needs_scripts, Writer *writer) {
    writer->failed |= !own_layouts(world);
    write_bytes(writer, MAGIC, sizeof MAGIC);
    write_u32(writer, SNAPSHOT_FORMAT);
    write_u8(writer, kind);
    write_u8(writer, needs_scripts);
    write_u32(writer, (uint32_t)world->layouts.bytes.count);
    write_bytes(writer, world->layouts.bytes.items, world->layouts.bytes.count);
}

GaitStatus snapshot_end(Writer *writer) {
    write_u64(writer, XXH3_64bits(writer->bytes.items, writer->bytes.count));
    return writer->failed ? GAIT_NO_MEMORY : GAIT_OK;
}

GaitStatus snapshot_is_damaged(World *world) {
    return world_fail(world, GAIT_BAD_DATA, "restore: the snapshot is damaged");
}

GaitStatus snapshot_open(World *world, const void *bytes, size_t size, OpenSnapshot *out) {
    uint64_t hash;
    if (size < sizeof MAGIC + sizeof hash || memcmp(bytes, MAGIC, sizeof MAGIC) != 0)
        return world_fail(world, GAIT_BAD_DATA, "restore: this is not a snapshot");
    size -= sizeof hash;
    memcpy(&hash, (const char *)bytes + size, sizeof hash);
    if (hash != XXH3_64bits(bytes, size))
        return world_fail(world, GAIT_BAD_DATA, "restore: the snapshot is damaged or cut short");
    Reader reader = reader_of((const char *)bytes + sizeof MAGIC, size - sizeof MAGIC);
    *out = (OpenSnapshot){.format = read_u32(&reader)};
    if (out->format > SNAPSHOT_FORMAT)
        return world_fail(world, GAIT_BAD_DATA,
                          "restore: the snapshot is from a later release of Gait");
    if (out->format == 1) {
        Reader ahead = reader;
        out->needs_scripts = read_u32(&ahead) > 0;
    } else {
        out->kind = (SnapshotKind)read_u8(&reader);
        out->needs_scripts = read_u8(&reader);
    }
    out->contents = reader;
    return reader.failed || !out->format || out->kind > SNAPSHOT_CHARACTER
               ? snapshot_is_damaged(world)
               : GAIT_OK;
}

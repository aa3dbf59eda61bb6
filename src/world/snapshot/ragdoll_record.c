#include "world/snapshot/ragdoll_record.h"

#include "world/objects/props.h"

void write_ragdoll(const Character *character, Writer *writer) {
    const Ragdoll *ragdoll = character->ragdoll;
    write_u8(writer, ragdoll ? (uint8_t)ragdoll->count : 0);
    if (!ragdoll) return;
    write_record(writer, ragdoll_fields, NULL, ragdoll);
    for (int i = 0; i < ragdoll->count; i++)
        write_record(writer, ragdoll_part_fields, NULL, &ragdoll->parts[i]);
}

static bool follows_its_parent(const Ragdoll *ragdoll, int index) {
    const RagdollPart *part = &ragdoll->parts[index];
    return index ? part->parent < index && part->bone > part[-1].bone
                 : part->parent == 0 && part->bone == BONE_HIPS;
}

GaitStatus read_ragdoll(World *world, Character *character, const Layouts *layouts,
                        Reader *reader) {
    /* A snapshot from before there were ragdolls has no such layout, and no count. */
    uint8_t count = layouts->ragdoll.count ? read_u8(reader) : 0;
    if (!count) return GAIT_OK;
    if (count > RAGDOLL_BONES) return GAIT_BAD_DATA;
    Ragdoll *ragdoll = character->ragdoll = memory_calloc(1, sizeof *ragdoll);
    if (!ragdoll) return GAIT_NO_MEMORY;
    ragdoll->count = count;
    read_record(reader, &layouts->ragdoll, &world->names.layers, ragdoll);
    for (int i = 0; i < count && !reader->failed; i++) {
        read_record(reader, &layouts->ragdoll_part, &world->names.layers, &ragdoll->parts[i]);
        reader->failed |= fields_first_invalid(ragdoll_part_fields, &ragdoll->parts[i]) ||
                          !follows_its_parent(ragdoll, i);
    }
    if (reader->failed) return GAIT_BAD_DATA;
    return ragdoll->getting_up ? GAIT_OK : physics_start(world, "a ragdoll");
}

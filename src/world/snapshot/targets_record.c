#include "world/snapshot/targets_record.h"

#include "world/targets/anchor.h"

/* A byte has a bit for each part that is active, and their records follow it. */
typedef struct Part {
    size_t offset; /* in Targets, of a struct that begins with `active` */
    size_t layout; /* in Layouts */
    const FieldTable *fields;
} Part;

#define PART(member, layout, fields)                                                               \
    { offsetof(Targets, member), offsetof(Layouts, layout), &(fields) }

static const Part parts[] = {
    PART(warp, warp, motion_warp_fields),
    PART(aim, aim, aim_fields),
    PART(look, look_at, look_at_fields),
    PART(reaches[LIMB_HAND_L], reach, reach_fields),
    PART(reaches[LIMB_HAND_R], reach, reach_fields),
    PART(reaches[LIMB_FOOT_L], reach, reach_fields),
    PART(reaches[LIMB_FOOT_R], reach, reach_fields),
};

static bool *part_of(Targets *targets, size_t index) {
    return (bool *)((char *)targets + parts[index].offset);
}

/* How an anchor on the character itself is stored, so that it can be restored onto another. */
#define OWN_ID UINT32_MAX

static void replace_id(Targets *targets, CharacterId from, CharacterId to) {
    Anchor *anchors[] = {&targets->warp.target,
                         &targets->look.target,
                         &targets->reaches[LIMB_HAND_L].target,
                         &targets->reaches[LIMB_HAND_R].target,
                         &targets->reaches[LIMB_FOOT_L].target,
                         &targets->reaches[LIMB_FOOT_R].target};
    for (size_t i = 0; i < COUNT_OF(anchors); i++)
        if (anchors[i]->character == from) anchors[i]->character = to;
}

void write_targets(const Character *character, Writer *writer) {
    unsigned active = 0;
    for (size_t i = 0; character->targets && i < COUNT_OF(parts); i++)
        active |= (unsigned)*part_of(character->targets, i) << i;
    write_u8(writer, (uint8_t)active);
    if (!active) return;
    Targets stored = *character->targets;
    replace_id(&stored, character->motor.id, OWN_ID);
    for (size_t i = 0; active >> i; i++)
        if (active >> i & 1) write_record(writer, *parts[i].fields, NULL, part_of(&stored, i));
}

void read_targets(World *world, Character *character, const Layouts *layouts, Reader *reader) {
    unsigned active = layouts->warp.count ? read_u8(reader) : 0;
    if (!active) return;
    reader->failed |= !character_targets(world, character) || active >> COUNT_OF(parts);
    for (size_t i = 0; !reader->failed && i < COUNT_OF(parts); i++) {
        if (!(active >> i & 1)) continue;
        bool *part = part_of(character->targets, i);
        *part = true;
        read_record(reader, (const Layout *)((const char *)layouts + parts[i].layout),
                    &world->names.layers, part);
    }
    if (!reader->failed) replace_id(character->targets, OWN_ID, character->motor.id);
}

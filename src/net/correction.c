#include "net/correction.h"

#include "world/snapshot/restore.h"
#include "world/snapshot/save.h"

enum { RESTARTS = 1, IS_WAITING = 2, FOLLOWS_LOSS = 4, TURNS = 8 };

/* A snapshot, without its header and its layouts, which both ends have agreed on. */
static GaitStatus write_member(World *world, Character *character, Writer *writer) {
    OpenSnapshot opened;
    Writer *whole = &world->scratch;
    writer_clear(whole);
    GaitStatus status = snapshot_character(world, character, true, whole);
    if (!status) status = snapshot_open(world, whole->bytes.items, whole->bytes.count, &opened);
    if (status) return status;
    read_section(&opened.contents);
    size_t section = write_section_begin(writer);
    write_unread(writer, opened.contents);
    write_section_end(writer, section);
    return GAIT_OK;
}

static void write_controls(World *world, const Character *own, Writer *writer) {
    size_t section = write_section_begin(writer);
    for (int i = 0; i < (int)world->names.actions.texts.count; i++)
        write_name(writer, names_text(&world->names.actions, i));
    write_section_end(writer, section);
    section = write_section_begin(writer);
    write_value(writer, own ? value_get(character_attribute(own, "player"), "rebound") : &NIL);
    write_section_end(writer, section);
}

GaitStatus correction_write(World *world, const Correction *correction, Writer *writer) {
    const Group *group = &correction->group;
    GaitStatus status = GAIT_OK;
    write_controls(world, group->count ? world_find_character(world, group->ids[0]) : NULL, writer);
    write_u8(writer,
             (correction->restarts ? RESTARTS : 0) | (correction->is_waiting ? IS_WAITING : 0) |
                 (correction->follows_loss ? FOLLOWS_LOSS : 0) | (correction->turns ? TURNS : 0));
    write_double(writer, correction->look_yaw);
    write_double(writer, correction->look_pitch);
    write_record(writer, world_fields, &world->names.layers,
                 &(WorldState){.tick = correction->tick,
                               .tick_rate = world->state.tick_rate,
                               .clock = world->state.clock,
                               .gravity = world->state.gravity});
    write_u8(writer, (uint8_t)group->count);
    write_u8(writer, (uint8_t)group->essential);
    for (int i = 0; !status && i < group->count; i++) {
        write_varint(writer, group->ids[i]);
        status = write_member(world, world_find_character(world, group->ids[i]), writer);
    }
    trajectories_write(&correction->platforms, writer);
    return status || !writer->failed ? status : GAIT_NO_MEMORY;
}

bool correction_read(World *world, Reader reader, Correction *correction) {
    const Layouts *layouts = own_layouts(world);
    if (!layouts) return false;
    *correction = (Correction){.actions = read_section(&reader)};
    correction->bindings = read_section(&reader);
    uint8_t flags = read_u8(&reader);
    correction->restarts = flags & RESTARTS;
    correction->is_waiting = flags & IS_WAITING;
    correction->follows_loss = flags & FOLLOWS_LOSS;
    correction->turns = flags & TURNS;
    correction->look_yaw = read_double(&reader, 180);
    correction->look_pitch = read_double(&reader, 90);
    read_record(&reader, &layouts->world, &world->names.layers, &correction->world);
    correction->tick = correction->world.tick;
    reader.failed |= correction->tick < 0 || correction->tick > MAX_TICK;
    Group *group = &correction->group;
    int count = (int)read_at_most(&reader, MAX_PREDICTED);
    group->essential = (int)read_at_most(&reader, (uint64_t)count);
    for (; group->count < count; group->count++) {
        CharacterId id = read_id(&reader);
        reader.failed |= !id || group_has(group, id);
        group->ids[group->count] = id;
        correction->characters[group->count] = read_section(&reader);
    }
    trajectories_read(&reader, correction->tick, &correction->platforms);
    return !reader.failed && !reader_left(&reader);
}

GaitStatus correction_restore(World *world, const Correction *correction, int index) {
    Writer whole = {0};
    write_u32(&whole, (uint32_t)world->layouts.bytes.count);
    write_unread(&whole, reader_of_written(&world->layouts));
    write_unread(&whole, correction->characters[index]);
    OpenSnapshot opened = {SNAPSHOT_FORMAT, SNAPSHOT_CHARACTER,
                           .contents = reader_of_written(&whole)};
    Character *character = world_find_character(world, correction->group.ids[index]);
    GaitStatus status =
        whole.failed ? GAIT_NO_MEMORY : restore_character(world, character, &opened);
    memory_free(whole.bytes.items);
    return status;
}

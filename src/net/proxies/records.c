#include "proxies/records.h"

#include "collision/mesh/heightfield.h"
#include "collision/mesh/hull.h"
#include "proxies/bits.h"
#include "proxies/messages.h"
#include "proxies/stream.h"
#include "world/beams/beams.h"
#include "world/snapshot/body_record.h"

#include <xxhash.h>

/* The rest of a message is for the body's own record. */
enum { MAX_LISTED_MESH_BYTES = MAX_MESSAGE_BYTES / 4 * 3 };

void write_body_record(const World *world, const BodyInfo *info, Writer *writer) {
    Body body = *space_find(world->space, info->id);
    if (body.moving) body.pose = body_default().pose;
    body.settled = body_default().settled;
    body.velocity = body.angular_velocity = glms_vec3_zero();
    body.sleeping = false;
    write_u64(writer, body.mesh ? mesh_hash(body.mesh) : 0);
    size_t section = write_section_begin(writer);
    write_record(writer, body_fields, &world->names.layers, &body);
    write_section_end(writer, section);
    write_u64(writer, info->identity.generation);
    write_value(writer, &info->attributes);
    if (!info->joint) return;
    BodyJoint joint = *info->joint;
    memset(joint.impulses, 0, sizeof joint.impulses);
    write_physics(&(BodyInfo){.joint = &joint}, writer);
}

/* The corners of its triangles, the points of a hull or the heights of a field. */
static size_t listed_bytes(const Mesh *mesh, const void **floats) {
    size_t count = 3 * mesh_triangle_count(mesh);
    *floats = mesh_kind(mesh) == MESH_HULL ? hull_points(mesh, &count) : NULL;
    if (mesh_kind(mesh) != MESH_HEIGHTFIELD) return count * sizeof(vec3s);
    const HeightGrid *grid = heightfield_grid(mesh);
    *floats = grid->heights;
    return sizeof(float) * grid->columns * grid->rows;
}

static void write_listed_mesh(const Mesh *mesh, Writer *writer) {
    const void *floats;
    size_t size = listed_bytes(mesh, &floats);
    write_u8(writer, size > MAX_LISTED_MESH_BYTES ? MESH_OMITTED : MESH_LISTED);
    if (size > MAX_LISTED_MESH_BYTES) return;
    HeightGrid grid =
        mesh_kind(mesh) == MESH_HEIGHTFIELD ? *heightfield_grid(mesh) : (HeightGrid){0};
    write_u8(writer, mesh_kind(mesh));
    write_u32(writer, grid.columns);
    write_bytes(writer, &grid.spacing, sizeof grid.spacing);
    vec3s *corners = floats ? NULL : memory_alloc(size);
    if (corners) mesh_copy_triangles(mesh, corners);
    writer->failed |= !floats && !corners;
    write_u32(writer, (uint32_t)size);
    write_bytes(writer, floats ? floats : corners, size);
    memory_free(corners);
}

static void write_pose(const Pose *pose, Writer *writer) {
    write_bytes(writer, &pose->position, sizeof pose->position);
    write_bytes(writer, pose->rotation.raw, sizeof pose->rotation.raw);
}

void write_body_message(World *world, const BodyInfo *info, bool has_mesh, Writer *writer) {
    const Body *body = space_find(world->space, info->id);
    const MeshEntry *held =
        body->mesh && !has_mesh ? meshes_find(&world->meshes, mesh_hash(body->mesh)) : NULL;
    size_t section = write_section_begin(writer);
    if (!held) {
        write_u8(writer, MESH_OMITTED);
    } else if (value_is_nil(&held->source)) {
        write_listed_mesh(body->mesh, writer);
    } else {
        write_u8(writer, MESH_FROM_FILE);
        write_value(writer, &held->source);
    }
    write_section_end(writer, section);
    write_pose(body->moving ? &body->pose : &(Pose){0}, writer);
    write_body_record(world, info, writer);
}

void write_character_record(const Character *character, Writer *writer) {
    const Writer *description = &character->archetype->encoded;
    write_u64(writer, character->identity.generation);
    write_value(writer, character_attribute(character, "name"));
    write_value(writer, character_attribute(character, "setup_key"));
    write_bytes(writer, description->bytes.items, description->bytes.count);
}

/* Those that differ from their defaults, each after its place among the declared ones, from 1. */
static GaitStatus write_shared(World *world, const Character *character, Writer *writer) {
    GaitTable declared = value_table(value_get(&character->archetype->parts, "shared"));
    if (!character->scripted.shared || !declared.count) return GAIT_OK;
    Value handle = gait_character(character->motor.id), values;
    GaitStatus status = world_request(world, "shared_values", &handle, 1, &values);
    for (size_t i = 0; i < declared.count; i++) {
        const char *name = value_text(&declared.entries[i].key);
        const Value *value = name ? value_get(&values, name) : &NIL;
        if (value_is_nil(value) || value_equal(value, &declared.entries[i].value)) continue;
        write_small(writer, i + 1);
        write_value(writer, value);
    }
    value_free(&values);
    return status;
}

static void write_abilities(const Character *character, Writer *writer) {
    for (uint64_t rest = character->abilities.active; rest; rest &= rest - 1) {
        const Ability *ability = &character->abilities.items[__builtin_ctzll(rest)];
        const Phase *phase = ability_phase(ability);
        if (!phase && value_is_nil(ability_beams(ability))) continue;
        write_small(writer, (uint64_t)__builtin_ctzll(rest) + 1);
        write_small(
            writer,
            phase ? (uint64_t)(phase - instance_script(&ability->instance)->phases.items) + 1 : 0);
        write_value(writer, ability_beams(ability));
    }
}

/* Returns whether the list that began there has any items. It then ends with a zero. */
static bool end_list(Writer *writer, size_t start) {
    if (writer->bytes.count == start) return false;
    write_small(writer, 0);
    return true;
}

static bool write_attribute(const Character *character, const char *name, Writer *writer) {
    const Value *value = character_attribute(character, name);
    if (!value_is_nil(value)) write_value(writer, value);
    return !value_is_nil(value);
}

GaitStatus write_status_record(World *world, const Character *character, Writer *writer) {
    size_t start = writer->bytes.count;
    write_u8(writer, 0);
    GaitStatus status = write_shared(world, character, writer);
    uint8_t parts = end_list(writer, start + 1) ? STATUS_SHARED : 0;
    if (write_attribute(character, "states", writer)) parts |= STATUS_STATES;
    if (write_attribute(character, "equipped", writer)) parts |= STATUS_EQUIPPED;
    size_t abilities = writer->bytes.count;
    write_abilities(character, writer);
    if (end_list(writer, abilities)) parts |= STATUS_ABILITIES;
    if (writer->failed) return GAIT_NO_MEMORY;
    writer->bytes.items[start] = parts;
    return status;
}

GaitStatus level_hash(World *world, uint64_t *out) {
    GaitStatus status = bodies_save(world, true);
    Writer writer = {0};
    *out = 0;
    for (size_t i = 0, count = world_body_index(world, FIRST_EXTERNAL_BODY); i < count; i++) {
        writer.bytes.count = 0;
        write_body_record(world, world->bodies.items[i], &writer);
        write_pose(&space_find(world->space, world->bodies.items[i]->id)->pose, &writer);
        *out = XXH3_64bits_withSeed(writer.bytes.items, writer.bytes.count, *out);
    }
    memory_free(writer.bytes.items);
    return writer.failed ? GAIT_NO_MEMORY : status;
}

#include "proxies/make_body.h"

#include "collision/mesh/heightfield.h"
#include "collision/mesh/hull.h"
#include "proxies/messages.h"
#include "world/snapshot/body_record.h"

BodyMessage read_body_message(BodyId id, Reader *reader) {
    BodyMessage message = {.id = id, .mesh = read_section(reader)};
    read_bytes(reader, &message.pose.position, sizeof message.pose.position);
    read_bytes(reader, message.pose.rotation.raw, sizeof message.pose.rotation.raw);
    message.mesh_hash = read_u64(reader);
    message.shape = read_section(reader);
    message.rest = *reader;
    return message;
}

size_t world_mesh_bytes(const World *world) {
    size_t bytes = 0;
    for (size_t i = 0; i < world->meshes.entries.count; i++)
        bytes += mesh_bytes(world->meshes.entries.items[i]->mesh);
    return bytes;
}

static GaitStatus build_triangles(const vec3s *corners, size_t count, Mesh **out) {
    uint32_t *indices = memory_alloc(count * sizeof *indices);
    if (!indices) return GAIT_NO_MEMORY;
    for (uint32_t i = 0; i < count; i++) indices[i] = i;
    GaitStatus status = mesh_create(corners, count, indices, count / 3, out);
    memory_free(indices);
    return status;
}

static GaitStatus build_heightfield(World *world, HeightfieldDef def, Mesh **out) {
    bool *holes = memory_alloc(def.count * sizeof *holes);
    if (!holes) return GAIT_NO_MEMORY;
    for (size_t i = 0; i < def.count; i++) holes[i] = isnan(def.heights[i]);
    def.holes = holes;
    GaitStatus status = heightfield_create(&def, out, world_error(world));
    memory_free(holes);
    return status;
}

static GaitStatus build_listed(World *world, Reader *reader, Mesh **out) {
    uint8_t kind = read_u8(reader);
    HeightfieldDef def = {.columns = read_u32(reader)};
    read_bytes(reader, &def.spacing, sizeof def.spacing);
    Reader listed = read_section(reader);
    size_t size = reader_left(&listed);
    if (reader->failed || size < sizeof(vec3s) || kind > MESH_HEIGHTFIELD) return GAIT_BAD_DATA;
    /* A message is not aligned. */
    void *floats = memory_alloc(size);
    if (!floats) return GAIT_NO_MEMORY;
    memcpy(floats, listed.next, size);
    def.heights = floats, def.count = size / sizeof(float);
    GaitStatus status = kind == MESH_HEIGHTFIELD ? build_heightfield(world, def, out)
                        : kind == MESH_HULL
                            ? hull_create(floats, size / sizeof(vec3s), out, world_error(world))
                            : build_triangles(floats, size / sizeof(vec3s), out);
    memory_free(floats);
    return status;
}

static GaitStatus load_from_file(World *world, Reader *reader, uint64_t hash) {
    Value arguments[] = {gait_integer((int64_t)hash), read_value(reader)};
    const char *file = value_text(value_get(&arguments[1], "file"));
    GaitStatus status =
        file ? world_request(world, "load_mesh", arguments, COUNT_OF(arguments), NULL)
             : GAIT_BAD_DATA;
    if (!status && !meshes_find(&world->meshes, hash))
        status = world_fail(world, GAIT_STALE, "%.300s differs from the server's copy", file);
    value_free(&arguments[1]);
    return status;
}

/* Triangles come in another order than they were given in, and so with another hash. */
static GaitStatus find_mesh(World *world, Reader reader, size_t max_bytes, uint64_t *hash) {
    if (!*hash || meshes_find(&world->meshes, *hash)) return GAIT_OK;
    if (world_mesh_bytes(world) > max_bytes)
        return world_fail(world, GAIT_TOO_LARGE, "the server has sent over %zu MB of meshes",
                          MAX_PROXY_MESH_BYTES >> 20);
    uint8_t form = read_u8(&reader);
    if (form == MESH_FROM_FILE) return load_from_file(world, &reader, *hash);
    if (form != MESH_LISTED)
        return world_fail(world, GAIT_STALE,
                          "its mesh is too large to be sent; load it from a file, or make it in "
                          "the scene's setup");
    Mesh *mesh;
    GaitStatus status = build_listed(world, &reader, &mesh);
    if (!status) status = meshes_adopt(&world->meshes, &mesh, &NIL);
    if (!status) *hash = mesh_hash(mesh);
    return status;
}

static void set_motion(const World *world, const BodyMessage *message, StagedBody *staged) {
    Body *body = &staged->body;
    const BodyInfo *info = world_find_body(world, message->id);
    const Body *old = space_find(world->space, message->id);
    if (body->moving) body->pose = message->pose;
    body->settled = body->pose;
    if (!body->moving || !info || info->identity.generation != staged->generation || !old->moving)
        return;
    body->pose = old->pose, body->settled = old->settled;
    body->velocity = old->velocity, body->angular_velocity = old->angular_velocity;
    body->sleeping = old->sleeping && body_is_dynamic(body);
}

/* The parts make up a body's record in a snapshot, which is checked as one. */
static GaitStatus stage(World *world, const BodyMessage *message, uint64_t mesh,
                        StagedBody *staged) {
    Writer record = {0};
    write_bytes(&record, message->shape.next, reader_left(&message->shape));
    write_u64(&record, mesh);
    write_bytes(&record, message->rest.next, reader_left(&message->rest));
    Reader reader = reader_of(record.bytes.items, record.bytes.count);
    GaitStatus status = record.failed || !own_layouts(world)
                            ? GAIT_NO_MEMORY
                            : read_body(world, world->own_layouts, &NIL, &reader, staged);
    memory_free(record.bytes.items);
    return status;
}

GaitStatus make_body(World *world, const BodyMessage *message, size_t max_mesh_bytes) {
    uint64_t mesh = message->mesh_hash;
    StagedBody staged;
    GaitStatus status = message->rest.failed
                            ? GAIT_BAD_DATA
                            : find_mesh(world, message->mesh, max_mesh_bytes, &mesh);
    if (!status) status = stage(world, message, mesh, &staged);
    if (status) return status;
    set_motion(world, message, &staged);
    if (staged.body.id != message->id || fields_first_invalid(body_fields, &staged.body)) {
        staged_body_free(&staged);
        return GAIT_BAD_DATA;
    }
    if (message->id > world->state.last_body) world->state.last_body = message->id;
    return staged_body_commit(world, &staged);
}

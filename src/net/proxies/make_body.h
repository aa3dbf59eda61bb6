#pragma once

#include "proxies/keys.h"

/* For the meshes that a server has a client load or build. */
#define MAX_PROXY_MESH_BYTES ((size_t)256 << 20)

typedef struct BodyMessage {
    BodyId id;
    Reader mesh, shape;
    Pose pose; /* of one that moves */
    uint64_t mesh_hash;
    Reader rest; /* as in a snapshot, from its generation on */
} BodyMessage;

/* Finds its parts. They are checked by make_body. */
BodyMessage read_body_message(BodyId id, Reader *reader);

/* Adds a body, or changes the one with its id, which then goes on moving as it was. It fails,
 * changing nothing, if that would take the world's meshes past `max_mesh_bytes`. */
GaitStatus make_body(World *world, const BodyMessage *message, size_t max_mesh_bytes);

size_t world_mesh_bytes(const World *world);

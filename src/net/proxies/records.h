/* What a client needs, besides its samples, to make an object and to show it. */
#pragma once

#include "proxies/keys.h"

/* All but its mesh's shape, and how it is moving. */
void write_body_record(const World *world, const BodyInfo *info, Writer *writer);

/* That, between its mesh and the pose that it starts at. */
void write_body_message(World *world, const BodyInfo *info, bool has_mesh, Writer *writer);

void write_character_record(const Character *character, Writer *writer);
GaitStatus write_status_record(World *world, const Character *character, Writer *writer);

/* A hash of a world's bodies, as they are and where they are. */
GaitStatus level_hash(World *world, uint64_t *out);

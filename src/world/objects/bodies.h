/* Adding, changing and removing bodies. */
#pragma once

#include "world/objects/body_size.h"

#define MAX_FRICTION 100

enum { BODY_KEYS_PHYSICAL, BODY_KEYS_SIZE, BODY_KEYS_LAYER, BODY_KEYS_ATTRIBUTES, BODY_KEY_TABLES };

/* What a body can be given. Offsets in the first are into Body, and the others have none. */
extern const FieldTable body_keys[BODY_KEY_TABLES];

/* `options` is an owned table of those keys, which it takes over. `mesh` is the world's, for that
 * shape. An `external` body is in no snapshot. */
GaitStatus body_add(World *world, BodyShape shape, Mesh *mesh, Value options, bool external,
                    BodyId *out);

/* Sets one of its physical keys, its size, its layer or an attribute, to a value that fits. */
GaitStatus body_set(World *world, BodyId id, const Field *key, const Value *value);

/* If it `carries`, a moving body takes its riders along, and pushes those in its way. */
GaitStatus body_set_pose(World *world, BodyId id, Pose pose, bool carries);

/* What a physics engine has made of a dynamic body. */
typedef struct BodyMotion {
    Pose pose;
    vec3s velocity, angular_velocity;
    bool sleeping;
} BodyMotion;

/* Both are for a dynamic body. After the first, the next advance takes its riders along. */
GaitStatus body_set_motion(World *world, BodyId id, const BodyMotion *motion);
GaitStatus body_set_mass_properties(World *world, BodyId id, const MassProperties *properties);

/* Where it has carried a point of the world since its surface was set. */
Point body_surface_point(const World *world, BodyId id, Point point);

/* Not while a callback is running. The first leaves its joints, for a restore. */
void body_remove(World *world, BodyId id);
void body_remove_joints(World *world, BodyId id);

/* For a restore: adds the body as it is, or puts it instead of the one with its id. It takes
 * ownership of `attributes`. */
GaitStatus body_restore(World *world, const Body *body, uint64_t generation, Value attributes);

/* Its cached part of a snapshot may be out of date. */
void body_mark_dirty(World *world, BodyInfo *info);

/* Takes it off the dirty list. */
void body_mark_clean(World *world, BodyInfo *info);

/* Brings its `surface` attribute up to date with the table that scripts have, if they have one. */
GaitStatus body_fetch_surface(World *world, BodyInfo *info, bool lenient);

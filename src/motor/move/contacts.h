/* Asks what is around a move context's shape, and notes the ground and walls that it finds. */
#pragma once

#include "motor/move/context.h"

/* How far around the place where they are taken a substep's planes must hold. */
#define CONTACT_MARGIN 0.02f

/* A plane taken at an edge is only a tangent, and is taken again this far to the side. */
#define TANGENT_SPAN 0.01f

/* Fills `contacts` with planes taken at `at`, which hold for all places within `reach` of it. Each
 * separation becomes the separation at the origin, and `floor` says whether the normal is walkable.
 * False if the axis meets something there, so that the planes are not to be trusted. */
bool collect_planes(MoveContext *context, vec3s at, float reach);

/* The part of a probe that appends one capsule's planes, as nearby_planes gives them. */
bool collect_capsule_planes(MoveContext *context, const Capsule *capsule, const vec3s *at,
                            float max_separation);

/* Fills `hits` with where the shape would come to rest on each thing alone, from `above` metres
 * over `at` to `below` under it. Each separation becomes the height of the feet there. */
void cast_down(MoveContext *context, vec3s at, float above, float below);

static inline float hit_height(const Contact *hit) { return -hit->distance; }

/* The same for one sphere, whose centre is then what `at` and the separations place. */
void cast_sphere_down(MoveContext *context, vec3s at, float radius, float above, float below);

/* NULL unless the contact is with a body that is `moving`. */
const Body *moving_body_of(const MoveContext *context, const Contact *contact);

/* Whether one sphere overlaps nothing by more than TOUCH. It spoils `hits`. */
bool is_sphere_free(MoveContext *context, vec3s center, float radius);

/* Appends the planes of all the separating planes to `contacts`. */
bool add_separating_planes(MoveContext *context);

/* The ground's normal. An edge belongs to several of the faces in `contacts`: this is that of the
 * walkable one that it leans most toward. */
vec3s ground_normal_of(const MoveContext *context, const Contact *support);

/* In place of the triangle of a floor that stands for several steep contacts. */
#define WEDGE UINT32_MAX

/* Grounds the motor on a contact, as it will be once it has moved to `at`. */
void set_ground(MoveContext *context, const Contact *support, vec3s at);

/* Notes in the motor any wall in `contacts` that it touches at `at`. */
void set_wall(MoveContext *context, vec3s at);

/* Whether a place hits on a tangent in `contacts` far from where that was taken. */
static inline bool rests_on_stale_tangent(const MoveContext *context, vec3s at, vec3s taken_at) {
    vec3s shift = glms_vec3_sub(at, taken_at);
    float shift_squared = glms_vec3_norm2(shift);
    if (shift_squared < TANGENT_SPAN * TANGENT_SPAN) return false;
    EACH_CONTACT(contact, context->contacts) {
        if (contact->on_face || separation_at(contact, at) > TOUCH) continue;
        float along = glms_vec3_dot(shift, contact->normal);
        if (shift_squared - along * along > TANGENT_SPAN * TANGENT_SPAN) return true;
    }
    return false;
}

/* Whether the planes that were collected at `taken_at` describe another position well enough. */
static inline bool planes_hold_at(const MoveContext *context, vec3s position, vec3s taken_at) {
    return within(position, taken_at, CONTACT_MARGIN) &&
           !rests_on_stale_tangent(context, position, taken_at);
}

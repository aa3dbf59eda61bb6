/* Moving along the ground, one stride at a time. */
#pragma once

#include "motor/mover.h"

/* How far around the place where they are taken a stride's planes must hold. */
#define REACH_MARGIN 0.02f

/* Planes lower a stride by this much at most; any more takes a drop. */
#define MAX_SINK (0.7f * REACH_MARGIN)

/* A plane taken at an edge is only a tangent, and is taken again this far to the side. */
#define TANGENT_SPAN 0.01f

/* How far a character is pressed down to learn whether steep faces hold it. */
#define PRESS 1e-3f

/* Where a stride would end. */
typedef struct Place {
    vec3s at;
    bool supported;
    Contact support; /* `floor` says whether its normal is walkable */
} Place;

/* Takes a stride of at most mover_max_stride, which lies along the ground, and leaves the motor's
 * ground as it then is. It goes no more than `snap` down to find it. Gives the horizontal push that
 * the stride met, and false if that has stopped it dead. */
bool walk_stride(Mover *mover, vec3s stride, float snap, vec3s *push);

/* Eases planes that were taken at the start so that it is free, but no deeper place is. */
void admit_start(Mover *mover);

/* Planes taken at the start always admit the start, so this makes what progress it safely can. It
 * goes no lower, as sinking to a floor could push it off what it stands on. */
Place slide_from_start(Mover *mover, vec3s target, float reach);

/* Gives a place with no support the ground below or the wedge around it, if there is either. */
void find_ground(Mover *mover, float snap, float reach, Place *place);

/* Notes in the motor the ground and any wall at a place that it is about to move to. */
void arrive(Mover *mover, const Place *place);

static inline bool is_alone(const Mover *mover) { return mover->fences.count == 0 && !mover->live; }

static inline bool within(vec3s a, vec3s b, float distance) {
    return glms_vec3_norm2(glms_vec3_sub(a, b)) <= distance * distance;
}

static inline bool was_pushed(vec3s at, vec3s target) {
    return !vec3_equal(vec3_of(at.x, 0, at.z), vec3_of(target.x, 0, target.z));
}

/* Each stride taken must gain on the intent, which is what brings a character to rest in a corner.
 */
static inline bool gains(vec3s at, vec3s target) {
    float length_squared = dot_level(target, target);
    return dot_level(at, target) > 1e-4f * length_squared + 1e-6f * sqrtf(length_squared);
}

/* Whether a stride would only carry on the rebound of an earlier one, against what input asks. */
bool is_rebound(const Mover *mover, vec3s at);

/* Whether a place rests on a tangent in `contacts` far from where that was taken. */
bool rests_on_stale_tangent(const Mover *mover, vec3s at, vec3s taken_at);

/* Whether a contact that is in the way is low enough and so shaped that it may be a step. */
static inline bool may_be_step(const Mover *mover, const Contact *contact) {
    bool faces_up = contact->normal.y > MIN_SUPPORT_Y ||
                    (contact->normal.y > -MIN_SUPPORT_Y && mover_on_tread(mover, contact));
    return faces_up && contact->body && mover_within_step(mover, contact);
}

/* Marks as walls the edges in `contacts` that would lift the character at `target` and are too high
 * to step onto, whatever their normals. */
void refuse_high_edges(Mover *mover, vec3s target);

/* Improves on `place`, which a step has held back from `target`. False if there is no way up. */
bool step_up(Mover *mover, vec3s target, float reach, Place *place);

/* Lowers a free place onto the ground. False if there is none within `snap` of the last footing. */
bool step_down(Mover *mover, float snap, float reach, Place *place);

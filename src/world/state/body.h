/* What a world keeps of a body besides what collision does. */
#pragma once

#include "base/archive.h"
#include "collision/space.h"
#include "world/state/identity.h"
#include "world/state/joint.h"
#include "world/state/prop.h"

/* The ids of the host's own bodies start here, so that they take none from a restored world. */
#define FIRST_EXTERNAL_BODY 0x80000000u

typedef struct BodyInfo {
    BodyId id;
    Identity identity;
    Value attributes; /* nil for none: { name, setup_key, color, visible, state, surface, scale } */
    /* The scripting side's table, once a script has read the surface. A script may change that in
     * place, so the attribute is brought up to date from it before it is used. */
    int32_t surface;
    PropState *prop;  /* of a prop, once it has been simulated; else NULL */
    BodyJoint *joint; /* if this body is only there to be one; else NULL */
    /* The fraction of the last tick for which it waited for a character, if there were props. */
    float waited;
    Writer saved;       /* its part of a snapshot, as of the last one */
    uint64_t hash;      /* of that */
    size_t dirty_index; /* its index, from 1, among those whose `saved` may be out of date; or 0 */
} BodyInfo;

/* Nil unless it is there only to be one: see world/beams/beams.h. */
static inline const Value *body_beam(const BodyInfo *info) {
    return value_get(&info->attributes, "beam");
}

/* Joints and beams have a body's id, and are listed apart. */
typedef enum BodyRole { ROLE_BODY, ROLE_JOINT, ROLE_BEAM } BodyRole;

static inline BodyRole body_role(const BodyInfo *info) {
    return info->joint ? ROLE_JOINT : value_is_nil(body_beam(info)) ? ROLE_BODY : ROLE_BEAM;
}

static inline bool body_is_external(BodyId id) { return id >= FIRST_EXTERNAL_BODY; }

/* Values shared by all of Gait's public headers.
 *
 * Units are metres, seconds and degrees. Space is right-handed with +Y up; a yaw of 0 faces -Z and
 * 90 faces +X. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#ifdef _WIN32
#define GAIT_API
#else
#define GAIT_API __attribute__((visibility("default")))
#endif

/* A call that does not return GAIT_OK has changed nothing, and gait_world_error says why. The one
 * exception is a script that fails in a callback: the call is completed, and returns GAIT_SCRIPT.
 */
typedef enum GaitStatus {
    GAIT_OK,
    GAIT_NO_MEMORY,
    GAIT_BAD_VALUE, /* NULL, not finite, of the wrong type or out of range */
    GAIT_TOO_LARGE, /* past a stated limit */
    GAIT_STALE,     /* there is no such body, character or camera */
    GAIT_BLOCKED,   /* there is no room */
    GAIT_BUSY,      /* not now: a call is under way, or a file is still being saved */
    GAIT_BAD_DATA,  /* a missing or damaged file, or a damaged snapshot */
    GAIT_SCRIPT,    /* a script failed or could not be loaded, or a description is wrong */
    GAIT_UNKNOWN_NAME,
    GAIT_NO_SCRIPTS, /* it needs scripts, and this is gait-motor, which has none */
    GAIT_REFUSED,    /* an ability may not start, or stop, now */
} GaitStatus;

/* A short phrase in static storage. */
GAIT_API const char *gait_status_text(GaitStatus status);

/* The release, such as "0.1.0". */
GAIT_API const char *gait_version(void);

typedef struct GaitVec3 {
    double x, y, z;
} GaitVec3;

typedef struct GaitQuat {
    double x, y, z, w;
} GaitQuat;

typedef struct GaitWorld GaitWorld;

/* Ids are never reused, unless a restore goes back to before an id was assigned. Zero means none.
 */
typedef uint32_t GaitBodyId;
typedef uint32_t GaitCharacterId;

/* No coordinate of a position may be further from zero than this, in metres. */
#define GAIT_MAX_COORDINATE 1e9

#ifdef __cplusplus
}
#endif

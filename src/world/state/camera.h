/* The camera that a character may have. It looks along that character's look source. */
#pragma once

#include "world/state/identity.h"
#include "world/state/instance.h"

#define MAX_CAMERA_IMPULSES 32

/* A shake, or a kick of the field of view. They add up, decay, and affect only rendering. */
typedef struct CameraImpulse {
    bool is_kick;
    double degrees, seconds, elapsed;
} CameraImpulse;

/* A camera pose, relative to its character. */
typedef struct Framing {
    Point pivot;  /* from the character's feet */
    Point arm;    /* from the pivot to the eye, in the camera's local space */
    Point angles; /* yaw, pitch and roll */
} Framing;

typedef enum BlendStage {
    BLEND_NONE,
    BLEND_FROM,   /* its framing is the last pose; the new view has not placed the camera yet */
    BLEND_OFFSET, /* its framing is the difference between that and the new view's first */
} BlendStage;

typedef struct Blend {
    BlendStage stage;
    double elapsed; /* seconds */
    Framing framing;
} Blend;

typedef struct Camera {
    Identity identity;
    int64_t made_at;     /* a tick of its character's */
    bool follows_motion; /* its view turns with the look actions, so a host may preview them */
    bool swept; /* within one placement: it is as camera_orbit left it, and so clear of walls */
    uint32_t blocking;  /* the layers that stop it, where they are solid to its character */
    uint32_t cut_count; /* a frame must not be interpolated across a change in this */
    Point position;
    Point pivot;         /* what it orbits */
    float near;          /* metres to the near plane */
    float field_of_view; /* vertical, degrees */
    vec3s sway;          /* yaw, pitch and roll added to the rendered view only, degrees */
    /* As the last frame left them; the field of view is zero before the first. */
    struct {
        uint32_t cut_count;
        float near, field_of_view;
    } shown;
    double smoothed_fov; /* the field of view on its way to the view's; zero to go there at once */
    Blend blend;
    ARRAY(CameraImpulse) impulses;
    /* { target = a character, a body or a point, first = pair, third = pair }. Each pair is the
     * keys that a perspective last had: { view, movement }. */
    Value attributes;
    Selector view;
} Camera;

/* Each name of the first begins "camera.". */
extern const FieldTable camera_fields, camera_impulse_fields;

/* NULL when memory runs out. */
Camera *camera_create(void);
void camera_destroy(Camera *camera);

/* For its identity, from that of its character. */
static inline uint64_t camera_generation(const Camera *camera, const Identity *owner) {
    return ~owner->generation + (uint64_t)camera->made_at;
}

static inline const ViewSettings *camera_settings(const Camera *camera) {
    return &camera->view.current->settings->view;
}

/* The camera that a character may have. It looks along that character's look source. */
#pragma once

#include "world/state/identity.h"
#include "world/state/instance.h"

#define MAX_CAMERA_IMPULSES 32
#define MAX_BLEND_TIME 60 /* seconds */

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
    double time;    /* seconds; zero for the view's blend_time */
    bool is_gentle; /* it takes longer where that would make the eye jump */
    Framing framing;
} Blend;

/* How the pivot trails and leads its character. In metres. */
typedef struct Boom {
    bool eased; /* the next three are on their way to what its view asks for */
    float height, side, distance;
    float lag;      /* how far the pivot has yet to rise, as on stairs */
    float held;     /* how much of a jump's rise it has left out */
    float air_time; /* seconds */
    vec3s lead;     /* its look-ahead */
    vec3s aim_lag;  /* from where camera_watch aims to the head */
    Point feet;     /* at the last placement */
    float swing;    /* degrees that the picture is orbited by, to see past the character */
} Boom;

/* The most urgent obstacle that the character's motion and the camera's turning lead to. */
typedef struct Forecast {
    bool active;
    float room;      /* metres from the head */
    float time_left; /* seconds in which to get there; a little below zero once it is due */
    float withdrawn; /* see Avoidance */
} Forecast;

/* A limit on a long arm, near a place where its character would be hidden. */
typedef struct Tether {
    float length;    /* metres from the head; zero for no limit */
    float time_left; /* seconds for which that is known to hold */
} Tether;

/* How the eye is kept clear of walls. Lengths are along the line from the head to the eye that the
 * view wants. */
typedef struct Avoidance {
    bool continues;        /* false where the eye is to go straight to its place, as after a cut */
    versors look;          /* at the last placement, as are the next two */
    vec3s arm, wanted_arm; /* from the pivot to the eye, and to where the view wanted it */
    vec3s arm_velocity;    /* of the wanted arm, smoothed */
    bool displaced;        /* `position` is the result of avoidance, and not one that was set */
    bool pulled_in;        /* otherwise `length` is all that the view wants */
    float length, speed;
    float wanted;    /* the whole line's length, at the last placement */
    float wait;      /* seconds before an eye that has come in may go out again */
    bool jumped;     /* on the last tick, through something that no frame may show it in */
    float step;      /* metres that the eye last moved, apart from the look */
    float room;      /* up to what blocked the line; zero for nothing */
    float withdrawn; /* the fraction of the pivot's offset from the head that is given up */
    Forecast forecast;
    Tether tether;
    Point vantage;     /* where the head last had a clear line to the eye */
    float lift, slide; /* metres up and to the right, away from the character's body */
    vec3s tilt;        /* the part of the sway that keeps the head in the picture */
    vec3s
        peek; /* added to the unit arm, in the look's space, to see past a thin thing that stays */
    float covered_time; /* seconds for which the middle of the character has been out of sight */
    float hidden_time;  /* and all of it */
} Avoidance;

typedef struct Recentering {
    bool asked;
    double yaw;      /* the character's, when it was asked */
    float idle_time; /* seconds without look input */
} Recentering;

typedef struct LockOn {
    float distance;    /* metres to the target when it was taken */
    float unseen_time; /* seconds */
    float flick_wait;  /* seconds until look input may switch target again */
} LockOn;

/* While the stick stays held through a switch of view, the character steers by the old yaw. */
typedef struct HeldSteering {
    bool active;
    bool is_lent;  /* within a view's callback: the look source has the view's yaw */
    double stick;  /* its heading at the switch */
    double offset; /* degrees from the view's yaw to the look source's */
} HeldSteering;

/* What one tick's stages pass on to the next. None of it lasts until another tick. */
typedef struct CameraPass {
    double dt;
    double own_yaw, own_pitch; /* the look, as it would be had only the player turned it */
    double look_turn;          /* the degrees of yaw that the player has added */
    bool tracks;               /* it has been turned toward its target */
    bool orbits;               /* it has been placed on the boom */
    vec3s move;                /* the character's own */
    float rise;                /* the upward part of that, less what a jump's hold has taken */
    float recovery;            /* seconds */
} CameraPass;

typedef struct Camera {
    Identity identity;
    int64_t made_at;     /* a tick of its character's */
    bool follows_motion; /* its view turns with the look actions, so a host may preview them */
    uint32_t blocking;   /* the layers that stop it, where they are solid to its character */
    uint32_t cut_count;  /* a frame must not be interpolated across a change in this */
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
    Boom boom;
    Avoidance avoidance;
    Recentering recentering;
    LockOn lock_on;
    HeldSteering steering;
    BodyId zone; /* the trigger that has chosen its view; or 0 */
    CameraPass pass;
    ARRAY(CameraImpulse) impulses;
    /* { target = a character, a body or a point, first = pair, third = pair, zone }. Each pair is
     * the keys that a perspective last had: { view, movement }. `zone` is { view = as the trigger
     * gave it, key = that view's, home = the key of the view to go back to }. */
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

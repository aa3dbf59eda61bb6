/* Finds the characters near a place.
 *
 * The cells lie on the two world axes along which the crowd is most spread, and wrap around, so the
 * grid is the size of the crowd rather than of the world. */
#pragma once

#include "motor/crowd.h"

/* A character as it stood when it was filed. */
typedef struct Occupant {
    Point position;
    const Motor *motor;
    CharacterId id, ignored, mount;
    bool collides;
    int count;
    Capsule capsules[MOTOR_MAX_CAPSULES]; /* turned as in the world, from `position` */
} Occupant;

/* Bounds from the grid's origin, as the low corner and the negated high one, rounded outward. */
typedef float Quad __attribute__((vector_size(16), aligned(4)));
typedef struct Extent {
    Quad low, negated_high;
} Extent;

typedef enum GridState {
    GRID_STALE,
    GRID_FROZEN, /* the characters that collide, as they stood before this tick's moves */
    GRID_LIVE,   /* all characters, as they stand now */
} GridState;

typedef struct Grid {
    GridState state;
    ARRAY(Occupant) occupants; /* by row, then cell */
    ARRAY(Extent) extents;     /* in the same order */
    ARRAY(uint32_t) starts;    /* each cell's first occupant, and then their number */
    ARRAY(uint32_t) cells;     /* of each motor, while building */
    Point origin;
    int u, v;
    uint32_t side; /* in cells: a power of two */
    double cells_per_metre;
    float margin; /* the furthest that any shape reaches from where it is filed */
} Grid;

bool grid_build(Grid *grid, const Crowd *crowd, GridState state);
void grid_free(Grid *grid);

/* Between ticks, after a motor has moved or changed its shape. */
void grid_note_change(const Motor *motor);

void occupant_set(Occupant *occupant, const Motor *motor);

/* The box round its capsules, from its position. */
void occupant_bounds(const Occupant *occupant, vec3s *low, vec3s *high);

static inline bool occupants_collide(const Occupant *a, const Occupant *b) {
    return a->id != b->id && a->collides && b->collides && a->ignored != b->id &&
           a->mount != b->id && b->ignored != a->id && b->mount != a->id;
}

/* Visits each character whose bounds meet a box, which is given from `origin`, and perhaps others.
 */
void grid_visit(const Grid *grid, Point origin, const vec3s *low, const vec3s *high,
                void (*visit)(const Occupant *occupant, void *context), void *context);

static inline bool motor_collides_with_characters(const Motor *motor) {
    return motor->params.collide_characters && motor->params.use_collision;
}

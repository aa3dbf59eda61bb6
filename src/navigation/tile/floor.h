/* The places in a tile's cells where a character could stand, and the steps between them. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

/* Recast can tell this many apart in a cell. Those above them are left out. */
#define MAX_FLOORS_IN_CELL 62

typedef struct Floor {
    double top;     /* the world's height of the highest thing underfoot */
    float headroom; /* above that */
    /* How far below `top` the walkable ground is from which a step counts; infinite if none is. */
    float base;
    float rise;      /* of its own walkable ground across the cell, which is no step */
    float base_rise; /* the same, of the ground at `base` */
    uint32_t layers;
    uint32_t beside[4]; /* the floor that it can step to in each direction; 0 for none */
    uint16_t x, z;
    uint8_t doubts;        /* a bit for each direction with a step that the motor may refuse */
    uint8_t walls, ledges; /* likewise */
    bool kept;             /* it is part of the mesh */
} Floor;

typedef struct Floors {
    Floor *items; /* in order of cell, then of height. The first is never used, and is all zero. */
    uint32_t count;
    uint32_t *first; /* for each cell, and for one past the last */
} Floors;

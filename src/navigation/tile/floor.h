/* The places in a tile's cells where a character could stand, and the steps between them. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

/* Recast can tell this many apart in a cell. Those above them are left out. */
#define MAX_FLOORS_IN_CELL 62

/* Of the radius: a contact that is lower than this is on ground of under 20 degrees. */
#define MAX_LEVEL 0.06f

/* Set in the region of a floor that is in the tile's border. */
#define BORDER_REGION 0x8000

/* Its other heights are in metres above `top`. */
typedef struct Floor {
    double top;     /* the world's height of the feet */
    float headroom; /* by which they could rise */
    float contact;  /* of the point that the character rests on */
    /* Where that is too steep, the character may be part of the way up a step. These are the
     * contacts at the step's foot and on its tread, or infinities. Elsewhere both are `contact`. */
    float base, tread;
    uint32_t layers;
    uint32_t beside[4]; /* the floor that it can step to in each direction; 0 for none */
    uint16_t x, z;
    uint16_t region;       /* from 1; zero if it is not part of the mesh */
    uint8_t walls, ledges; /* a bit for each direction in which there is one */
    uint8_t high_walls;    /* likewise, for a wall that is taller than the character */
    uint8_t doubts;        /* likewise, for a step that the motor may refuse */
    bool is_steep;
    bool overhangs; /* it rests on an edge that is not under its centre */
    bool is_anchor; /* erosion may not take it */
    bool kept;      /* it is part of the mesh */
} Floor;

typedef struct Floors {
    Floor *items; /* in order of cell, then of height. The first is never used, and is all zero. */
    uint32_t count;
    uint32_t *first; /* for each cell, and for one past the last */
    uint16_t region_count;
} Floors;

/* Finds the characters near a place.
 *
 * The cells lie in rows on the two world axes along which the crowd is most spread. They wrap
 * around, so the grid is the size of the crowd rather than of the world. */
#pragma once

#include "base/array.h"
#include "motor/occupant.h"

typedef enum GridState {
    GRID_STALE,
    GRID_FROZEN, /* the characters that collide, as they stood before this tick's moves */
    GRID_LIVE,   /* all characters, as they stand now */
} GridState;

/* In place of a cell or a rank. */
#define NOT_FILED UINT32_MAX

typedef struct Filing {
    Extent extent; /* from the grid's origin, rounded outward */
    uint32_t cell, rank;
    float margin; /* how far it reaches from its position, along the rows or across them */
} Filing;

/* A character has a slot, which starts as its index in the crowd, and a rank in the order of cells.
 * One that arrives or changes its cell between ticks is a stray: it takes a new rank, after those
 * of all the cells. */
typedef struct Grid {
    GridState state;
    ARRAY(Occupant) occupants;      /* by slot */
    ARRAY(Filing) filings;          /* by slot */
    ARRAY(uint32_t) slots;          /* by rank */
    ARRAY(float) lows[3], highs[3]; /* the filings' extents, by axis and rank */
    ARRAY(uint32_t) starts;         /* each cell's first rank, and then that of the strays */
    Point origin;
    int u, v;               /* the axes along the rows and across them */
    uint32_t columns, rows; /* powers of two */
    double rows_per_metre;
    float margin; /* no filing's is more */
} Grid;

/* Building takes three steps. The second is for each motor with its index, on any thread. */
bool grid_begin(Grid *grid, Motor *const *motors, size_t count);
void grid_enter(Grid *grid, Motor *motor, uint32_t slot, GridState state);
void grid_finish(Grid *grid, GridState state);

void grid_free(Grid *grid);

/* These keep a live grid up to date, and otherwise do nothing. A change is a move, a turn or a new
 * shape. */
void grid_note_arrival(Grid *grid, Motor *motor);
void grid_note_change(const Motor *motor);
void grid_note_removal(const Motor *motor);

#define GRID_MAX_SEARCHES 32

typedef struct GridSearch {
    Extent extent;
    const Point *origin; /* that the extent is given from */
    uint32_t except;     /* a rank to leave out, or NOT_FILED */
} GridSearch;

/* A search's index times FIND_RANKS, plus the rank of a character that it found. */
typedef uint32_t Find;
typedef ARRAY(Find) Finds;
#define FIND_RANKS (UINT32_MAX / GRID_MAX_SEARCHES + 1)

static inline uint32_t find_search(Find find) { return find / FIND_RANKS; }

/* For each search in turn, lists the characters whose extents meet its own, and perhaps others. It
 * stops early once the list is long. Gives how many searches it made: 0 if memory runs out. */
size_t grid_find(const Grid *grid, const GridSearch *searches, size_t count, Finds *finds);

/* As it was when the grid was last told of it. */
static inline Occupant *grid_filed(const Grid *grid, Find find) {
    return &grid->occupants.items[grid->slots.items[find % FIND_RANKS]];
}

static inline const Occupant *grid_occupant(const Grid *grid, Find find) {
    Occupant *occupant = grid_filed(grid, find);
    /* No notice is given of a change in whom it collides with. */
    if (grid->state == GRID_LIVE && !occupant->frozen) occupant_set(occupant, occupant->motor);
    return occupant;
}

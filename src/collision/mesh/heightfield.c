#include "collision/mesh/heightfield.h"

#include "collision/mesh/height_tiles.h"
#include "collision/mesh/mesh_build.h"

#include <xxhash.h>

_Static_assert(HEIGHTFIELD_MAX_SIDE <= (1 << ROW_BITS) + 1, "a row's cells must fit");

static GaitStatus check_grid(const HeightfieldDef *def, Text *error) {
    size_t columns = def->columns, rows = columns ? def->count / columns : 0;
    if (columns >= 2 && def->count % columns) {
        text_add(error, "the heights are ragged: %zu of them do not fill rows of %zu", def->count,
                 columns);
        return GAIT_BAD_VALUE;
    }
    bool too_small = columns < 2 || rows < 2;
    if (too_small || columns > HEIGHTFIELD_MAX_SIDE || rows > HEIGHTFIELD_MAX_SIDE) {
        text_add(error, "a height field must have from 2 to %d columns and rows, not %zu and %zu",
                 HEIGHTFIELD_MAX_SIDE, columns, rows);
        return too_small ? GAIT_BAD_VALUE : GAIT_TOO_LARGE;
    }
    double max_spacing = HEIGHTFIELD_MAX_SIZE / (double)((columns > rows ? columns : rows) - 1);
    if (def->spacing >= (float)HEIGHTFIELD_MIN_SPACING && def->spacing <= (float)max_spacing)
        return GAIT_OK;
    text_add(error, "'spacing' must be from %g to %g for this many samples, not %g",
             HEIGHTFIELD_MIN_SPACING, max_spacing, def->spacing);
    return GAIT_BAD_VALUE;
}

static GaitStatus copy_heights(const HeightfieldDef *def, float *heights, Text *error) {
    for (size_t i = 0; i < def->count; i++) {
        bool is_hole = def->holes && def->holes[i];
        /* Adding zero turns a negative zero into a plain one, which has another hash. */
        heights[i] = is_hole ? NAN : def->heights[i] + 0;
        if (is_hole || fabsf(heights[i]) <= HEIGHTFIELD_MAX_SIZE) continue;
        text_add(error, "height %zu (row %zu, column %zu) must be finite and within %g m of zero",
                 i + 1, i / def->columns + 1, i % def->columns + 1, HEIGHTFIELD_MAX_SIZE);
        return GAIT_BAD_VALUE;
    }
    return GAIT_OK;
}

/* A tile, or a node above some tiles. */
typedef struct Subtree {
    Aabb bounds;
    uint32_t child;
} Subtree;

/* One level of the tree, as a grid. */
typedef struct Level {
    Subtree *items;
    uint32_t columns, rows;
} Level;

static uint32_t divide_up(uint32_t count, uint32_t by) { return (count + by - 1) / by; }

static Subtree tile_at(const HeightGrid *grid, uint32_t column, uint32_t row) {
    Aabb bounds = aabb_empty();
    for (uint32_t z = row; z <= row + TILE_CELLS && z < grid->rows; z++) {
        for (uint32_t x = column; x <= column + TILE_CELLS && x < grid->columns; x++) {
            vec3s sample = grid_sample(grid, x, z);
            if (!isnan(sample.y)) bounds = aabb_merge(bounds, aabb_of_point(float4_of(sample)));
        }
    }
    return (Subtree){bounds, LEAF_FLAG | patch_id(column, row)};
}

/* A node holds a block of the level below. Its longer side is halved three times. */
typedef struct Block {
    uint32_t columns, rows;
} Block;

static Block block_for(Level level) {
    Block block = {1, 1};
    while (block.columns * block.rows < LANES) {
        if (divide_up(level.columns, block.columns) >= divide_up(level.rows, block.rows))
            block.columns *= 2;
        else
            block.rows *= 2;
    }
    return block;
}

static Level level_above(Level level) {
    Block block = block_for(level);
    return (Level){level.items, divide_up(level.columns, block.columns),
                   divide_up(level.rows, block.rows)};
}

static Subtree add_node(Mesh *mesh, Level below, Block block, uint32_t column, uint32_t row) {
    Subtree top = {aabb_empty(), (uint32_t)(mesh->node_count * sizeof(Node))};
    Node *node = &mesh->nodes[mesh->node_count++];
    for (uint32_t lane = 0; lane < LANES; lane++) {
        uint32_t x = column * block.columns + lane % block.columns,
                 z = row * block.rows + lane / block.columns;
        Subtree part = x < below.columns && z < below.rows ? below.items[z * below.columns + x]
                                                           : (Subtree){aabb_empty(), 0};
        node_set_lane(node, (int)lane, part.bounds, part.child);
        top.bounds = aabb_merge(top.bounds, part.bounds);
    }
    return top;
}

/* Each level overwrites the one below, but only where that has been read. */
static void add_levels(Mesh *mesh, Level level) {
    do {
        Block block = block_for(level);
        Level above = level_above(level);
        for (uint32_t i = 0; i < above.columns * above.rows; i++)
            above.items[i] = add_node(mesh, level, block, i % above.columns, i / above.columns);
        level = above;
    } while (level.columns * level.rows > 1);
    mesh->root = level.items->child;
    mesh_set_bounds(mesh, level.items->bounds);
}

static size_t count_nodes(Level level) {
    level = level_above(level);
    size_t count = (size_t)level.columns * level.rows;
    return count > 1 ? count + count_nodes(level) : 1;
}

static GaitStatus build_tree(Mesh *mesh) {
    const HeightGrid *grid = &mesh->grid;
    Level tiles = {NULL, divide_up(grid->columns - 1, TILE_CELLS),
                   divide_up(grid->rows - 1, TILE_CELLS)};
    uint32_t count = tiles.columns * tiles.rows;
    mesh->nodes = memory_alloc_aligned(sizeof(float[LANES]), count_nodes(tiles) * sizeof(Node));
    tiles.items =
        mesh->nodes ? memory_alloc_aligned(sizeof(Float4), count * sizeof(Subtree)) : NULL;
    if (!tiles.items) return GAIT_NO_MEMORY;
    for (uint32_t i = 0; i < count; i++) {
        tiles.items[i] =
            tile_at(grid, i % tiles.columns * TILE_CELLS, i / tiles.columns * TILE_CELLS);
        Float4 size = tiles.items[i].bounds.high - tiles.items[i].bounds.low;
        mesh->has_large_triangles |= glm_max(size[1], grid->spacing) > LARGE_TRIANGLE;
    }
    add_levels(mesh, tiles);
    memory_free_aligned(tiles.items);
    return GAIT_OK;
}

static GaitStatus fill_field(Mesh *mesh, const HeightfieldDef *def, Text *error) {
    /* A query loads whole vectors, which may run past the last sample. */
    float *heights = memory_calloc(def->count + LANES, sizeof *heights);
    if (!heights) return GAIT_NO_MEMORY;
    mesh->grid = (HeightGrid){heights, (uint32_t)def->columns,
                              (uint32_t)(def->count / def->columns), def->spacing};
    GaitStatus status = copy_heights(def, heights, error);
    if (status) return status;
    mesh->triangle_count = grid_list_triangles(&mesh->grid, NULL);
    if (!mesh->triangle_count) {
        text_add(error, "the height field's holes leave nothing of it");
        return GAIT_BAD_VALUE;
    }
    mesh->hash = XXH3_64bits_withSeed(
        heights, def->count * sizeof *heights,
        XXH3_64bits_withSeed(&def->spacing, sizeof def->spacing, def->columns));
    return build_tree(mesh);
}

GaitStatus heightfield_create(const HeightfieldDef *def, Mesh **out, Text *error) {
    GaitStatus status = check_grid(def, error);
    if (status) return status;
    Mesh *mesh = mesh_allocate(MESH_HEIGHTFIELD);
    status = mesh ? fill_field(mesh, def, error) : GAIT_NO_MEMORY;
    if (status)
        mesh_release(mesh);
    else
        *out = mesh;
    return status;
}

const HeightGrid *heightfield_grid(const Mesh *heightfield) { return &heightfield->grid; }

#include "import/colliders.h"

#include "collision/mesh/heightfield.h"
#include "collision/mesh/hull.h"

#include <stdlib.h>
#include <string.h>

/* Of a cell's side: how far a vertex may be from its place in a grid. Exporters round. */
#define GRID_TOLERANCE 0.01f

typedef ARRAY(vec3s) Points;

static bool add_corners(const ModelSelection *selection, const ModelPart *part, Points *corners) {
    if (!array_reserve(corners, corners->count + part->index_count)) return false;
    for (size_t i = part->first_index; i < part->first_index + part->index_count; i++) {
        Point corner = point_from_vec3(model_corner(selection->model, i));
        vec3s local = vec3_from_point(pose_to_local(&selection->frame, corner));
        corners->items[corners->count++] = glms_vec3_scale(local, selection->scale);
    }
    return true;
}

/* Three for each triangle. */
static GaitStatus gather_corners(const ModelSelection *selection, Points *corners, Text *error) {
    const Model *model = selection->model;
    bool added = true;
    for (size_t i = 0; added && !selection->nodes && i < model->parts.count; i++)
        added = add_corners(selection, &model->parts.items[i], corners);
    for (size_t i = 0; added && selection->nodes && i < selection->node_count; i++)
        for (int32_t part = model->first_parts[selection->nodes[i]]; added && part != NO_PART;
             part = model->parts.items[part].next_of_node)
            added = add_corners(selection, &model->parts.items[part], corners);
    if (!added) return GAIT_NO_MEMORY;
    if (corners->count) return GAIT_OK;
    text_add(error, "it has no triangles");
    return GAIT_BAD_DATA;
}

static int compare_points(const void *a, const void *b) { return memcmp(a, b, sizeof(vec3s)); }

/* A vertex counts once toward a hull's limit, however many triangles have it. */
static void drop_repeats(Points *points) {
    qsort(points->items, points->count, sizeof(vec3s), compare_points);
    size_t kept = 1;
    for (size_t i = 1; i < points->count; i++)
        if (!vec3_equal(points->items[i], points->items[kept - 1]))
            points->items[kept++] = points->items[i];
    points->count = kept;
}

GaitStatus model_hull(const ModelSelection *selection, Mesh **out, Text *error) {
    Points points = {0};
    GaitStatus status = gather_corners(selection, &points, error);
    if (!status) {
        drop_repeats(&points);
        status = hull_create(points.items, points.count, out, error);
    }
    memory_free(points.items);
    return status;
}

typedef struct Grid {
    size_t columns, rows;
    float spacing;
    float *heights;
    bool *holes;
    bool *is_covered; /* by a triangle, for the cell that starts at each sample */
} Grid;

static GaitStatus refuse_grid(Text *error, const char *cause) {
    text_add(error, "a height field must be a grid of equal squares as seen from above, and %s",
             cause);
    return GAIT_BAD_DATA;
}

static void triangle_bounds(const vec3s *corners, vec3s *min, vec3s *max) {
    *min = glms_vec3_minv(corners[0], glms_vec3_minv(corners[1], corners[2]));
    *max = glms_vec3_maxv(corners[0], glms_vec3_maxv(corners[1], corners[2]));
}

/* Each triangle of a grid is one cell wide. */
static GaitStatus measure_grid(const Points *corners, Grid *grid, Text *error) {
    vec3s min, max, far = glms_vec3_zero();
    double widths = 0;
    for (size_t i = 0; i < corners->count; i += 3) {
        triangle_bounds(corners->items + i, &min, &max);
        widths += max.x - min.x;
        far = glms_vec3_maxv(far, max);
    }
    double width = 3 * widths / (double)corners->count;
    double across = round(far.x / width), along = round(far.z / width);
    if (!(across >= 1 && along >= 1)) return refuse_grid(error, "this has no whole square");
    if (across >= HEIGHTFIELD_MAX_SIDE || along >= HEIGHTFIELD_MAX_SIDE) {
        text_add(error, "a height field may have at most %d samples along a side",
                 HEIGHTFIELD_MAX_SIDE);
        return GAIT_TOO_LARGE;
    }
    grid->columns = (size_t)across + 1;
    grid->rows = (size_t)along + 1;
    grid->spacing = (float)(far.x / across);
    return GAIT_OK;
}

/* False if the point is over no sample. */
static bool find_sample(const Grid *grid, vec3s point, size_t *sample) {
    float x = point.x / grid->spacing, z = point.z / grid->spacing;
    float column = roundf(x), row = roundf(z);
    if (!(fabsf(x - column) <= GRID_TOLERANCE && fabsf(z - row) <= GRID_TOLERANCE && column >= 0 &&
          row >= 0 && column < (float)grid->columns && row < (float)grid->rows))
        return false;
    *sample = (size_t)row * grid->columns + (size_t)column;
    return true;
}

static GaitStatus add_triangle(Grid *grid, const vec3s *corners, Text *error) {
    for (const vec3s *corner = corners; corner < corners + 3; corner++) {
        size_t sample;
        if (!find_sample(grid, *corner, &sample))
            return refuse_grid(error, "a vertex of this is out of line");
        if (!grid->holes[sample] &&
            fabsf(grid->heights[sample] - corner->y) > GRID_TOLERANCE * grid->spacing)
            return refuse_grid(error, "a vertex of this is over another");
        grid->heights[sample] = corner->y;
        grid->holes[sample] = false;
    }
    vec3s min, max;
    size_t first, last;
    triangle_bounds(corners, &min, &max);
    if (!find_sample(grid, min, &first) || !find_sample(grid, max, &last) ||
        last != first + grid->columns + 1)
        return refuse_grid(error, "a triangle of this is not half of one");
    grid->is_covered[first] = true;
    return GAIT_OK;
}

/* A hole is a sample, so a field would be solid where only a face is missing. */
static bool lacks_a_face(const Grid *grid) {
    for (size_t row = 0; row + 1 < grid->rows; row++) {
        for (size_t i = row * grid->columns; i + 1 < (row + 1) * grid->columns; i++) {
            const bool *near = grid->holes + i, *far = near + grid->columns;
            if (!grid->is_covered[i] && !near[0] && !near[1] && !far[0] && !far[1]) return true;
        }
    }
    return false;
}

static GaitStatus fill_grid(const Points *corners, Grid *grid, Text *error) {
    size_t count = grid->columns * grid->rows;
    grid->heights = memory_calloc(count, sizeof(float));
    grid->holes = memory_alloc(count * sizeof(bool));
    grid->is_covered = memory_calloc(count, sizeof(bool));
    if (!grid->heights || !grid->holes || !grid->is_covered) return GAIT_NO_MEMORY;
    memset(grid->holes, true, count * sizeof(bool));
    GaitStatus status = GAIT_OK;
    for (size_t i = 0; !status && i < corners->count; i += 3)
        status = add_triangle(grid, corners->items + i, error);
    if (status || !lacks_a_face(grid)) return status;
    return refuse_grid(error, "this lacks a face; to make a hole, delete vertices instead");
}

GaitStatus model_heightfield(const ModelSelection *selection, Mesh **out, Text *error) {
    Points corners = {0};
    Grid grid = {0};
    GaitStatus status = gather_corners(selection, &corners, error);
    if (!status) status = measure_grid(&corners, &grid, error);
    if (!status) status = fill_grid(&corners, &grid, error);
    HeightfieldDef def = {grid.heights, grid.holes, grid.columns * grid.rows, grid.columns,
                          grid.spacing};
    if (!status) status = heightfield_create(&def, out, error);
    memory_free(corners.items);
    memory_free(grid.heights);
    memory_free(grid.holes);
    memory_free(grid.is_covered);
    return status;
}

/* The triangulation is greedy, shortest edge first. Unlike Delaunay's it is untroubled by points
 * on one circle, which is just how clips for eight directions stand. */
#include "animation/animator/blend.h"

#include <stdlib.h>

#define MAX_PAIRS (BLEND_MAX_POINTS * (BLEND_MAX_POINTS - 1) / 2)

/* A point this near a line, as a fraction of the line's length, is on it. Measured speeds that were
 * meant to line up are a little out, and would otherwise make slivers. */
#define ON_LINE 2e-3f

typedef struct Pair {
    float length_squared;
    BlendEdge edge;
} Pair;

/* How far `point` is to the left of the line from a to b, as a fraction of that line's length. */
static float side(vec2s a, vec2s b, vec2s point) {
    vec2s line = glms_vec2_sub(b, a);
    return glms_vec2_cross(line, glms_vec2_sub(point, a)) / glms_vec2_norm2(line);
}

static float fraction_along(vec2s a, vec2s b, vec2s point) {
    vec2s line = glms_vec2_sub(b, a);
    return glms_vec2_dot(line, glms_vec2_sub(point, a)) / glms_vec2_norm2(line);
}

static int compare_pairs(const void *a, const void *b) {
    const Pair *first = a, *second = b;
    if (first->length_squared != second->length_squared)
        return first->length_squared < second->length_squared ? -1 : 1;
    int order = first->edge.ends[0] - second->edge.ends[0];
    return order ? order : first->edge.ends[1] - second->edge.ends[1];
}

static bool passes_through_point(const BlendSpace *space, BlendEdge edge) {
    vec2s a = space->points.items[edge.ends[0]], b = space->points.items[edge.ends[1]];
    for (size_t i = 0; i < space->points.count; i++) {
        float along = fraction_along(a, b, space->points.items[i]);
        if (i != edge.ends[0] && i != edge.ends[1] && along > 0 && along < 1 &&
            fabsf(side(a, b, space->points.items[i])) < ON_LINE)
            return true;
    }
    return false;
}

static bool edges_cross(const BlendSpace *space, BlendEdge first, BlendEdge second) {
    const vec2s *points = space->points.items;
    vec2s a = points[first.ends[0]], b = points[first.ends[1]];
    vec2s c = points[second.ends[0]], d = points[second.ends[1]];
    return side(a, b, c) * side(a, b, d) < 0 && side(c, d, a) * side(c, d, b) < 0;
}

/* Leaves the chosen edges at the front of `pairs`, and returns their number. */
static size_t choose_edges(const BlendSpace *space, Pair *pairs) {
    size_t count = 0, chosen = 0;
    for (size_t a = 0; a < space->points.count; a++)
        for (size_t b = a + 1; b < space->points.count; b++)
            pairs[count++] = (Pair){
                glms_vec2_distance2(space->points.items[a], space->points.items[b]), {{a, b}}};
    qsort(pairs, count, sizeof(Pair), compare_pairs);
    for (size_t i = 0; i < count; i++) {
        bool clear = !passes_through_point(space, pairs[i].edge);
        for (size_t k = 0; clear && k < chosen; k++)
            clear = !edges_cross(space, pairs[i].edge, pairs[k].edge);
        if (clear) pairs[chosen++] = pairs[i];
    }
    return chosen;
}

static bool weights_in_triangle(const BlendTriangle *triangle, vec2s at, BlendWeights *out) {
    vec2s offset = glms_vec2_sub(at, triangle->origin);
    float second = glms_vec2_dot(triangle->dual[0], offset);
    float third = glms_vec2_dot(triangle->dual[1], offset);
    const float tolerance = 1e-5f;
    if (second < -tolerance || third < -tolerance || second + third > 1 + tolerance) return false;
    second = glm_clamp_zo(second);
    third = glm_clamp(third, 0, 1 - second);
    *out = (BlendWeights){{triangle->corners[0], triangle->corners[1], triangle->corners[2]},
                          {1 - second - third, second, third}};
    return true;
}

/* False if it has no area, or holds another point. */
static bool make_triangle(const BlendSpace *space, uint8_t a, uint8_t b, uint8_t c,
                          BlendTriangle *out) {
    const vec2s *points = space->points.items;
    vec2s u = glms_vec2_sub(points[b], points[a]), v = glms_vec2_sub(points[c], points[a]);
    float area = glms_vec2_cross(u, v);
    if (area == 0) return false;
    *out = (BlendTriangle){
        {a, b, c}, points[a], {{{v.y / area, -v.x / area}}, {{-u.y / area, u.x / area}}}};
    BlendWeights unused;
    for (size_t i = 0; i < space->points.count; i++)
        if (i != a && i != b && i != c && weights_in_triangle(out, points[i], &unused))
            return false;
    return true;
}

bool blend_space_triangulate(BlendSpace *space) {
    Pair pairs[MAX_PAIRS];
    bool joined[BLEND_MAX_POINTS][BLEND_MAX_POINTS] = {0};
    size_t count = choose_edges(space, pairs);
    for (size_t i = 0; i < count; i++) {
        const uint8_t *ends = pairs[i].edge.ends;
        joined[ends[0]][ends[1]] = joined[ends[1]][ends[0]] = true;
    }
    for (size_t i = 0; i < count; i++) {
        uint8_t a = pairs[i].edge.ends[0], b = pairs[i].edge.ends[1];
        int neighbours = 0;
        for (size_t c = 0; c < space->points.count; c++) {
            BlendTriangle triangle;
            if (!joined[a][c] || !joined[b][c] || !make_triangle(space, a, b, c, &triangle))
                continue;
            neighbours++;
            if (c > b && !array_push(&space->triangles, triangle)) return false;
        }
        if (neighbours < 2 && !array_push(&space->boundary, pairs[i].edge)) return false;
    }
    return true;
}

void blend_space_free(BlendSpace *space) {
    memory_free(space->points.items);
    memory_free(space->triangles.items);
    memory_free(space->boundary.items);
}

static BlendWeights weights_on_edge(BlendEdge edge, float t) {
    return (BlendWeights){{edge.ends[0], edge.ends[1]}, {1 - t, t}};
}

/* A blend over one input lies along x, and most often has an edge right under `at`. */
static bool weights_along_x(const BlendSpace *space, vec2s at, BlendWeights *out) {
    for (size_t i = 0; i < space->boundary.count; i++) {
        BlendEdge edge = space->boundary.items[i];
        vec2s a = space->points.items[edge.ends[0]], b = space->points.items[edge.ends[1]];
        if ((at.x - a.x) * (at.x - b.x) > 0 || a.y != at.y || b.y != at.y) continue;
        *out = weights_on_edge(edge, glm_clamp_zo(fraction_along(a, b, at)));
        return true;
    }
    return false;
}

BlendWeights blend_space_weights(const BlendSpace *space, vec2s at) {
    BlendWeights best = {.weights = {1}};
    if (space->triangles.count == 0 && weights_along_x(space, at, &best)) return best;
    for (size_t i = 0; i < space->triangles.count; i++)
        if (weights_in_triangle(&space->triangles.items[i], at, &best)) return best;

    /* Compared in doubles, which still tell the edges apart when `at` is far outside. */
    double nearest = INFINITY;
    for (size_t i = 0; i < space->boundary.count; i++) {
        const uint8_t *ends = space->boundary.items[i].ends;
        vec2s a = space->points.items[ends[0]], b = space->points.items[ends[1]];
        float t = glm_clamp_zo(fraction_along(a, b, at));
        vec2s point = glms_vec2_lerp(a, b, t);
        double x = (double)point.x - at.x, y = (double)point.y - at.y;
        if (!(x * x + y * y < nearest)) continue;
        nearest = x * x + y * y;
        best = weights_on_edge(space->boundary.items[i], t);
    }
    return best;
}

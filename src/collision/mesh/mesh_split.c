#include "collision/mesh/mesh_split.h"

#define MAX_BINS 16

typedef struct Bins {
    int count;
    Float4 start, scale;
    Aabb bounds[3][MAX_BINS];
    uint32_t sizes[3][MAX_BINS];
} Bins;

typedef struct Split {
    float cost;
    int axis, bin; /* bins below this one go left */
} Split;

static void bin_item(const Bins *bins, Aabb box, int32_t places[4]) {
    Float4 place = (box.low + box.high - bins->start) * bins->scale;
    simde_mm_storeu_si128(places, simde_mm_cvttps_epi32(place));
}

static void fill_bins(Bins *bins, Range range) {
    Aabb centers = aabb_empty();
    for (uint32_t i = 0; i < range.count; i++) {
        Aabb box = item_box(&range.items[i]);
        centers = aabb_merge(centers, aabb_of_point(box.low + box.high));
    }
    bins->count = range.count > 4 * MAX_BINS ? MAX_BINS : MAX_BINS / 2;
    bins->start = centers.low;
    bins->scale = ((float)bins->count - 0.01f) / (centers.high - centers.low + 1e-20f);
    memset(bins->sizes, 0, sizeof bins->sizes);
    for (int axis = 0; axis < 3; axis++)
        for (int bin = 0; bin < bins->count; bin++) bins->bounds[axis][bin] = aabb_empty();
    for (uint32_t i = 0; i < range.count; i++) {
        Aabb box = item_box(&range.items[i]);
        int32_t places[4];
        bin_item(bins, box, places);
        for (int axis = 0; axis < 3; axis++) {
            bins->bounds[axis][places[axis]] = aabb_merge(bins->bounds[axis][places[axis]], box);
            bins->sizes[axis][places[axis]]++;
        }
    }
}

static void try_axis(const Bins *bins, int axis, uint32_t total, Split *best) {
    float right_costs[MAX_BINS];
    Aabb box = aabb_empty();
    uint32_t size = 0;
    for (int bin = bins->count - 1; bin > 0; bin--) {
        box = aabb_merge(box, bins->bounds[axis][bin]);
        size += bins->sizes[axis][bin];
        right_costs[bin] = cost_of(box, size);
    }
    box = aabb_empty();
    size = 0;
    for (int bin = 1; bin < bins->count; bin++) {
        box = aabb_merge(box, bins->bounds[axis][bin - 1]);
        size += bins->sizes[axis][bin - 1];
        float cost = cost_of(box, size) + right_costs[bin];
        if (size > 0 && size < total && cost < best->cost) *best = (Split){cost, axis, bin};
    }
}

bool split_by_cost(Range range, Range sides[2]) {
    Bins bins;
    fill_bins(&bins, range);
    Split split = {.cost = INFINITY};
    for (int axis = 0; axis < 3; axis++) try_axis(&bins, axis, range.count, &split);
    if (split.bin == 0) return false;

    uint32_t left = 0;
    for (uint32_t i = 0; i < range.count; i++) {
        Item item = range.items[i];
        int32_t places[4];
        bin_item(&bins, item_box(&range.items[i]), places);
        range.items[i] = range.items[left];
        range.items[left] = item;
        left += places[split.axis] < split.bin;
    }
    sides[0] = (Range){range.items, left, aabb_empty()};
    sides[1] = (Range){range.items + left, range.count - left, aabb_empty()};
    for (int bin = 0; bin < bins.count; bin++) {
        Aabb *bounds = &sides[bin >= split.bin].bounds;
        *bounds = aabb_merge(*bounds, bins.bounds[split.axis][bin]);
    }
    return true;
}

void split_in_half(Range range, Range sides[2]) {
    uint32_t left = (range.count / 2 + LANES - 1) / LANES * LANES;
    sides[0] = range_of(range.items, left);
    sides[1] = range_of(range.items + left, range.count - left);
}

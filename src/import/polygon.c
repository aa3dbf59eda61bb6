#include "import/polygon.h"

#include <string.h>

/* In the plane that the face lies most nearly in, turned so that it winds anticlockwise. */
typedef struct Corner {
    double x, y;
    uint32_t vertex;
} Corner;

static double twice_area(const Corner *a, const Corner *b, const Corner *c) {
    return (b->x - a->x) * (c->y - a->y) - (b->y - a->y) * (c->x - a->x);
}

static bool coincide(const Corner *a, const Corner *b) { return a->x == b->x && a->y == b->y; }

static void project(const ModelVertex *vertices, const unsigned *corners, size_t count,
                    Corner *ring) {
    vec3s first = vertices[corners[0]].position, normal = glms_vec3_zero();
    for (size_t i = 1; i + 1 < count; i++)
        normal = glms_vec3_add(
            normal, glms_vec3_cross(glms_vec3_sub(vertices[corners[i]].position, first),
                                    glms_vec3_sub(vertices[corners[i + 1]].position, first)));
    int axis = fabsf(normal.y) > fabsf(normal.x);
    if (fabsf(normal.z) > fabsf(normal.raw[axis])) axis = 2;
    for (size_t i = 0; i < count; i++) {
        const float *position = vertices[corners[i]].position.raw;
        ring[i] = (Corner){position[(axis + 1) % 3],
                           position[(axis + 2) % 3] * copysign(1, normal.raw[axis]), corners[i]};
    }
}

/* A face with a hole comes back to the same corners, which do not count as in the way. */
static bool is_ear(const Corner *ring, size_t count, size_t tip) {
    const Corner *a = &ring[(tip + count - 1) % count], *b = &ring[tip];
    const Corner *c = &ring[(tip + 1) % count];
    if (coincide(a, b) || coincide(b, c)) return true;
    if (!(twice_area(a, b, c) > 0)) return false;
    for (const Corner *other = ring; other < ring + count; other++)
        if (twice_area(a, b, other) >= 0 && twice_area(b, c, other) >= 0 &&
            twice_area(c, a, other) >= 0 && !coincide(other, a) && !coincide(other, b) &&
            !coincide(other, c))
            return false;
    return true;
}

void polygon_triangulate(const ModelVertex *vertices, const unsigned *corners, size_t count,
                         uint32_t *indices) {
    Corner ring[POLYGON_MAX_CORNERS];
    project(vertices, corners, count, ring);
    /* Once a whole round finds no ear, what is left has no area or crosses itself. */
    size_t tip = 1, misses = 0;
    for (bool stuck = false; count >= 3; tip %= count) {
        stuck |= misses == count;
        if (!stuck && count > 3 && !is_ear(ring, count, tip)) {
            tip++;
            misses++;
            continue;
        }
        for (size_t k = 0; k < 3; k++) *indices++ = ring[(tip + count - 1 + k) % count].vertex;
        memmove(ring + tip, ring + tip + 1, (--count - tip) * sizeof(Corner));
        misses = 0;
    }
}

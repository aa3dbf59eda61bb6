#include "navigation/steering/walls.h"

/* Metres by which a wall may be crossed. A path that runs along one, or ends on one, is clear. */
#define WALL_TOLERANCE 0.02f

/* Two walls make a corner, and a third is met only in a dead end. */
#define MAX_SLIDES 3

/* Metres between the places at which the width is measured. The narrow part of a doorway is longer:
 * the agent's radius rounds it off on both sides. */
#define WIDTH_SPACING 0.25f

/* Metres by which a path may be outside a passage that it goes through. */
#define PASSAGE_TOLERANCE 0.15f

void walls_gather(NavMesh *mesh, Point feet, float range, Walls *walls) {
    NavPlace place;
    NavWall found[MAX_WALLS];
    walls->count = navmesh_locate(mesh, feet, &place)
                       ? (int)navmesh_walls(mesh, place, range, found, MAX_WALLS)
                       : 0;
    for (int i = 0; i < walls->count; i++)
        walls->items[i] = segment_between(level_of(found[i].left), level_of(found[i].right));
}

/* In multiples of `move`. */
static inline float time_to_wall(Segment wall, vec2s move) {
    float closing = -vec2_cross(wall.direction, move);
    float distance = WALL_TOLERANCE - vec2_cross(wall.direction, wall.start);
    if (closing <= 0 || distance < 0) return INFINITY;
    float time = distance / closing;
    float along =
        time * glms_vec2_dot(move, wall.direction) - glms_vec2_dot(wall.start, wall.direction);
    return along >= -WALL_TOLERANCE && along <= wall.length + WALL_TOLERANCE ? time : INFINITY;
}

static float first_wall(const Walls *walls, vec2s move, int *index) {
    float first = INFINITY;
    for (int i = 0; i < walls->count; i++) {
        float time = time_to_wall(walls->items[i], move);
        if (time < first) first = time, *index = i;
    }
    return first;
}

float walls_cast(const Walls *walls, vec2s move) { return first_wall(walls, move, &(int){0}); }

vec2s walls_slide(const Walls *walls, vec2s move) {
    for (int slides = 0;; slides++) {
        int index = 0;
        float time = first_wall(walls, move, &index);
        if (time >= 1) return move;
        if (slides == MAX_SLIDES) return glms_vec2_scale(move, time);
        Segment wall = walls->items[index];
        vec2s inward = right_of(wall.direction);
        float distance = glm_max(-glms_vec2_dot(inward, wall.start), 0);
        move = vec2_add_scaled(move, inward, -glms_vec2_dot(move, inward) - distance);
    }
}

float walls_distance(const Walls *walls) {
    float least = INFINITY;
    for (int i = 0; i < walls->count; i++)
        least = glm_min(least, glms_vec2_norm2(segment_offset(walls->items[i], glms_vec2_zero())));
    return sqrtf(least);
}

/* A wall in the frame of a segment, from its nearer end to its further. */
typedef struct Flank {
    float from, to; /* metres along the segment */
    float offset;   /* metres out from it, at `from` */
    float slope;
    vec2s direction;
} Flank;

typedef struct Flanks {
    Flank items[MAX_WALLS];
    int count;
} Flanks;

/* The nearest that is beside a place on the segment, or NULL. */
static const Flank *flank_at(const Flanks *sides, float along, float *offset) {
    const Flank *nearest = NULL;
    *offset = INFINITY;
    for (const Flank *side = sides->items; side < sides->items + sides->count; side++) {
        float out = side->offset + side->slope * (along - side->from);
        if (along >= side->from && along <= side->to && out > -PASSAGE_TOLERANCE && out < *offset)
            *offset = out, nearest = side;
    }
    return nearest;
}

bool walls_find_narrows(const Walls *walls, Segment segment, float enough, Narrows *narrows) {
    Flanks sides[2]; /* left, and right */
    sides[0].count = sides[1].count = 0;
    for (const Segment *wall = walls->items; wall < walls->items + walls->count; wall++) {
        float run = glms_vec2_dot(wall->direction, segment.direction), sign = run > 0 ? 1 : -1;
        vec2s start =
            glms_vec2_sub(run > 0 ? wall->start : segment_at(*wall, wall->length), segment.start);
        float from = glms_vec2_dot(start, segment.direction), length = sign * run * wall->length;
        float offset = -sign * vec2_cross(segment.direction, start);
        float rise = -vec2_cross(segment.direction, wall->direction) * wall->length;
        if (length < WALL_TOLERANCE || from > segment.length || from + length < 0 ||
            glm_min(offset, offset + rise) > narrows->width)
            continue;
        Flanks *list = &sides[run < 0];
        list->items[list->count++] =
            (Flank){from, from + length, offset, rise / length, wall->direction};
    }
    bool found = false;
    for (int i = 0; sides[0].count && sides[1].count && narrows->width >= enough; i++) {
        float along = (float)i * WIDTH_SPACING, to_left, to_right;
        if (along > segment.length) break;
        const Flank *left = flank_at(&sides[0], along, &to_left);
        const Flank *right = flank_at(&sides[1], along, &to_right);
        if (!left || !right || to_left + to_right >= narrows->width - WALL_TOLERANCE) continue;
        narrows->width = glm_max(to_left + to_right, 0);
        narrows->distance = along;
        narrows->center = vec2_add_scaled(segment_at(segment, along), right_of(segment.direction),
                                          (to_right - to_left) / 2);
        narrows->direction =
            vec2_unit_or(glms_vec2_sub(left->direction, right->direction), segment.direction);
        found = true;
    }
    return found;
}

#include "proxies/trail.h"

/* In metres: how far a line may be from the samples that it passes. With half of a step along each
 * axis, a character is then within 4.6 cm of its path. */
#define CHARACTER_TOLERANCE 0.032f
#define BODY_TOLERANCE 0.01f

/* `path` is by age. */
static bool line_fits(const vec3s *path, Tick from, Tick to, float tolerance) {
    vec3s step = glms_vec3_divs(glms_vec3_sub(path[to], path[from]), (float)(to - from));
    for (Tick age = from + 1; age < to; age++)
        if (glms_vec3_distance2(vec3_add_scaled(path[from], step, (float)(age - from)), path[age]) >
            tolerance * tolerance)
            return false;
    return true;
}

static void add_corner(Trail *trail, const Place *place, Tick tick) {
    trail->corners[trail->count] = *place;
    trail->corners[trail->count++].tick = tick;
}

/* A client's last place may be from any tick, so every line to a corner has to fit, and not only
 * the one from the corner before. A teleport or a new parent has a corner on each side. */
void trail_find(Trail *trail, ObjectKey key, const History *history, Tick start, Tick now,
                Tick ticks) {
    const Place *places[MAX_TRAIL_TICKS + 1];
    vec3s path[MAX_TRAIL_TICKS + 1];
    if (ticks > now - start) ticks = now - start;
    for (uint32_t age = 0, index = history->count - 1; age <= ticks; age++) {
        while (index && history_item(history, index)->place.tick > now - age) index--;
        places[age] = &history_item(history, index)->place;
        path[age] = point_offset(place_point(key, places[0]), place_point(key, places[age]));
    }
    trail->tick = now, trail->count = 0;
    float tolerance = key_is_body(key) ? BODY_TOLERANCE : CHARACTER_TOLERANCE;
    for (Tick corner = 0, age = 1; age <= ticks; age++) {
        bool is_joined = places_are_joined(places[age - 1], places[age]);
        if (is_joined && line_fits(path, corner, age, tolerance)) continue;
        if (corner < age - 1) add_corner(trail, places[age - 1], now - (age - 1));
        corner = is_joined ? age - 1 : age;
        if (!is_joined && now - age > start) add_corner(trail, places[age], now - age);
    }
    const Place *first = &history_as_of(history, start)->place;
    if (start < now && now - start <= MAX_CORNER_AGE && first->tick <= start)
        add_corner(trail, first, start);
}

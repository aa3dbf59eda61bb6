#include "motor/room.h"

#include "motor/walk.h"

/* Overlaps of the skin that are left alone. No move ends deeper than the first, so a character that
 * has only moved never passes the second, and checking it again changes nothing. */
#define NUDGE_TOLERANCE 3e-4f
#define RECOVERY_TOLERANCE 7e-4f

#define MAX_ROUNDS 8
#define MAX_ESCAPE 1e4f

static bool is_roomy(const Mover *mover, vec3s at, float tolerance) {
    /* A tick's fences are set afresh from where the shape is, so what they let pass would add up.
     */
    float at_fences = mover->live ? tolerance : SOLVER_TOLERANCE;
    EACH_CONTACT(contact, mover->contacts) {
        if (slack_at(contact, at) < -(contact->body ? tolerance : at_fences)) return false;
    }
    return true;
}

bool has_room(Mover *mover, vec3s at, float tolerance) {
    return mover_probe(mover, at, REACH_MARGIN) && is_roomy(mover, at, tolerance);
}

bool make_room(Mover *mover, vec3s *at, float limit) {
    if (!mover_probe(mover, *at, REACH_MARGIN)) return false;
    if (is_roomy(mover, *at, NUDGE_TOLERANCE)) return true;
    /* The planes in hand are enough for a slight nudge. */
    vec3s nudged = *at;
    if (solve_free(&mover->contacts, &nudged) &&
        within(nudged, *at, glm_min(limit, TANGENT_SPAN))) {
        *at = nudged;
        return true;
    }
    float reach = glm_min(limit, mover_max_stride(mover));
    vec3s taken_at = *at;
    for (int round = 0; round < MAX_ROUNDS; round++) {
        vec3s found = *at;
        if (!mover_probe(mover, taken_at, reach) || !solve_free(&mover->contacts, &found))
            return false;
        vec3s onward = glms_vec3_sub(found, taken_at);
        float distance = glms_vec3_norm(onward);
        if (distance > reach) {
            taken_at = vec3_add_scaled(taken_at, onward, reach / distance);
            if (glms_vec3_distance(taken_at, *at) > limit + reach) return false;
        } else if (round < 2 && rests_on_stale_tangent(mover, found, taken_at)) {
            taken_at = found;
        } else {
            if (glms_vec3_distance(found, *at) > limit) return false;
            *at = found;
            return true;
        }
    }
    return false;
}

static bool make_room_with(Mover *mover, float skin, vec3s *at, float limit) {
    float before = mover->skin;
    mover->skin = skin;
    if (!make_room(mover, at, limit)) {
        mover->skin = before;
        return false;
    }
    mover->motor->tight = skin < SKIN;
    return true;
}

bool squeeze_in(Mover *mover, vec3s *at, float limit) {
    return make_room_with(mover, SKIN, at, limit) || make_room_with(mover, TIGHT_SKIN, at, limit);
}

#define D 0.70710678f
#define RING(level, y)                                                                             \
    {{level, y, 0}}, {{-(level), y, 0}}, {{0, y, level}}, {{0, y, -(level)}},                      \
        {{D * (level), y, D * (level)}}, {{-D * (level), y, D * (level)}},                         \
        {{D * (level), y, -D * (level)}}, {                                                        \
        { -D *(level), y, -D *(level) }                                                            \
    }

/* In order of preference. Down is short, as it is the way out of a level as well as of a ceiling.
 */
static const vec3s ways_out[] = {{{0, 1, 0}}, RING(1, 0), RING(D, D), {{0, -0.3f, 0}}};

static bool escapes_at(Mover *mover, vec3s way, float distance, vec3s *at) {
    *at = glms_vec3_scale(way, distance);
    return make_room(mover, at, mover_max_stride(mover));
}

/* Tries each way out at ever greater distances, and takes the nearest free place. */
static bool escape(Mover *mover, vec3s *nearest) {
    float distance = 0, least = INFINITY;
    while (distance < MAX_ESCAPE && least == INFINITY) {
        float inside = distance;
        distance += glm_max(mover_max_stride(mover), distance / 4);
        for (size_t i = 0; i < COUNT_OF(ways_out); i++) {
            vec3s at, closer;
            if (!escapes_at(mover, ways_out[i], distance, &at)) continue;
            for (float low = inside, high = distance; high - low > mover_max_stride(mover);) {
                float middle = (low + high) / 2;
                if (escapes_at(mover, ways_out[i], middle, &closer))
                    high = middle, at = closer;
                else
                    low = middle;
            }
            float cost = glms_vec3_norm(at) / glms_vec3_norm(ways_out[i]);
            if (cost < least - TOUCH) least = cost, *nearest = at;
        }
    }
    return least < INFINITY;
}

static void free_from_geometry(Mover *mover) {
    Motor *motor = mover->motor;
    vec3s at = glms_vec3_zero();
    /* Moving bodies push and crush instead, unless the character was put inside one. */
    mover->movers = motor->placed ? MOVERS_SOLID : MOVERS_ABSENT;
    if (has_room(mover, at, motor->placed ? SOLVER_TOLERANCE : RECOVERY_TOLERANCE)) return;
    if (!squeeze_in(mover, &at, 2 * motor->derived.min_radius)) {
        mover->movers = MOVERS_SOLID;
        mover->skin = SKIN;
        motor->tight = false;
        motor->crushed = !escape(mover, &at);
        motor_leave_ground(motor);
    }
    mover_advance(mover, at);
}

void regain_skin(Mover *mover) {
    vec3s at = glms_vec3_zero();
    /* Only a move straight off one surface, which will not be seen. */
    if (make_room_with(mover, SKIN, &at, SKIN - TIGHT_SKIN + TOUCH)) mover_advance(mover, at);
}

void recover(Mover *mover) {
    Motor *motor = mover->motor;
    MotorCache *cache = &motor->cache;
    motor->crushed = false;
    mover->query.rewind = 1;

    free_from_geometry(mover);
    mover->movers = MOVERS_SOLID;
    cache->revision = space_revision(mover->crowd->space);
    cache->layers = motor->params.solid_layers;
    cache->ignored = motor->ignored_body;
    cache->resting = false;
    cache->floor = NULL;
    cache->clearing = (Clearing){0};
}

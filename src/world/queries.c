#include "world/queries.h"

/* Any of the three, for a server to run while it has put things back. */
typedef struct PastQuery {
    World *world;
    WorldQuery query;
    Hit *hits;
    const CastBox *box; /* or NULL */
    vec3s direction;    /* zero for an overlap */
    float distance;
    size_t capacity, count;
} PastQuery;

static bool is_in_past(const World *world, const WorldQuery *query) {
    return query->seen_by && world->replication && world->replication->rewind;
}

static void run_past_query(void *context) {
    PastQuery *past = context;
    World *world = past->world;
    past->query.seen_by = 0;
    if (vec3_is_zero(past->direction))
        past->count = world_overlap(world, &past->query, past->hits, past->capacity);
    else if (past->box)
        past->count = world_cast_box(world, &past->query, *past->box, past->direction,
                                     past->distance, past->hits);
    else
        past->count = world_cast(world, &past->query, past->direction, past->distance, past->hits);
}

static size_t query_past(PastQuery past) {
    World *world = past.world;
    world_defer_failure(
        world, world->replication->rewind(world, past.query.seen_by, run_past_query, &past));
    return past.count;
}

bool world_cast(World *world, const WorldQuery *query, vec3s direction, float distance, Hit *hit) {
    if (is_in_past(world, query))
        return query_past(
            (PastQuery){world, *query, hit, .direction = direction, .distance = distance});
    Hit other;
    bool found =
        query->capsule.radius == 0
            ? space_cast_ray(world->space, query->origin, direction, distance, query->filter, hit)
            : space_cast_capsule(world->space, query->origin, query->capsule, direction, distance,
                                 query->filter, hit);
    if (!query->characters ||
        !crowd_cast(world_crowd(world), query->origin, query->capsule, direction,
                    found ? hit->distance : distance, query->ignored, &other))
        return found;
    *hit = other;
    return true;
}

typedef struct BoxCast {
    Pose pose;
    vec3s half_size, direction;
    float distance; /* to the nearest hit so far */
    CharacterId ignored;
    Hit *hit;
    bool found;
} BoxCast;

/* A tie goes to a character over a body, as for other casts, and then to the lowest id. */
static void cast_box_at_character(const Proxy *proxy, void *context) {
    BoxCast *cast = context;
    for (int i = 0; i < proxy->capsule_count && proxy->id != cast->ignored; i++) {
        Hit hit;
        if (!cast_box_at_capsule(&cast->pose, cast->half_size, cast->direction, cast->distance,
                                 proxy->position, proxy->capsules[i], &hit))
            continue;
        if (cast->found && hit.distance >= cast->distance && cast->hit->character &&
            cast->hit->character <= proxy->id)
            continue;
        hit.character = proxy->id;
        *cast->hit = hit, cast->distance = hit.distance, cast->found = true;
    }
}

bool world_cast_box(World *world, const WorldQuery *query, CastBox box, vec3s direction,
                    float distance, Hit *hit) {
    if (is_in_past(world, query))
        return query_past((PastQuery){world, *query, hit, &box, direction, .distance = distance});
    BoxCast cast = {{query->origin, box.rotation},
                    box.half_size,
                    direction,
                    .ignored = query->ignored,
                    .hit = hit};
    cast.found = space_cast_box(world->space, &cast.pose, box.half_size, direction, distance,
                                query->filter, hit);
    if (!query->characters) return cast.found;
    /* No two points of a world are further apart than this. */
    cast.distance = cast.found ? hit->distance : fminf(distance, 4 * (float)GAIT_MAX_COORDINATE);
    crowd_visit(world_crowd(world), query->origin,
                capsule_bounds((Capsule){.radius = glms_vec3_norm(box.half_size)}),
                glms_vec3_scale(direction, cast.distance), cast_box_at_character, &cast);
    return cast.found;
}

size_t world_overlap(World *world, const WorldQuery *query, Hit *hits, size_t capacity) {
    if (is_in_past(world, query))
        return query_past((PastQuery){world, *query, hits, .capacity = capacity});
    size_t count = space_overlap_capsule(world->space, query->origin, query->capsule, query->filter,
                                         hits, capacity);
    if (!query->characters) return count;
    size_t used = count < capacity ? count : capacity;
    return count + crowd_overlap(world_crowd(world), query->origin, query->capsule, query->ignored,
                                 hits + used, capacity - used);
}

#include "net/relevance.h"

/* Metres: what a sprinter covers while the news is on its way, beyond an ability's reach. Each is
 * kept until it is further off by the last of these, so that none goes back and forth. */
#define CHARACTER_RANGE 5.0f
#define BODY_RANGE 5.0f
#define HYSTERESIS 2.0f

/* Each costs a state when it is taken over, and a digest in the client's packets. */
#define MAX_IDLE 2

typedef struct Candidate {
    uint32_t id;
    float distance;
} Candidate;

/* A client has no one else's input, so it can predict only those who have none. */
static bool is_idle(const World *world, const Character *character, bool is_predicted) {
    const Motor *motor = &character->motor;
    return character->abilities.count && !character->actions.down && !character->ragdoll &&
           !motor->attached_character && (is_predicted || vec3_is_zero(motor->velocity)) &&
           !ridden_body(world, motor);
}

static void add_mounts(World *world, const Character *player, IsTaken *is_taken, Group *group) {
    const Character *mount = player;
    while (group->count < MAX_PREDICTED &&
           (mount = world_find_character(world, mount->motor.attached_character)) &&
           !group_has(group, mount->motor.id) && !is_taken(world, player, mount))
        group->ids[group->count++] = mount->motor.id;
}

Group relevant_characters(World *world, const Character *player, const Group *before,
                          IsTaken *is_taken) {
    Group group = {.count = 1, .ids = {player->motor.id}};
    add_mounts(world, player, is_taken, &group);
    group.essential = group.count;
    Candidate nearest[MAX_IDLE];
    size_t found = 0;
    for (size_t i = 0, count = world_character_count(world); i < count; i++) {
        const Character *other = world_character_at(world, i);
        vec3s way = point_offset(player->motor.position, other->motor.position);
        if (glms_vec3_norm2(way) > glm_pow2(CHARACTER_RANGE + HYSTERESIS)) continue;
        bool is_predicted = group_has(before, other->motor.id);
        Candidate candidate = {other->motor.id,
                               glms_vec3_norm(way) - (is_predicted ? HYSTERESIS : 0)};
        if (candidate.distance <= CHARACTER_RANGE && !group_has(&group, candidate.id) &&
            is_idle(world, other, is_predicted) && !is_taken(world, player, other))
            INSERT_IN_ORDER(nearest, found, MAX_IDLE, candidate, distance);
    }
    for (size_t i = 0; i < found && i < MAX_IDLE && group.count < MAX_PREDICTED; i++)
        group.ids[group.count++] = nearest[i].id;
    return group;
}

typedef struct BodySearch {
    const Motor *motor;
    const Trajectories *before;
    BodyId ridden;
    Candidate nearest[MAX_PLATFORMS];
    size_t found;
} BodySearch;

/* A prop goes where characters and other props push it, which no trend foretells. */
static void consider_body(const Body *body, void *context) {
    BodySearch *search = context;
    if (body->id == search->ridden || body_is_dynamic(body) || body_is_external(body->id)) return;
    Candidate candidate = {body->id,
                           body_bounds_distance(body, &body->pose, search->motor->position) -
                               (trajectories_find(search->before, body->id) ? HYSTERESIS : 0)};
    if (candidate.distance <= BODY_RANGE)
        INSERT_IN_ORDER(search->nearest, search->found, MAX_PLATFORMS, candidate, distance);
}

static BodyId platform_under(const World *world, const Motor *motor) {
    const Character *mount = world_find_character(world, motor->attached_character);
    if (mount) motor = &mount->motor;
    const Body *body = ridden_body(world, motor);
    return body && !body_is_external(body->id) ? body->id : 0;
}

static void choose_bodies(World *world, const Motor *motor, Trajectories *list) {
    if (!list->count && !space_has_moving_bodies(world->space)) return;
    Trajectories before = *list;
    BodySearch search = {motor, &before, .ridden = platform_under(world, motor)};
    if (search.ridden) search.nearest[search.found++] = (Candidate){search.ridden, -INFINITY};
    space_visit_moving_bodies(world->space, motor->position, BODY_RANGE + HYSTERESIS, consider_body,
                              &search);
    for (list->count = 0; (size_t)list->count < search.found && list->count < MAX_PLATFORMS;) {
        BodyId id = search.nearest[list->count].id;
        const Trajectory *known = trajectories_find(&before, id);
        list->items[list->count++] =
            known ? *known : trajectory_begin(world, space_find(world->space, id));
    }
}

void relevant_bodies_update(World *world, const Character *player, bool chooses,
                            Trajectories *list) {
    int kept = 0;
    for (int i = 0; i < list->count; i++) {
        const Body *body = space_find(world->space, list->items[i].body);
        if (!body) continue;
        trajectory_extend(&list->items[i], world, body);
        list->items[kept++] = list->items[i];
    }
    list->count = kept;
    if (chooses) choose_bodies(world, &player->motor, list);
}

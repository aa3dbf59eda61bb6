#include "motor/dynamic/dynamic.h"

#include "motor/dynamic/push.h"
#include "motor/dynamic/support.h"

/* In metres. A search for sleeping bodies goes this much further than it must, so that it need not
 * be repeated until the character has gone that far. */
#define SEARCH_MARGIN 3.0f

static void note_dynamic(const Body *body, void *found) { *(bool *)found |= body_is_dynamic(body); }

static bool is_inside(const EmptyCube *cube, Point center, float half_size) {
    double room = cube->half_size - half_size;
    return point_within(point_subtract(center, cube->center), room);
}

static bool has_sleeping_near(const Space *space, Motor *motor, float radius, uint64_t revision) {
    EmptyCube *known = &motor->no_sleeping_bodies;
    if (known->revision == revision && is_inside(known, motor->position, radius + SKIN))
        return false;
    bool found = false;
    space_visit_fixed_bodies(space, motor->position, radius + SEARCH_MARGIN, note_dynamic, &found);
    if (!found) {
        *known = (EmptyCube){motor->position, radius + SEARCH_MARGIN, revision};
        return false;
    }
    found = false;
    space_visit_fixed_bodies(space, motor->position, radius, note_dynamic, &found);
    return found;
}

static bool has_awake_near(const Space *space, const Motor *motor, float radius) {
    bool found = false;
    space_visit_moving_bodies(space, motor->position, radius, note_dynamic, &found);
    return found;
}

/* From the feet, to whatever it may have a contact with after this tick's move. */
static float search_radius(const Motor *motor, float dt) {
    return motor->derived.extent + 2 * push_range(motor, dt);
}

void dynamic_before_carry(Exchange *exchange, const Space *space, Motor *const *motors,
                          size_t count, float dt, float gravity) {
    exchange->space = space, exchange->dt = dt, exchange->gravity = gravity;
    uint64_t revision = space_revision(space);
    bool any_awake = space_has_moving_bodies(space);
    exchange->participants.count = 0;
    for (size_t i = 0; i < count; i++) {
        Motor *motor = motors[i];
        float radius = search_radius(motor, exchange->dt);
        if (!motor->load.body && !has_sleeping_near(space, motor, radius, revision) &&
            !(any_awake && has_awake_near(space, motor, radius)))
            continue;
        support_check_footing(exchange, motor);
        Participant participant = {motor,
                                   motor->position,
                                   motor->ground.point,
                                   motor->velocity,
                                   motor_platform_velocity(motor),
                                   motor_grounded(motor),
                                   .velocity_given = motor->velocity_given,
                                   .launched = motor->launched};
        exchange->out_of_memory |= !array_push(&exchange->participants, participant);
    }
}

static void report_held_bodies(Exchange *exchange) {
    for (size_t i = 0; i < exchange->wait_count; i++) {
        if (!exchange_find(exchange, exchange->waits[i].body)) continue;
        BodyImpulse *entry = impulses_entry(&exchange->impulses, exchange->waits[i].body);
        if (entry) entry->held = entry->wakes = true;
        exchange->out_of_memory |= !entry;
    }
}

bool dynamic_after_move(Exchange *exchange, MoveContext *context, const WaitRequest *waits,
                        size_t wait_count) {
    exchange->waits = waits, exchange->wait_count = wait_count;
    Participant *participants = exchange->participants.items;
    size_t count = exchange->participants.count;
    exchange->contacts.count = exchange->impulses.count = 0;
    report_held_bodies(exchange);
    for (size_t i = 0; i < count; i++) support_add_inertia(exchange, &participants[i]);
    for (size_t i = 0; i < count; i++) {
        if (!participants[i].motor->params.use_collision) continue;
        context_begin(context, exchange->space, participants[i].motor);
        push_find_contacts(exchange, context, &participants[i]);
    }
    push_solve(exchange);
    for (size_t i = 0; i < count; i++) support_add_weight(exchange, &participants[i]);
    bool had_memory = !exchange->out_of_memory;
    exchange->out_of_memory = false;
    return had_memory;
}

void dynamic_take_impulses(Exchange *exchange, BodyImpulses *out) {
    BodyImpulses spare = *out;
    *out = exchange->impulses;
    exchange->impulses = spare;
}

void dynamic_free(Exchange *exchange) {
    memory_free(exchange->participants.items);
    memory_free(exchange->contacts.items);
    memory_free(exchange->impulses.items);
}

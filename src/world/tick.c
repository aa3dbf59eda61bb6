#include "world/tick.h"

#include "platform/environment.h"
#include "world/abilities/ability_tick.h"
#include "world/abilities/phases.h"
#include "world/abilities/rules.h"
#include "world/camera/views.h"
#include "world/characters/animation.h"
#include "world/characters/motor_events.h"
#include "world/characters/movement.h"
#include "world/characters/shape.h"
#include "world/characters/triggers.h"
#include "world/objects/changes.h"
#include "world/ragdoll/ragdolls.h"
#include "world/scripts/archetypes.h"
#include "world/scripts/selection.h"
#include "world/scripts/timers.h"
#include "world/state/events.h"
#include "world/targets/targets_tick.h"
#include "world/time_scale.h"

/* A chain of events is endless once it has sent this many, and this many more for each first cause.
 */
enum { CHAIN_ALLOWANCE = 10000, CHAIN_ALLOWANCE_PER_CAUSE = 64 };

static void tell(World *world, Character *about, Instance *instance, const Event *event) {
    if (!instance || instance->suspended ||
        !(instance_script(instance)->listens & event_bit(event->name)))
        return;
    const Script *script = instance_script(instance);
    int32_t handler =
        (int32_t)gait_value_number(*value_get(script->events, event_name(world, event)));
    if (script->phases.count)
        phases_tell(world, about, (Ability *)instance, handler, event);
    else if (handler)
        world->hooks->handle_event(world, about, instance, handler, event);
}

static void tell_scripts(World *world, Character *about, const Event *event) {
    if (event->name == EVENT_TRIGGER_ENTER || event->name == EVENT_TRIGGER_EXIT)
        if (about->scripted.states) abilities_refresh_effects(world, about);
    tell(world, about, about->movement.current, event);
    for (int i = 0; i < about->abilities.count; i++)
        tell(world, about, &about->abilities.items[i].instance, event);
    if (about->camera) tell(world, about, about->camera->view.current, event);
}

static void tell_scene(World *world, Character *about, const Event *event) {
    if (world->scene.preset && !world_is_client(world)) tell(world, about, &world->scene, event);
}

static void deliver_for_prop(World *world, const Event *event) {
    if (world->buffers_events) event_buffer_for_host(world, event);
    if (!world_find_body(world, event->prop)) return;
    tell_scene(world, NULL, event);
    if ((world->observed | world->observed_on_props) & event_bit(event->name))
        world->hooks->observe(world, NULL, event);
}

/* To a character's scripts, then the scene, then observers. */
static void deliver(World *world, const Event *event) {
    Character *about = world_find_character(world, event->character);
    if (event->cut) world->hooks->observe(world, about, event);
    if (event->cut || (about && !world_is_stepped(world, about))) return;
    if (world->buffers_events && !world->isolated) event_buffer_for_host(world, event);
    if (!about || event->name == NO_NAME) return;
    uint64_t bit = event_bit(event->name);
    if (about->listeners & bit) tell_scripts(world, about, event);
    if (world->isolated) return;
    tell_scene(world, about, event);
    if ((about->scripted.observed | world->observed) & bit)
        world->hooks->observe(world, about, event);
}

/* Delivers the queue, and what is sent meanwhile. */
static void events_deliver(World *world) {
    size_t limit = CHAIN_ALLOWANCE + CHAIN_ALLOWANCE_PER_CAUSE * world->events.count;
    for (size_t i = 0; i < world->events.count; i++) {
        Event event = world->events.items[i];
        event.cut = i >= limit;
        (event.prop ? deliver_for_prop : deliver)(world, &event);
        /* What a handler put off may send more, and belongs to the same chain. */
        if (i + 1 == world->events.count) changes_flush(world);
    }
    events_clear(world);
}

static void settle(World *world) {
    changes_flush(world);
    if (world->events.count) events_deliver(world);
}

ScriptFrame world_enter(World *world) {
    if (!world->entries++) environment_enter();
    world_error(world);
    return world->hooks ? world->hooks->enter(world) : (ScriptFrame){0};
}

/* What runs here may fail in calls of its own, which must not replace this call's answer.
 */
static void settle_keeping_error(World *world) {
    if (!world->changes.count && !world->events.count) return;
    Text answer = world->error;
    world->error = (Text){0};
    settle(world);
    Text *unwanted = world->failure && !answer.count ? &answer : &world->error;
    memory_free(unwanted->items);
    if (unwanted != &answer) world->error = answer;
}

GaitStatus world_leave(World *world, ScriptFrame outer, GaitStatus status) {
    bool is_outermost = world->entries == 1;
    if (is_outermost) {
        settle_keeping_error(world);
        archetypes_collect(world);
        meshes_collect(&world->meshes);
        if (!status) status = world->failure;
        world->failure = GAIT_OK;
    }
    world->entries--;
    GaitStatus reported = world->hooks ? world->hooks->leave(world, outer, is_outermost) : GAIT_OK;
    if (is_outermost) environment_leave();
    return reported ? reported : status;
}

GaitStatus world_check_between_ticks(World *world, const char *what) {
    if (!world->callbacks && !world->ticking) return GAIT_OK;
    return world_fail(world, GAIT_BUSY, "%s cannot be called from inside a callback", what);
}

/* Timers are due by the clocks of this tick, and may still press buttons for it. */
static void begin(World *world) {
    world->state.tick++;
    for (size_t i = 0, count = world_stepped_count(world); i < count; i++)
        world_stepped_at(world, i)->tick++;
    if (world->has_uneven_time) clocks_advance(world);
    if ((world->state.paths.debt || world->state.paths.last_ticket) && world->navigation_hooks)
        world->navigation_hooks->begin_tick(world);
    timers_run(world);
    double dt = world->state.clock.stopped ? 0 : world->dt;
    if (world->scene.preset && !world->isolated)
        instance_call(world, NULL, &world->scene, CALLBACK_UPDATE, &dt);
}

/* Scripts may read any character's buttons, so all are brought up to date before the first runs. */
static void begin_actions(World *world) {
    for (size_t i = 0, count = world_stepped_count(world); i < count; i++)
        actions_begin_tick(&world_stepped_at(world, i)->actions, world->state.tick_rate);
}

static void note_starting_points(World *world) {
    world->tracks_triggers |= space_has_triggers(world->space);
    for (size_t i = 0, count = world->tracks_triggers ? world_stepped_count(world) : 0; i < count;
         i++)
        if (!triggers_begin_move(world_stepped_at(world, i)))
            world_defer_failure(world, GAIT_NO_MEMORY);
}

/* In a large crowd, a callback waits for memory more than it works. */
static void prefetch_scripts(const World *world, size_t index) {
    if (world->isolated || index + 3 >= world->crowd.motors.count) return;
    const Character *furthest = world_character_at(world, index + 3);
    __builtin_prefetch(furthest->movement.current);
    if (history_span(&furthest->history) > 1)
        prefetch_bytes(furthest->history.samples, furthest->history.count * sizeof(InputSample));
    if (furthest->agent) prefetch_bytes(furthest->agent, offsetof(Agent, avoided));
    const Agent *next = world_character_at(world, index + 1)->agent;
    if (next && next->corners.count) __builtin_prefetch(&next->corners.items[next->next]);
    for (uint64_t rest = furthest->abilities.active; rest; rest &= rest - 1)
        prefetch_bytes(&furthest->abilities.items[__builtin_ctzll(rest)], sizeof(Ability));
}

/* Runs the movement types and the abilities, leaving the motors' intents ready. Characters that are
 * spawned meanwhile join in from the next phase. */
static void decide(World *world) {
    for (size_t i = 0, count = world_stepped_count(world); i < count; i++) {
        Character *character = world_stepped_prefetched(world, i);
        if (character->abilities.count) prefetch_scripts(world, i);
        if (character->clock.stopped) {
            abilities_enforce_priority(world, character);
            actions_miss_tick(&character->actions);
            character->motor.intent = (MotorIntent){0};
            continue;
        }
        uint64_t late = world->has_uneven_time ? actions_catch_up(&character->actions) : 0;
        movement_run(world, character);
        if (character->abilities.count) abilities_tick(world, character);
        /* Its view has never stopped, and has seen those presses already. */
        character->actions.pressed &= ~late;
        if (character->resizing) character_try_resize(world, character);
        character->motor.intent.x = character->input[0];
        character->motor.intent.y = character->input[1];
    }
}

static void report(World *world) {
    bool any_inside = world->isolated && world->tracks_triggers;
    for (size_t i = 0, count = world_stepped_count(world); i < count; i++) {
        Character *character = world_stepped_at(world, i);
        character_send_motor_events(world, character);
        if (world->tracks_triggers) any_inside |= triggers_update(world, character);
    }
    world->tracks_triggers = any_inside;
}

/* Bodies move only now, so that scripts have seen them where their riders are. */
static GaitStatus move(World *world) {
    const IsolatedStep *isolated = world->isolated;
    Crowd *crowd = world_crowd(world);
    if (world->has_ragdolls) ragdolls_begin_tick(world);
    if (world->prop_count || (world->has_ragdolls && world->simulation))
        world_defer_failure(world, world->physics->step(world));
    if (world->has_ragdolls) ragdolls_lead_motors(world);
    if (isolated)
        space_advance_only(world->space, isolated->bodies.items, isolated->bodies.count, world->dt);
    else
        space_advance(world->space, world->dt);
    GaitStatus status =
        isolated ? crowd_step_only(crowd, isolated->motors.items, isolated->motors.count, world->dt)
                 : crowd_step(crowd, world->dt);
    if (world->has_ragdolls) ragdolls_end_tick(world);
    if (world->prop_count && !isolated)
        world_defer_failure(world, world->physics->take_impulses(world));
    report(world);
    if (isolated)
        space_settle_only(world->space, isolated->bodies.items, isolated->bodies.count);
    else
        space_settle(world->space);
    return status;
}

static void rotate_cameras(World *world) {
    const Replication *replication = world->replication;
    (replication && replication->is_stepping ? replication->rotate_cameras : cameras_rotate)(world);
}

GaitStatus world_tick(World *world) {
    return world->replication && !world->isolated ? world->replication->step(world)
                                                  : world_simulate(world);
}

GaitStatus world_simulate(World *world) {
    world->ticking = true;
    begin(world);
    changes_flush(world);
    begin_actions(world);
    rotate_cameras(world);
    changes_flush(world);
    note_starting_points(world);
    decide(world);
    changes_flush(world);
    animations_advance(world);
    targets_steer(world);
    GaitStatus status = world->state.clock.stopped ? GAIT_OK : move(world);
    targets_follow(world);
    events_deliver(world);
    cameras_place(world);
    settle(world);
    if (world->buffers_events && !world->isolated) events_publish(world);
    world->ticking = false;
    return status;
}

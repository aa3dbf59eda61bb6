/* A plain world gets Lua only when a call first needs it, and that must not show. */
#include "fixture.h"

#include <stdlib.h>

/* Refuses one allocation, or with `stays_out` all from then on. */
typedef struct Heap {
    long count, refused;
    bool stays_out;
} Heap;

static void *reallocate(void *user, void *block, size_t size) {
    Heap *heap = user;
    long number = ++heap->count;
    bool refuses =
        heap->refused && (heap->stays_out ? number >= heap->refused : number == heap->refused);
    return refuses ? NULL : realloc(block, size);
}

static void release(void *user, void *block) {
    (void)user;
    free(block);
}

static GaitWorld *two_walkers(void) {
    GaitWorld *world = NULL;
    GaitCharacterDef small = gait_character_def_default();
    small.height = 1, small.position.x = 5;
    OK(gait_world_create(NULL, &world));
    add_body(world, box_at(VEC(0, -0.5, 0), VEC(100, 1, 100)));
    GaitCharacterId walker = add_character(world, NULL, VEC(0, 0, 0));
    OK(gait_world_add_character(world, &small, NULL));
    OK(gait_character_set_param(world, walker, "speed", 2));
    OK(gait_character_set_action(world, walker, "forward", 1));
    step(world, 5);
    return world;
}

/* Of the very bytes of a snapshot. */
static uint64_t digest_after(GaitWorld *world, int ticks) {
    GaitSnapshot snapshot;
    step(world, ticks);
    OK(gait_world_snapshot(world, &snapshot));
    uint64_t digest = snapshot.hash;
    gait_snapshot_free(&snapshot);
    return digest;
}

static uint64_t expected_digest(void) {
    GaitWorld *world = two_walkers();
    uint64_t digest = digest_after(world, 20);
    gait_world_destroy(world);
    return digest;
}

static void a_failed_call_that_attached_lua_leaves_the_same_snapshot(void **state) {
    (void)state;
    GaitWorld *world = two_walkers();
    FAILS(gait_character_set_movement(world, 1, gait_string("nope")), GAIT_SCRIPT, "nope");
    assert_true(digest_after(world, 20) == expected_digest());
    gait_world_destroy(world);
}

static void a_bare_character_is_given_scripts_and_restored_without_them(void **state) {
    (void)state;
    GaitWorld *world = two_walkers();
    GaitSnapshot bare, scripted;
    OK(gait_world_snapshot(world, &bare));
    OK(gait_script_tune(world, 2, "motor", "max_slope", gait_number(30)));
    OK(gait_character_set_movement(world, 2, gait_string("adventure")));
    OK(gait_world_snapshot(world, &scripted));
    OK(gait_world_restore(world, bare.bytes, bare.size));
    assert_true(digest_after(world, 20) == expected_digest());
    gait_world_destroy(world);

    OK(gait_world_create(NULL, &world));
    OK(gait_world_restore(world, scripted.bytes, scripted.size));
    assert_text(param_of(world, 2, "movement", "name"), "adventure");
    gait_world_destroy(world);
    gait_snapshot_free(&bare);
    gait_snapshot_free(&scripted);
}

/* Gives how many allocations the call made. */
static long attach_refusing(Heap *heap, long allocation, uint64_t expected) {
    GaitWorld *world = two_walkers();
    heap->count = 0, heap->refused = allocation;
    assert_int_not_equal(gait_world_save_tuning(world), GAIT_OK);
    long count = heap->count;
    heap->refused = 0;
    assert_true(digest_after(world, 20) == expected);
    OK(gait_character_set_abilities(world, 1, LIST(gait_string("jump"))));
    OK(gait_character_start(world, 1, "jump"));
    assert_true(gait_value_number(param_of(world, 2, "motor", "height")) == 1);
    gait_world_destroy(world);
    return count;
}

/* The characters are planned again last, so the sweep is finest there. */
static void memory_that_runs_out_while_attaching_leaves_the_world_as_it_was(void **state) {
    (void)state;
    Heap heap = {0};
    gait_set_allocator(&(GaitAllocator){reallocate, release, &heap});
    uint64_t expected = expected_digest();
    long count = attach_refusing(&heap, 0, expected);
    long scale = getenv("GAIT_SEEDS") ? 1 : 6;
    for (long back = 0; back < count; back += back < 300 ? 2 * scale : count * scale / 40) {
        heap.stays_out = true;
        attach_refusing(&heap, count - back, expected);
        heap.stays_out = false;
        attach_refusing(&heap, count - back, expected);
    }
    gait_set_allocator(NULL);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_failed_call_that_attached_lua_leaves_the_same_snapshot),
        cmocka_unit_test(a_bare_character_is_given_scripts_and_restored_without_them),
        cmocka_unit_test(memory_that_runs_out_while_attaching_leaves_the_world_as_it_was),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

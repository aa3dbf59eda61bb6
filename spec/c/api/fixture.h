/* A world with a floor at y = 0 and one character on it, made in each of the ways that C can. */
#pragma once

#include "files.h"
#include "gait/world.h"

#include <string.h>

typedef struct Fixture {
    GaitWorld *world;
    GaitBodyId floor;
    GaitCharacterId hero;
    GaitWorldDef def;        /* of the world */
    struct GaitScene *scene; /* NULL for a plain world */
} Fixture;

/* Runs the tests on a plain world and then, unless this is gait-motor, on a scene's. Each starts
 * with `FIXTURE;`. `hero` may be NULL, for one with no scripts. */
int run_on_every_world(const struct CMUnitTest *tests, size_t count, const GaitWorldDef *def,
                       const GaitCharacterDef *hero, void (*write_files)(void));

int fixture_open(void **state);
int fixture_close(void **state);

#define WORLD_TEST(name) cmocka_unit_test_setup_teardown(name, fixture_open, fixture_close)

#define FIXTURE                                                                                    \
    Fixture *f = *state;                                                                           \
    GaitWorld *world = f->world;                                                                   \
    const GaitCharacterId hero = f->hero;                                                          \
    (void)hero

#define OK(call)                                                                                   \
    do {                                                                                           \
        GaitStatus status_ = (call);                                                               \
        if (status_) fail_msg("%s gave %d: %s", #call, status_, gait_world_error(world));          \
    } while (0)

/* It also has to leave a message with those words. */
#define FAILS(call, status, words)                                                                 \
    do {                                                                                           \
        GaitStatus status_ = (call);                                                               \
        if (status_ != (status) || !strstr(gait_world_error(world), words))                        \
            fail_msg("%s gave %d: %s", #call, status_, gait_world_error(world));                   \
    } while (0)

#define VEC(x, y, z) ((GaitVec3){x, y, z})
#define UPRIGHT ((GaitQuat){0, 0, 0, 1})
#define LIST(...)                                                                                  \
    gait_list((GaitValue[]){__VA_ARGS__}, sizeof((GaitValue[]){__VA_ARGS__}) / sizeof(GaitValue))
#define MAP(...)                                                                                   \
    gait_map((GaitEntry[]){__VA_ARGS__}, sizeof((GaitEntry[]){__VA_ARGS__}) / sizeof(GaitEntry))
/* { name, key = value } */
#define NAMED(name, key, value)                                                                    \
    gait_table((GaitTable){(GaitValue[]){gait_string(name)}, 1,                                    \
                           (GaitEntry[]){gait_entry(key, value)}, 1})

#define assert_vec_near(actual, X, Y, Z, tolerance)                                                \
    do {                                                                                           \
        GaitVec3 vec_ = (actual);                                                                  \
        assert_near(vec_.x, X, tolerance);                                                         \
        assert_near(vec_.y, Y, tolerance);                                                         \
        assert_near(vec_.z, Z, tolerance);                                                         \
    } while (0)

void assert_text(GaitValue value, const char *expected);

void step(GaitWorld *world, int ticks);
uint64_t hash_of(GaitWorld *world);
GaitCharacterState state_of(GaitWorld *world, GaitCharacterId character);
GaitValue property_of(GaitWorld *world, GaitCharacterId character, const char *name);
GaitValue param_of(GaitWorld *world, GaitCharacterId character, const char *script,
                   const char *name);
/* From gait_script_params. */
GaitParam declaration_of(GaitWorld *world, GaitCharacterId character, const char *script,
                         const char *name);
/* Of the last tick; NULL if there was none. */
const GaitEvent *event_named(GaitWorld *world, const char *name);

GaitBodyDef box_at(GaitVec3 position, GaitVec3 size);
GaitBodyId add_body(GaitWorld *world, GaitBodyDef def);
GaitCharacterId add_character(GaitWorld *world, const char *file, GaitVec3 position);

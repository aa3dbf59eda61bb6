#include "fixture.h"

#include "gait/scene.h"

#include <stdlib.h>

/* cmocka gives a test's setup nothing of its group's but this. */
typedef struct Recipe {
    GaitWorldDef world;
    GaitCharacterDef hero;
    bool has_scene;
} Recipe;

int fixture_open(void **state) {
    const Recipe *recipe = *state;
    Fixture *f = *state = calloc(1, sizeof *f);
    f->def = recipe->world;
#ifndef MOTOR_ONLY
    if (recipe->has_scene && gait_scene_open("empty.lua", &f->def, &f->scene))
        fail_msg("%s", gait_scene_error(f->scene));
    f->world = gait_scene_world(f->scene);
#endif
    if (!f->world) assert_int_equal(gait_world_create(&f->def, &f->world), GAIT_OK);
    GaitWorld *world = f->world;
    f->floor = add_body(world, box_at(VEC(0, -0.5, 0), VEC(100, 1, 100)));
    OK(gait_world_add_character(world, &recipe->hero, &f->hero));
    step(world, 2);
    return 0;
}

int fixture_close(void **state) {
    Fixture *f = *state;
    /* For a scene too, whose world may go first. */
    gait_world_destroy(f->world);
#ifndef MOTOR_ONLY
    assert_null(gait_scene_world(f->scene));
    gait_scene_close(f->scene);
#endif
    free(f);
    return 0;
}

static int run_with(const char *name, Recipe recipe, const struct CMUnitTest *tests, size_t count) {
    struct CMUnitTest given[count];
    for (size_t i = 0; i < count; i++) {
        given[i] = tests[i];
        given[i].initial_state = &recipe;
    }
    return _cmocka_run_group_tests(name, given, count, NULL, NULL);
}

int run_on_every_world(const struct CMUnitTest *tests, size_t count, const GaitWorldDef *def,
                       const GaitCharacterDef *hero, void (*write_files)(void)) {
    Recipe recipe = {def ? *def : gait_world_def_default(),
                     hero ? *hero : gait_character_def_default(), false};
    if (enter_scratch_folder(NULL)) return 1;
    if (write_files) write_files();
    int failures = run_with("a plain world", recipe, tests, count);
#ifndef MOTOR_ONLY
    write_text("empty.lua", "return require('gait').scene { params = { waves = { 3, max = 9 } }, "
                            "state = { score = 0 }, setup = function() end }");
    recipe.has_scene = true;
    failures += run_with("a scene's world", recipe, tests, count);
#endif
    return leave_scratch_folder(NULL) || failures;
}

void assert_text(GaitValue value, const char *expected) {
    assert_int_equal(value.type, GAIT_TYPE_STRING);
    assert_string_equal(value.string.text, expected);
}

void step(GaitWorld *world, int ticks) {
    for (int i = 0; i < ticks; i++) OK(gait_world_step(world));
}

uint64_t hash_of(GaitWorld *world) {
    uint64_t hash;
    OK(gait_world_hash(world, &hash));
    return hash;
}

GaitCharacterState state_of(GaitWorld *world, GaitCharacterId character) {
    GaitCharacterState state;
    OK(gait_character_state(world, character, &state));
    return state;
}

GaitValue property_of(GaitWorld *world, GaitCharacterId character, const char *name) {
    GaitValue value;
    OK(gait_character_get(world, character, name, &value));
    return value;
}

GaitValue param_of(GaitWorld *world, GaitCharacterId character, const char *script,
                   const char *name) {
    GaitValue value;
    OK(gait_script_get(world, character, script, name, &value));
    return value;
}

GaitParam declaration_of(GaitWorld *world, GaitCharacterId character, const char *script,
                         const char *name) {
    GaitParam params[64];
    size_t count;
    OK(gait_script_params(world, character, script, params, 64, &count));
    assert_in_range(count, 1, 64);
    for (size_t i = 0; i < count; i++)
        if (strcmp(params[i].field.name, name) == 0) return params[i];
    fail_msg("%s does not list %s", script, name);
    return params[0];
}

const GaitEvent *event_named(GaitWorld *world, const char *name) {
    size_t count;
    const GaitEvent *events = gait_world_events(world, &count);
    for (size_t i = 0; i < count; i++)
        if (strcmp(events[i].name, name) == 0) return &events[i];
    return NULL;
}

GaitBodyDef box_at(GaitVec3 position, GaitVec3 size) {
    GaitBodyDef def = gait_body_def_default();
    def.position = position;
    def.size = size;
    return def;
}

GaitBodyId add_body(GaitWorld *world, GaitBodyDef def) {
    GaitBodyId body;
    OK(gait_world_add_body(world, &def, &body));
    return body;
}

GaitCharacterId add_character(GaitWorld *world, const char *file, GaitVec3 position) {
    GaitCharacterDef def = gait_character_def_default();
    GaitCharacterId character;
    def.file = file;
    def.position = position;
    OK(gait_world_add_character(world, &def, &character));
    return character;
}

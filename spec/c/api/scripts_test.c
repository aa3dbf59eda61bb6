/* A humanoid with scripts of the project's own, and a mod. */
#include "fixture.h"
#include "gait/scene.h"

#include <stdio.h>
#include <sys/stat.h>

static void write_cling(const char *help) {
    write_text("scripts/abilities/cling.lua",
               "return require('gait').ability { start = 'manual', concurrent = true, index = 40,\n"
               "  params = { grip = { 'firm', choices = { 'firm', 'loose' }, help = '%s' } },\n"
               "  state = { heard = false }, shared = { rope = 2 },\n"
               "  can_stop = function() return false, 'it holds on' end,\n"
               "  update = function(self) assert(self.grip == 'firm', 'it has slipped') end,\n"
               "  events = { hit = function(self, character, blow)\n"
               "    self.heard = blow\n"
               "    character:emit('ouch', { blow.force, where = character.position }, print)\n"
               "  end } }",
               help);
}

static void write_files(void) {
    const char *folders[] = {"scripts", "scripts/abilities", "scripts/lib", "moon"};
    for (int i = 0; i < 4; i++) mkdir(folders[i], 0700);
    write_cling("How it holds.");
    write_text("scripts/lib/rules.lua",
               "local rules = {}\n"
               "function rules.spawn(world, skipped, options)\n"
               "  world:label { position = options.at, text = 'here' }\n"
               "  return { who = world:character { position = options.at }, none = not skipped }\n"
               "end\n"
               "function rules.wet(body) body.surface.wet = true end\n"
               "function rules.fail() error 'no luck' end\n"
               "function rules.spin() while true do end end\n"
               "function rules.leak() return print end\n"
               "return rules");
    write_text("moon/mod.json", "{ 'name': 'moon', 'version': '1.2.0' }");
    write_text("moon/mod.lua",
               "return require('gait').mod { set = { ['abilities/jump'] = { air_jumps = 1 } } }");
}

static GaitAbilityState ability_of(GaitWorld *world, GaitCharacterId character, const char *name) {
    GaitAbilityState ability;
    OK(gait_character_ability(world, character, name, &ability));
    return ability;
}

static void a_host_reads_and_sets_a_phase(void **state) {
    FIXTURE;
    write_text("scripts/abilities/swing.lua",
               "return require('gait').ability { start = 'manual',\n"
               "  phases = { { 'wind', duration = 1 }, { 'strike' } } }");
    GaitCharacterDef def = gait_character_def_default();
    GaitCharacterId made;
    GaitPhaseState phase;
    def.position.x = 5, def.description = MAP(gait_entry("abilities", LIST(gait_string("swing"))));
    OK(gait_world_add_character(world, &def, &made));
    OK(gait_character_phase(world, made, "swing", &phase));
    assert_null(phase.name);
    FAILS(gait_character_set_phase(world, made, "swing", "strike"), GAIT_REFUSED, "not active");
    OK(gait_character_start(world, made, "swing"));
    for (int tick = 0; tick < 30; tick++) OK(gait_world_step(world));
    OK(gait_character_phase(world, made, "swing", &phase));
    assert_string_equal(phase.name, "wind");
    assert_near(phase.seconds, 0.5, 1e-9);
    FAILS(gait_character_set_phase(world, made, "swing", "strik"), GAIT_UNKNOWN_NAME, "'strike'");
    OK(gait_character_set_phase(world, made, "swing", "strike"));
    OK(gait_character_phase(world, made, "swing", &phase));
    assert_string_equal(phase.name, "strike");
}

static void a_shared_field_has_the_type_that_it_is_declared_with(void **state) {
    FIXTURE;
    GaitCharacterDef def = gait_character_def_default();
    GaitCharacterId made;
    GaitValue health =
        MAP(gait_entry("default", gait_number(80)), gait_entry("max", gait_number(100)));
    def.position.x = 5,
    def.description = MAP(gait_entry("shared", MAP(gait_entry("health", health))));
    OK(gait_world_add_character(world, &def, &made));
    OK(gait_script_set(world, made, "shared", "health", gait_number(30)));
    FAILS(gait_script_set(world, made, "shared", "health", gait_number(101)), GAIT_SCRIPT,
          "'health' in shared must be");
    GaitParam param;
    size_t count;
    OK(gait_script_params(world, made, "shared", &param, 1, &count));
    assert_int_equal(count, 1);
    assert_string_equal(param.field.type, "number");
    assert_true(param.field.max == 100 && gait_value_number(param.value) == 30);
}

static void time_is_scaled_and_stopped_by_properties(void **state) {
    FIXTURE;
    double before = property_of(world, hero, "time").number;
    OK(gait_world_set(world, "time_scale", gait_number(0.5)));
    OK(gait_character_set(world, hero, "time_scale", gait_number(0.5)));
    OK(gait_character_set(world, hero, "hit_stop", gait_number(0.1)));
    for (int tick = 0; tick < 66; tick++) OK(gait_world_step(world));
    assert_near(property_of(world, hero, "time").number - before, 0.25, 1e-9);
    FAILS(gait_world_set(world, "time_scale", gait_number(-1)), GAIT_BAD_VALUE, "time_scale");
}

static void a_description_is_read_as_lua_reads_it(void **state) {
    FIXTURE;
    GaitCharacterDef def = gait_character_def_default();
    GaitCharacterId made;
    def.file = "Humanoid", def.name = "twin", def.height = 1.5, def.position.x = 5;
    def.description = MAP(gait_entry("speed", gait_number(2)), gait_entry("yaw", gait_number(90)));
    OK(gait_world_add_character(world, &def, &made));
    assert_int_equal(gait_world_find_character(world, "twin"), made);
    assert_true(state_of(world, made).yaw == 90 && state_of(world, made).position.x == 5);
    assert_true(param_of(world, made, "motor", "speed").number == 2);
    assert_near(property_of(world, made, "height").number, 1.5, 1e-6);

    uint64_t before = hash_of(world);
    def.description = MAP(gait_entry("abilites", LIST(gait_string("jump"))));
    FAILS(gait_world_add_character(world, &def, NULL), GAIT_SCRIPT,
          "unknown key 'abilites' in character; did you mean 'abilities'?");
    def.description = gait_string("horse");
    FAILS(gait_world_add_character(world, &def, NULL), GAIT_BAD_VALUE,
          "'description' must be a table");
    def.description = gait_nil(), def.file = "humanod";
    FAILS(gait_world_add_character(world, &def, NULL), GAIT_SCRIPT, "'humanoid'");
    FAILS(gait_character_set_movement(world, hero, NAMED("combat", "nope", gait_number(1))),
          GAIT_SCRIPT, "unknown parameter 'nope'");
    assert_true(hash_of(world) == before);
}

static void a_check_gives_findings_and_leaves_the_world_alone(void **state) {
    FIXTURE;
    mkdir("scripts/characters", 0700);
    write_text("scripts/characters/hasty.lua", "return require('gait').character {\n"
                                               "  abilities = { 'quick_stop', 'jump' } }");
    write_text("scripts/characters/plain.lua", "return require('gait').character { 'humanoid' }");
    uint64_t before = hash_of(world);
    GaitValue found;
    OK(gait_world_check(world, "scripts/characters/hasty.lua", &found));
    assert_int_equal(found.table.length, 1);
    GaitValue finding = found.table.items[0];
    assert_text(gait_value_field(finding, "file"), "scripts/characters/hasty.lua");
    assert_text(gait_value_field(finding, "level"), "warning");
    assert_int_equal(gait_value_field(finding, "line").integer, 2);
    assert_non_null(strstr(gait_value_field(finding, "message").string.text, "is above jump"));
    OK(gait_world_check(world, "scripts/characters/plain.lua", &found));
    assert_int_equal(found.table.length, 0);
    FAILS(gait_world_check(world, NULL, &found), GAIT_BAD_VALUE, "'path' is NULL");
    assert_true(hash_of(world) == before);
}

static void the_root_motion_of_a_host_lasts_one_tick(void **state) {
    FIXTURE;
    GaitCharacterId puppet = add_character(world, NULL, VEC(5, 0, 0));
    OK(gait_character_set_param(world, puppet, "use_root_motion_position", 1));
    OK(gait_character_set_param(world, puppet, "use_root_motion_rotation", 1));
    step(world, 5);
    OK(gait_character_set_root_motion(world, puppet, VEC(0.02, 0, 0.05), 0));
    OK(gait_character_step(world, hero, 1, NULL, 0));
    step(world, 3);
    assert_vec_near(state_of(world, puppet).position, 5.02, 0, -0.05, 0.006);
    OK(gait_character_set_root_motion(world, puppet, VEC(0, 0, 0), 30));
    step(world, 3);
    assert_near(state_of(world, puppet).yaw, 30, 1e-3);
    FAILS(gait_character_set_root_motion(world, puppet, VEC(0, 0, 0), 200), GAIT_BAD_VALUE, "turn");
}

static void the_capsules_are_listed_as_they_are_now(void **state) {
    FIXTURE;
    GaitCapsule capsules[4];
    size_t count;
    OK(gait_character_set(world, hero, "height", gait_number(1)));
    OK(gait_character_capsules(world, hero, capsules, 4, &count));
    assert_int_equal(count, 1);
    assert_near(capsules[0].to.y + capsules[0].radius, 1, 1e-6);
    GaitCharacterId horse = add_character(world, "horse", VEC(5, 0, 0));
    OK(gait_character_capsules(world, horse, capsules, 1, &count));
    assert_int_equal(count, 4);
    assert_vec_near(capsules[0].from, 0, 1.2, 0.6, 1e-6);
    FAILS(gait_character_capsules(world, 999, capsules, 4, &count), GAIT_STALE, "no such");
}

static void the_scripts_of_a_folder_are_named_in_order(void **state) {
    FIXTURE;
    GaitValue names;
    OK(gait_world_script_names(world, "abilities", &names));
    assert_text(names.table.items[0], "aim");
    size_t own = 0;
    for (size_t i = 0; i < names.table.length; i++)
        own += strcmp(names.table.items[i].string.text, "cling") == 0;
    assert_int_equal(own, 1);
    OK(gait_world_script_names(world, "recipes", &names));
    assert_int_equal(names.table.length, 0);
}

static void the_parts_of_a_description_change_in_play(void **state) {
    FIXTURE;
    GaitAbilityState abilities[4];
    GaitSteering steering;
    GaitValue item;
    size_t count;
    OK(gait_character_set_abilities(
        world, hero, LIST(NAMED("jump", "height", gait_number(3)), gait_string("fall"))));
    OK(gait_character_abilities(world, hero, abilities, 4, &count));
    assert_int_equal(count, 2);
    assert_string_equal(abilities[1].name, "fall");
    assert_string_equal(declaration_of(world, hero, "abilities/jump", "height").layer, "character");

    OK(gait_character_set_action(world, hero, "horizontal", 1));
    step(world, 1);
    OK(gait_character_steering(world, hero, &steering));
    assert_true(steering.turn > 45 && steering.turn < 90);
    OK(gait_character_set_movement(world, hero, gait_string("four_legged")));
    assert_text(param_of(world, hero, "movement", "name"), "four_legged");
    OK(gait_character_steering(world, hero, &steering));
    assert_true(isfinite(steering.max_turn_rate));
    OK(gait_character_set_movement(world, hero, gait_nil()));
    FAILS(gait_script_get(world, hero, "movement", "name", &item), GAIT_UNKNOWN_NAME,
          "no movement");

    OK(gait_character_set_items(world, hero,
                                LIST(MAP(gait_entry("name", gait_string("bow"))),
                                     MAP(gait_entry("name", gait_string("axe"))))));
    OK(gait_character_equip(world, hero, "axe"));
    OK(gait_character_item(world, hero, 1, &item));
    assert_text(gait_value_field(item, "name"), "axe");
    FAILS(gait_character_equip(world, hero, "bwo"), GAIT_UNKNOWN_NAME, "'bow'");
    step(world, 1);
    assert_text(event_named(world, "equipped")->arguments[0], "axe");
}

static void a_state_is_turned_on_and_gives_its_values(void **state) {
    FIXTURE;
    GaitNamedState states[2];
    size_t count;
    bool on;
    OK(gait_character_set_state(world, hero, "mud", true));
    OK(gait_character_in_state(world, hero, "mud", &on));
    OK(gait_character_states(world, hero, states, 2, &count));
    assert_true(on && count == 1 && states[0].on);
    assert_string_equal(states[0].name, "mud");
    GaitParam speed = declaration_of(world, hero, "motor", "speed");
    assert_true(speed.value.number == 1);
    assert_string_equal(speed.layer, "state");
    assert_string_equal(speed.source, "mud");
    FAILS(gait_character_set_state(world, hero, "mdu", true), GAIT_UNKNOWN_NAME, "'mud'");
}

static void abilities_start_stop_and_explain_themselves(void **state) {
    FIXTURE;
    const char *why;
    OK(gait_character_why(world, hero, "jump", &why));
    assert_string_equal(why, "jump is waiting for a press of 'jump'");
    FAILS(gait_character_start(world, hero, "fall"), GAIT_REFUSED, "not ");
    FAILS(gait_character_start(world, hero, "jmup"), GAIT_UNKNOWN_NAME, "'jump'");
    OK(gait_character_start(world, hero, "jump"));
    OK(gait_character_start(world, hero, "cling"));
    step(world, 12);
    GaitAbilityState jump = ability_of(world, hero, "jump");
    assert_true(jump.active && jump.active_ticks == 12 && state_of(world, hero).position.y > 0.5);
    assert_near(jump.active_time, 0.2, 1e-9);
    assert_string_equal(jump.started_by, "manual");
    OK(gait_character_stop(world, hero, "jump"));
    assert_null(ability_of(world, hero, "jump").started_by);
    FAILS(gait_character_stop(world, hero, "cling"), GAIT_REFUSED, "it holds on");
    OK(gait_character_force_stop(world, hero, "cling"));
    assert_false(ability_of(world, hero, "cling").active);
}

static void an_override_holds_until_its_ability_stops(void **state) {
    FIXTURE;
    GaitValue data, sideways = gait_vec(VEC(2, 0, 0));
    FAILS(gait_character_override_gravity(world, hero, "cling", sideways), GAIT_BAD_VALUE,
          "only an active");
    OK(gait_character_start(world, hero, "cling"));
    OK(gait_character_override(world, hero, "cling", "speed", gait_number(9)));
    OK(gait_character_override_gravity(world, hero, "cling", sideways));
    OK(gait_character_set_ability_data(world, hero, "cling", 7, 0.5));
    assert_string_equal(declaration_of(world, hero, "motor", "speed").source, "cling");
    assert_true(property_of(world, hero, "gravity_direction").vec.x == 1);
    OK(gait_animator_get(world, hero, "ability_int_data", &data));
    assert_int_equal(data.integer, 7);
    OK(gait_character_force_stop(world, hero, "cling"));
    assert_true(gait_value_number(param_of(world, hero, "motor", "speed")) == 4);
    assert_true(property_of(world, hero, "gravity_direction").vec.y == -1);
}

static void parameters_are_listed_with_their_declarations_and_layers(void **state) {
    FIXTURE;
    GaitParam param = declaration_of(world, hero, "abilities/cling", "grip");
    assert_string_equal(param.field.type, "choice");
    assert_string_equal(param.field.choices[1], "loose");
    assert_string_equal(param.field.help, "How it holds.");
    assert_text(param.default_value, "firm");
    param = declaration_of(world, hero, "abilities/jump", "air_jumps");
    assert_true(param.kind == GAIT_PARAM_OWN && param.field.min == 0 && isinf(param.field.max));
    assert_true(param.value.integer == 1 && param.default_value.integer == 0);
    assert_string_equal(param.layer, "mod");
    assert_string_equal(param.source, "moon");
    assert_int_equal(declaration_of(world, hero, "abilities/jump", "buffer").kind,
                     GAIT_PARAM_SETTING);
    FAILS(gait_script_set(world, hero, "abilities/cling", "grip", gait_string("lose")),
          GAIT_BAD_VALUE, "did you mean 'loose'");

    GaitAbilityState abilities[64];
    GaitParam params[64];
    size_t count, listed;
    char script[64];
    OK(gait_character_abilities(world, hero, abilities, 64, &count));
    uint64_t before = hash_of(world);
    for (size_t i = 0; i < count; i++) {
        snprintf(script, sizeof script, "abilities/%s", abilities[i].name);
        OK(gait_script_params(world, hero, script, params, 64, &listed));
        assert_in_range(listed, 20, 64);
    }
    assert_true(hash_of(world) == before);
    params[2].field.name = NULL;
    OK(gait_script_params(world, hero, "movement", params, 2, &listed));
    assert_true(listed >= 2 && !params[2].field.name);
}

static void declared_state_is_read_set_and_saved(void **state) {
    FIXTURE;
    GaitSnapshot saved;
    OK(gait_script_set(world, hero, "abilities/cling", "heard", LIST(gait_character(hero))));
    OK(gait_script_set(world, hero, "shared", "rope", gait_integer(5)));
    OK(gait_character_snapshot(world, hero, &saved));
    OK(gait_script_set(world, hero, "shared", "rope", gait_integer(6)));
    OK(gait_character_restore(world, hero, saved.bytes, saved.size));
    gait_snapshot_free(&saved);
    GaitParam rope = declaration_of(world, hero, "shared", "rope");
    assert_true(rope.kind == GAIT_PARAM_STATE && rope.value.integer == 5 &&
                rope.default_value.integer == 2);
    assert_int_equal(param_of(world, hero, "abilities/cling", "heard").table.items[0].handle.id,
                     hero);
    FAILS(gait_script_set(world, hero, "shared", "rpoe", gait_nil()), GAIT_UNKNOWN_NAME, "'rope'");
    FAILS(gait_script_tune(world, hero, "shared", "rope", gait_nil()), GAIT_BAD_VALUE,
          "cannot be tuned");
}

static void a_scene_has_parameters_and_state_too(void **state) {
    FIXTURE;
    if (!f->scene) {
        FAILS(gait_script_set(world, 0, "scene", "waves", gait_integer(5)), GAIT_UNKNOWN_NAME,
              "no scene");
        return;
    }
    OK(gait_script_tune(world, 0, "scene", "waves", gait_integer(4)));
    assert_string_equal(declaration_of(world, 0, "scene", "waves").layer, "tuning");
    OK(gait_script_set(world, 0, "scene", "waves", gait_integer(5)));
    OK(gait_script_set(world, 0, "scene", "score", gait_integer(10)));
    assert_int_equal(param_of(world, 0, "scene", "waves").integer, 5);
    assert_int_equal(declaration_of(world, 0, "scene", "score").value.integer, 10);
    FAILS(gait_script_set(world, 0, "scene", "waves", gait_integer(10)), GAIT_BAD_VALUE,
          "at most 9");
}

static void the_tuning_reaches_everyone_of_a_file_and_is_saved(void **state) {
    FIXTURE;
    GaitCharacterId twin = add_character(world, "humanoid", VEC(5, 0, 0));
    GaitValue tuning;
    GaitWorld *other;
    OK(gait_script_tune(world, hero, "abilities/jump", "height", gait_number(2.5)));
    assert_true(param_of(world, twin, "abilities/jump", "height").number == 2.5);
    FAILS(gait_script_tune(world, hero, "abilities/jump", "height", gait_number(-1)),
          GAIT_BAD_VALUE, "from 0 to");
    OK(gait_world_save_tuning(world));
    OK(gait_world_tuning(world, &tuning));
    for (int from_file = 0; from_file <= 1; from_file++) {
        OK(gait_world_create(from_file ? &f->def : NULL, &other));
        if (!from_file) assert_int_equal(gait_world_set_tuning(other, tuning), GAIT_OK);
        GaitCharacterId there = add_character(other, "humanoid", VEC(0, 0, 0));
        assert_true(param_of(other, there, "abilities/jump", "height").number == 2.5);
        assert_string_equal(declaration_of(other, there, "abilities/jump", "height").layer,
                            "tuning");
        assert_int_equal(gait_world_save_tuning(other), from_file ? GAIT_OK : GAIT_BAD_DATA);
        gait_world_destroy(other);
    }
    remove("tuned.lua");
}

static void a_tuning_of_the_wrong_form_is_refused(void **state) {
    FIXTURE;
    OK(gait_script_tune(world, hero, "motor", "speed", gait_number(2)));
    const GaitValue one = gait_integer(1),
                    wrong[] = {one, LIST(one), MAP(gait_entry("", one)),
                               MAP(gait_entry("", MAP(gait_entry("motor", one))))};
    for (int i = 0; i < 4; i++)
        FAILS(gait_world_set_tuning(world, wrong[i]), GAIT_BAD_VALUE, "'tuning' must be");
    assert_true(param_of(world, hero, "motor", "speed").number == 2);
}

static void a_player_is_fed_and_rebound(void **state) {
    FIXTURE;
    GaitValue bindings;
    GaitActionState jump;
    FAILS(gait_character_bind(world, hero, "jump", gait_nil()), GAIT_BAD_VALUE, "no input_map");
    OK(gait_character_set_input_map(world, hero, gait_string("default")));
    assert_int_equal(gait_world_find_character(world, NULL), hero);
    OK(gait_character_bind(world, hero, "jump", gait_string("key:j")));
    FAILS(gait_character_bind(world, hero, "jump", gait_string("key:spaec")), GAIT_UNKNOWN_NAME,
          "key:space");
    OK(gait_character_bindings(world, hero, NULL, &bindings));
    assert_text(gait_value_field(bindings, "jump").table.items[0].table.items[0], "key:j");
    OK(gait_world_feed(world, "key:j", 1, 1));
    step(world, 1);
    assert_string_equal(ability_of(world, hero, "jump").started_by, "press");
    OK(gait_world_release_controls(world));
    OK(gait_character_action(world, hero, "jump", &jump));
    assert_true(jump.value == 0);
}

static void an_event_passes_tables_to_a_script_and_back(void **state) {
    FIXTURE;
    GaitValue blow = MAP(gait_entry("force", gait_number(30)));
    OK(gait_character_emit(world, hero, "hit", &blow, 1));
    assert_true(
        gait_value_field(param_of(world, hero, "abilities/cling", "heard"), "force").number == 30);
    step(world, 1);
    const GaitEvent *ouch = event_named(world, "ouch");
    assert_non_null(ouch);
    assert_true(ouch->argument_count == 2 && ouch->tick == 2);
    assert_true(ouch->arguments[0].table.items[0].number == 30);
    assert_int_equal(gait_value_field(ouch->arguments[0], "where").type, GAIT_TYPE_VEC);
    assert_true(ouch->arguments[1].type == GAIT_TYPE_BOOLEAN && !ouch->arguments[1].boolean);
}

static void a_module_is_called_under_the_guard(void **state) {
    FIXTURE;
    GaitValue result,
        floor = gait_body(f->floor),
        given[] = {gait_world(), gait_nil(), MAP(gait_entry("at", gait_vec(VEC(7, 0, 0))))};
    OK(gait_world_call(world, "lib.rules", "spawn", given, 3, &result));
    assert_true(gait_value_field(result, "none").boolean);
    assert_true(state_of(world, gait_value_field(result, "who").handle.id).position.x == 7);
    OK(gait_world_labels(world, &result));
    assert_text(gait_value_field(result.table.items[0], "text"), "here");
    OK(gait_body_set(world, f->floor, "surface", MAP(gait_entry("wet", gait_boolean(false)))));
    OK(gait_world_call(world, "lib.rules", "wet", &floor, 1, NULL));
    OK(gait_body_get(world, f->floor, "surface", &result));
    assert_true(gait_value_field(result, "wet").boolean);

    FAILS(gait_world_call(world, "lib.rules", "fail", NULL, 0, NULL), GAIT_SCRIPT,
          "rules.lua:7: no luck");
    FAILS(gait_world_call(world, "lib.rules", "spin", NULL, 0, NULL), GAIT_SCRIPT, "rules.lua:8:");
    FAILS(gait_world_call(world, "lib.rules", "leak", NULL, 0, &result), GAIT_SCRIPT, "plain data");
    OK(gait_world_call(world, "lib.rules", "leak", NULL, 0, NULL));
    FAILS(gait_world_call(world, "lib.rules", "spwan", NULL, 0, NULL), GAIT_SCRIPT, "'spawn'");
    FAILS(gait_world_call(world, "lib.rulse", "spawn", NULL, 0, NULL), GAIT_SCRIPT, "'rules'");
    step(world, 1);
}

static void a_script_that_fails_is_suspended_until_it_is_reloaded(void **state) {
    FIXTURE;
    int64_t reloads;
    OK(gait_character_start(world, hero, "cling"));
    OK(gait_script_set(world, hero, "abilities/cling", "grip", gait_string("loose")));
    FAILS(gait_world_step(world), GAIT_SCRIPT, "cling.lua:5: it has slipped");
    assert_true(ability_of(world, hero, "cling").suspended);
    step(world, 1);
    write_cling("Mended.");
    OK(gait_world_reload(world));
    OK(gait_world_reload_count(world, &reloads));
    assert_true(reloads == 1 && !ability_of(world, hero, "cling").suspended);
    assert_string_equal(declaration_of(world, hero, "abilities/cling", "grip").field.help,
                        "Mended.");
    write_cling("How it holds.");
}

static void mods_are_listed_and_a_missing_one_leaves_no_world(void **state) {
    FIXTURE;
    GaitValue mods;
    GaitWorld *other;
    char error[200];
    OK(gait_world_mods(world, &mods));
    assert_text(gait_value_field(gait_value_field(mods, "mods").table.items[0], "version"),
                "1.2.0");
    f->def.mods = (const char *[]){"mars", NULL};
    f->def.error = error, f->def.error_size = sizeof error;
    assert_int_equal(gait_world_create(&f->def, &other), GAIT_SCRIPT);
    assert_null(other);
    assert_string_equal(error, "mars: there is no such mod folder");
}

static void a_scene_is_opened_in_the_project_that_is_given(void **state) {
    FIXTURE;
    GaitWorldDef def = gait_world_def_default();
    GaitScene *scene;
    def.project = "nowhere";
    assert_int_equal(gait_world_create(&def, &world), GAIT_BAD_VALUE);
    assert_int_equal(gait_scene_open("playground", &def, &scene), GAIT_SCRIPT);
    assert_string_equal(gait_scene_error(scene), "the project folder 'nowhere' is not there");
    gait_scene_close(scene);
}

static void players_join_a_scene_and_leave_it(void **state) {
    (void)state;
    GaitScene *scene;
    GaitCharacterId second, players[3];
    int number;
    assert_int_equal(gait_scene_open("adventure", NULL, &scene), GAIT_OK);
    GaitWorld *world = gait_scene_world(scene);
    OK(gait_world_add_player(world, &second, &number));
    assert_int_equal(number, 2);
    assert_int_equal(gait_world_players(world, players, 3), 2);
    OK(gait_world_remove_player(world, 1));
    assert_int_equal(gait_world_players(world, players, 3), 1);
    assert_int_equal(players[0], second);
    FAILS(gait_world_remove_player(world, 1), GAIT_BAD_VALUE, "there is no player 1");
    gait_scene_close(scene);
}

static void a_humanoid_goes_on_alike_in_another_world(void **state) {
    FIXTURE;
    GaitWorld *other;
    GaitSnapshot saved;
    OK(gait_world_create(&f->def, &other));
    add_body(other, box_at(VEC(0, -0.5, 0), VEC(100, 1, 100)));
    GaitCharacterId horse = add_character(other, "horse", VEC(30, 0, 30)),
                    twin = add_character(other, "humanoid", VEC(9, 0, 9));
    OK(gait_character_set_action(world, hero, "forward", 1));
    OK(gait_character_start(world, hero, "jump"));
    step(world, 9);
    OK(gait_character_snapshot(world, hero, &saved));
    assert_int_not_equal(gait_character_restore(other, horse, saved.bytes, saved.size), GAIT_OK);
    assert_non_null(strstr(gait_world_error(other), "another description"));
    assert_int_equal(gait_character_restore(other, twin, saved.bytes, saved.size), GAIT_OK);
    gait_snapshot_free(&saved);
    assert_true(ability_of(other, twin, "jump").active);
    step(world, 90);
    step(other, 90);
    GaitVec3 expected = state_of(world, hero).position;
    assert_vec_near(state_of(other, twin).position, expected.x, expected.y, expected.z, 0);
    gait_world_destroy(other);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WORLD_TEST(a_description_is_read_as_lua_reads_it),
        WORLD_TEST(the_parts_of_a_description_change_in_play),
        WORLD_TEST(a_state_is_turned_on_and_gives_its_values),
        WORLD_TEST(abilities_start_stop_and_explain_themselves),
        WORLD_TEST(an_override_holds_until_its_ability_stops),
        WORLD_TEST(parameters_are_listed_with_their_declarations_and_layers),
        WORLD_TEST(declared_state_is_read_set_and_saved),
        WORLD_TEST(a_scene_has_parameters_and_state_too),
        WORLD_TEST(the_tuning_reaches_everyone_of_a_file_and_is_saved),
        WORLD_TEST(a_tuning_of_the_wrong_form_is_refused),
        WORLD_TEST(a_check_gives_findings_and_leaves_the_world_alone),
        WORLD_TEST(the_root_motion_of_a_host_lasts_one_tick),
        WORLD_TEST(the_capsules_are_listed_as_they_are_now),
        WORLD_TEST(the_scripts_of_a_folder_are_named_in_order),
        WORLD_TEST(a_host_reads_and_sets_a_phase),
        WORLD_TEST(a_shared_field_has_the_type_that_it_is_declared_with),
        WORLD_TEST(time_is_scaled_and_stopped_by_properties),
        WORLD_TEST(a_player_is_fed_and_rebound),
        WORLD_TEST(an_event_passes_tables_to_a_script_and_back),
        WORLD_TEST(a_module_is_called_under_the_guard),
        WORLD_TEST(a_script_that_fails_is_suspended_until_it_is_reloaded),
        WORLD_TEST(mods_are_listed_and_a_missing_one_leaves_no_world),
        WORLD_TEST(a_scene_is_opened_in_the_project_that_is_given),
        cmocka_unit_test(players_join_a_scene_and_leave_it),
        WORLD_TEST(a_humanoid_goes_on_alike_in_another_world),
    };
    GaitWorldDef def = gait_world_def_default();
    GaitCharacterDef hero = gait_character_def_default();
    def.scripts = (const char *[]){"scripts", NULL};
    def.mods = (const char *[]){"moon", NULL};
    def.tuning = "tuned.lua";
    hero.file = "humanoid";
    hero.description =
        MAP(gait_entry("add_abilities", LIST(NAMED("cling", "before", gait_string("jump")))),
            gait_entry("states",
                       LIST(NAMED("mud", "motor", MAP(gait_entry("speed", gait_number(1)))))));
    return run_on_every_world(tests, sizeof tests / sizeof *tests, &def, &hero, write_files);
}

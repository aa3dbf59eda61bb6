/* Worlds, bodies and characters, as far as they need no scripts. */
#include "fixture.h"

static void a_world_that_cannot_be_made_says_why(void **state) {
    (void)state;
    char error[100];
    GaitWorldDef def = gait_world_def_default();
    GaitWorld *world = (GaitWorld *)error;
    def.error = error, def.error_size = sizeof error, def.tick_rate = NAN;
    assert_int_equal(gait_world_create(&def, &world), GAIT_BAD_VALUE);
    assert_null(world);
    assert_non_null(strstr(error, "'tick_rate' must be"));
    def.tick_rate = 30, def.threads = 0, def.error_size = 10;
    assert_int_equal(gait_world_create(&def, &world), GAIT_BAD_VALUE);
    assert_string_equal(error, "'threads'");
    assert_int_equal(gait_world_create(NULL, NULL), GAIT_BAD_VALUE);
    OK(gait_world_create(NULL, &world));
    gait_world_destroy(world);
    assert_non_null(strchr(gait_version(), '.'));
    assert_string_equal(gait_status_text(GAIT_BLOCKED), "there is no room");
}

static GaitStatus get(const Fixture *f, GaitType type, const char *name, GaitValue *out) {
    if (type == GAIT_TYPE_WORLD) return gait_world_get(f->world, name, out);
    return type == GAIT_TYPE_BODY ? gait_body_get(f->world, f->floor, name, out)
                                  : gait_character_get(f->world, f->hero, name, out);
}

static GaitStatus set(const Fixture *f, GaitType type, const char *name, GaitValue value) {
    if (type == GAIT_TYPE_WORLD) return gait_world_set(f->world, name, value);
    return type == GAIT_TYPE_BODY ? gait_body_set(f->world, f->floor, name, value)
                                  : gait_character_set(f->world, f->hero, name, value);
}

static void every_listed_property_is_read_and_is_set_unless_it_is_read_only(void **state) {
    FIXTURE;
    for (GaitType type = GAIT_TYPE_WORLD; type <= GAIT_TYPE_BODY; type++) {
        GaitField fields[100];
        size_t count = gait_type_properties(type, fields, 100);
        assert_in_range(count, 8, 100);
        assert_int_equal(gait_type_properties(type, NULL, 0), count);
        for (const GaitField *field = fields; field < fields + count; field++) {
            GaitValue value;
            OK(get(f, type, field->name, &value));
            if (field->read_only)
                FAILS(set(f, type, field->name, value), GAIT_BAD_VALUE, field->name);
            else
                OK(set(f, type, field->name, value));
            FAILS(set(f, type, field->name, gait_number(NAN)), GAIT_BAD_VALUE, "NaN");
        }
    }
    assert_int_equal(gait_type_properties(GAIT_TYPE_VEC, NULL, 0), 0);
}

static void properties_have_their_values_and_declarations(void **state) {
    FIXTURE;
    GaitValue value;
    GaitField fields[100], *field = fields;
    OK(gait_world_get(world, "tick", &value));
    assert_int_equal(value.integer, 2);
    assert_int_equal(property_of(world, hero, "ground_body").handle.id, f->floor);
    OK(gait_character_set(world, hero, "velocity", gait_vec(VEC(0, 5, 0))));
    OK(gait_world_set(world, "gravity", gait_integer(0)));
    step(world, 60);
    assert_near(property_of(world, hero, "position").vec.y, 5, 0.02);
    FAILS(gait_character_get(world, hero, "groundde", &value), GAIT_UNKNOWN_NAME, "'grounded'");
    FAILS(gait_character_set(world, hero, "look_pitch", gait_number(91)), GAIT_BAD_VALUE,
          "-90 to 90");
    gait_type_properties(GAIT_TYPE_CHARACTER, fields, 100);
    while (strcmp(field->name, "step_height") != 0) field++;
    assert_string_equal(field->type, "number");
    assert_string_equal(field->unit, "m");
    assert_non_null(field->help);
    assert_true(field->min == 0 && !field->read_only);
}

static void a_value_that_is_given_out_lasts_until_the_next_and_may_be_passed_back(void **state) {
    FIXTURE;
    GaitValue surface, number;
    const GaitValue unterminated = {.type = GAIT_TYPE_STRING, .string = {"mudslide", 3}};
    OK(gait_body_set(world, f->floor, "surface",
                     MAP(gait_entry("sound", unterminated), gait_entry("depth", gait_number(2)),
                         gait_entry("turn", gait_quat((GaitQuat){0, 0, 0, 5})))));
    OK(gait_body_get(world, f->floor, "surface", &surface));
    OK(gait_body_set(world, f->floor, "surface", gait_nil()));
    OK(gait_world_get(world, "time", &number));
    step(world, 1);
    assert_text(gait_value_field(surface, "sound"), "mud");
    assert_true(gait_value_number(gait_value_field(surface, "depth")) == 2);
    assert_true(gait_value_field(surface, "turn").quat.w == 1);
    OK(gait_body_set(world, f->floor, "surface", surface));

    GaitSnapshot saved;
    OK(gait_world_snapshot(world, &saved));
    OK(gait_body_set(world, f->floor, "surface", gait_nil()));
    OK(gait_world_restore(world, saved.bytes, saved.size));
    gait_snapshot_free(&saved);
    OK(gait_body_get(world, f->floor, "surface", &surface));
    assert_text(gait_value_field(surface, "sound"), "mud");
}

static void a_malformed_value_is_refused(void **state) {
    FIXTURE;
    GaitValue cycle = gait_list(NULL, 1), one = gait_integer(1);
    uint64_t before = hash_of(world);
    const GaitValue wrong[] = {cycle,
                               LIST(gait_nil()),
                               LIST(gait_number(NAN)),
                               LIST(gait_vec(VEC(INFINITY, 0, 0))),
                               LIST(gait_quat((GaitQuat){0, 0, 0, 0})),
                               LIST(gait_character(0)),
                               LIST((GaitValue){.type = (GaitType)99}),
                               LIST((GaitValue){.type = GAIT_TYPE_STRING, .string = {NULL, 3}}),
                               MAP(gait_entry(NULL, one)),
                               MAP(gait_entry("a", one), gait_entry("a", one))};
    for (size_t i = 0; i < sizeof wrong / sizeof *wrong; i++)
        FAILS(gait_body_set(world, f->floor, "surface", wrong[i]), GAIT_BAD_VALUE,
              "'value' must not have");
    cycle.table.items = &cycle;
    FAILS(gait_body_set(world, f->floor, "surface", cycle), GAIT_TOO_LARGE, "tables deep");
    assert_true(hash_of(world) == before);
}

static void wrong_arguments_are_named_and_change_nothing(void **state) {
    FIXTURE;
    const GaitVec3 nan = {0, NAN, 0}, zero = {0, 0, 0};
    GaitBodyDef body = gait_body_def_default();
    GaitCharacterDef character = gait_character_def_default();
    GaitValue value;
    size_t count;
    body.moving = true, body.position.x = 20;
    GaitBodyId lift = add_body(world, body);
    uint64_t before = hash_of(world);

    assert_int_equal(gait_world_step(NULL), GAIT_BAD_VALUE);
    assert_int_equal(gait_character_start(NULL, hero, "jump"), GAIT_BAD_VALUE);
    assert_int_equal(gait_world_characters(NULL, NULL, 0) + gait_world_bodies(NULL, NULL, 0), 0);
    assert_null(gait_world_events(NULL, &count));
    assert_non_null(strstr(gait_world_error(NULL), "NULL"));
    gait_snapshot_free(NULL);
    FAILS(gait_world_add_body(world, NULL, NULL), GAIT_BAD_VALUE, "'def' is NULL");
    FAILS(gait_world_add_character(world, NULL, NULL), GAIT_BAD_VALUE, "'def' is NULL");
    FAILS(gait_world_get(world, NULL, &value), GAIT_BAD_VALUE, "'name' is NULL");
    FAILS(gait_world_feed(world, NULL, 1, 1), GAIT_BAD_VALUE, "'control' is NULL");
    FAILS(gait_world_restore(world, NULL, 99), GAIT_BAD_VALUE, "'bytes' is NULL");
    FAILS(gait_world_snapshot(world, NULL), GAIT_BAD_VALUE, "'out' is NULL");
    FAILS(gait_character_state(world, hero, NULL), GAIT_BAD_VALUE, "'out' is NULL");
    FAILS(gait_character_start(world, hero, NULL), GAIT_BAD_VALUE, "'ability' is NULL");
    FAILS(gait_character_set_action(world, hero, NULL, 1), GAIT_BAD_VALUE, "'action' is NULL");
    FAILS(gait_character_set_param(world, hero, NULL, 1), GAIT_BAD_VALUE, "'name' is NULL");
    FAILS(gait_character_emit(world, hero, "hit", NULL, 1), GAIT_BAD_VALUE, "'arguments' is NULL");
    FAILS(gait_character_contacts(world, hero, NULL, 4, &count), GAIT_BAD_VALUE,
          "'contacts' is NULL");
    FAILS(gait_character_step(world, hero, 1, NULL, 1), GAIT_BAD_VALUE, "'with' is NULL");

    FAILS(gait_character_set_action(world, hero, "forward", NAN), GAIT_BAD_VALUE, "'forward'");
    FAILS(gait_character_set_look(world, hero, NAN, 10), GAIT_BAD_VALUE, "'yaw'");
    FAILS(gait_character_set_look(world, hero, 10, 100), GAIT_BAD_VALUE, "look_pitch");
    FAILS(gait_character_teleport(world, hero, nan), GAIT_BAD_VALUE, "'position'");
    FAILS(gait_character_move(world, hero, nan, NULL), GAIT_BAD_VALUE, "'displacement'");
    FAILS(gait_character_impulse(world, hero, nan), GAIT_BAD_VALUE, "'change'");
    FAILS(gait_character_set_local_velocity(world, hero, nan), GAIT_BAD_VALUE, "'velocity'");
    FAILS(gait_character_step(world, hero, -1, NULL, 0), GAIT_BAD_VALUE, "'ticks'");
    FAILS(gait_body_set_velocity(world, lift, VEC(1, 0, 0), nan), GAIT_BAD_VALUE,
          "angular_velocity");
    FAILS(gait_body_set_velocity(world, f->floor, zero, zero), GAIT_BAD_VALUE, "not a moving one");
    FAILS(gait_body_set_pose(world, lift, zero, (GaitQuat){0, 0, 0, 0}), GAIT_BAD_VALUE,
          "'rotation'");
    FAILS(gait_body_teleport(world, lift, nan, UPRIGHT), GAIT_BAD_VALUE, "'position'");
    body.size = nan;
    FAILS(gait_world_add_body(world, &body, NULL), GAIT_BAD_VALUE, "'size'");
    body.shape = GAIT_MESH;
    FAILS(gait_world_add_body(world, &body, NULL), GAIT_BAD_VALUE, "vertices and indices");
    character.yaw = NAN;
    FAILS(gait_world_add_character(world, &character, NULL), GAIT_BAD_VALUE, "'yaw'");

    FAILS(gait_character_get(world, 99, "yaw", &value), GAIT_STALE, "no such character");
    FAILS(gait_body_get(world, 99, "size", &value), GAIT_STALE, "no such body");
    FAILS(gait_camera_get(world, hero, "yaw", &value), GAIT_STALE, "no camera");
    FAILS(gait_character_attach(world, hero, gait_body(99), false), GAIT_STALE, "'carrier'");
    FAILS(gait_character_ignore(world, hero, gait_number(1)), GAIT_BAD_VALUE, "'other'");
    FAILS(gait_character_start(world, hero, "jump"), GAIT_UNKNOWN_NAME, "not one of");
    assert_true(hash_of(world) == before);
    assert_string_equal(gait_world_error(world), "");
}

static void bodies_and_characters_are_listed_and_found(void **state) {
    FIXTURE;
    GaitBodyDef body = box_at(VEC(9, 1, 0), VEC(2, 4, 6));
    GaitCharacterDef def = gait_character_def_default();
    GaitCharacterId guard, characters[3] = {0};
    GaitBodyId bodies[2] = {0};
    GaitVec3 min, max;
    body.name = "wall", def.name = "guard", def.position.x = 3;
    GaitBodyId wall = add_body(world, body);
    OK(gait_world_add_character(world, &def, &guard));
    assert_int_equal(gait_world_bodies(world, bodies, 1), 2);
    assert_true(bodies[0] == f->floor && bodies[1] == 0);
    assert_int_equal(gait_world_find_body(world, "wall"), wall);
    assert_int_equal(gait_world_find_character(world, "guard"), guard);
    OK(gait_body_bounds(world, wall, &min, &max));
    assert_vec_near(min, -1, -2, -3, 0);
    assert_vec_near(max, 1, 2, 3, 0);
    OK(gait_world_remove_character(world, hero));
    OK(gait_world_remove_body(world, wall));
    assert_int_equal(gait_world_characters(world, characters, 3), 1);
    assert_int_equal(characters[0], guard);
    assert_int_equal(gait_world_find_body(world, "wall"), 0);
}

static void a_mesh_gives_back_its_triangles_and_has_no_model(void **state) {
    FIXTURE;
    GaitBodyDef def = gait_body_def_default();
    const GaitModel *model = &(GaitModel){0};
    float triangles[1][9];
    size_t count;
    def.shape = GAIT_MESH, def.vertex_count = 3, def.triangle_count = 1, def.solid = false;
    def.vertices = (const float[]){0, 5, 0, 0, 5, 2, 2, 5, 0};
    def.indices = (const uint32_t[]){0, 1, 2};
    GaitBodyId mesh = add_body(world, def);
    OK(gait_body_triangles(world, mesh, triangles, 1, &count));
    assert_int_equal(count, 1);
    assert_true(triangles[0][1] == 5 && triangles[0][2] + triangles[0][5] + triangles[0][8] == 2);
    OK(gait_body_triangles(world, f->floor, NULL, 0, &count));
    assert_int_equal(count, 0);
    OK(gait_body_model(world, mesh, &model));
    assert_null(model);
    OK(gait_character_model(world, hero, &model));
    assert_null(model);
    GaitValue solid;
    OK(gait_body_get(world, mesh, "solid", &solid));
    assert_false(solid.boolean);
}

static GaitBodyId put_on_a_deck(GaitWorld *world, GaitCharacterId rider) {
    GaitBodyDef def = box_at(VEC(0, 4.5, 0), VEC(8, 1, 8));
    def.moving = true;
    GaitBodyId deck = add_body(world, def);
    OK(gait_character_teleport(world, rider, VEC(0, 5, 0)));
    step(world, 2);
    assert_int_equal(state_of(world, rider).ground_body, deck);
    return deck;
}

static void a_new_pose_carries_a_rider_and_a_teleport_does_not(void **state) {
    FIXTURE;
    GaitBodyId deck = put_on_a_deck(world, hero);
    GaitVec3 position, carried;
    OK(gait_body_set(world, deck, "surface", MAP(gait_entry("slick", gait_boolean(true)))));
    OK(gait_body_set_pose(world, deck, VEC(1, 4.5, 0), UPRIGHT));
    step(world, 1);
    assert_vec_near(state_of(world, hero).position, 1, 5, 0, 0.02);
    OK(gait_body_teleport(world, deck, VEC(2, 4.5, 0), UPRIGHT));
    step(world, 1);
    assert_vec_near(state_of(world, hero).position, 1, 5, 0, 0.02);
    OK(gait_body_pose(world, deck, &position, NULL));
    assert_vec_near(position, 2, 4.5, 0, 0);
    OK(gait_body_surface_point(world, deck, VEC(0, 5, 1), &carried));
    assert_vec_near(carried, 2, 5, 1, 1e-9);
}

static void a_press_waits_for_a_character_unless_it_crushes(void **state) {
    FIXTURE;
    for (int crushes = 0; crushes <= 1; crushes++) {
        GaitBodyDef def = box_at(VEC(0, 2.5, 0), VEC(9, 1, 9));
        GaitVec3 position;
        def.moving = true, def.crushes = crushes;
        GaitBodyId press = add_body(world, def);
        OK(gait_body_set_velocity(world, press, VEC(0, -1, 0), VEC(0, 0, 0)));
        step(world, 45);
        OK(gait_body_pose(world, press, &position, NULL));
        assert_near(position.y, crushes ? 1.75 : 2.3, 0.05);
        assert_true(state_of(world, hero).crushed);
        OK(gait_world_remove_body(world, press));
    }
}

static void a_character_lands_on_a_one_way_body_and_drops_through_it(void **state) {
    FIXTURE;
    GaitBodyDef def = box_at(VEC(0, 0.95, 0), VEC(4, 0.1, 4));
    def.one_way = true;
    add_body(world, def);
    step(world, 2);
    bool dropped = true;
    OK(gait_character_drop_through(world, hero, &dropped));
    assert_false(dropped);
    OK(gait_character_impulse(world, hero, VEC(0, 5, 0)));
    step(world, 60);
    assert_near(state_of(world, hero).position.y, 1, 0.01);
    OK(gait_character_drop_through(world, hero, &dropped));
    assert_true(dropped);
    step(world, 60);
    assert_near(state_of(world, hero).position.y, 0, 0.01);
}

static void a_character_is_moved_carried_and_let_through(void **state) {
    FIXTURE;
    GaitBodyDef def = box_at(VEC(3, 1, 0), VEC(2, 2, 9));
    GaitVec3 moved, velocity;
    def.moving = true;
    GaitBodyId wall = add_body(world, def);
    OK(gait_character_move(world, hero, VEC(6, 0, 0), &moved));
    assert_near(moved.x, 1.65, 0.02);
    OK(gait_character_ignore(world, hero, gait_body(wall)));
    OK(gait_character_move(world, hero, VEC(6, 0, 0), &moved));
    assert_near(moved.x, 6, 1e-3);

    OK(gait_character_attach(world, hero, gait_body(wall), false));
    OK(gait_body_set_velocity(world, wall, VEC(0, 0, 1), VEC(0, 0, 0)));
    step(world, 60);
    assert_near(state_of(world, hero).position.z, 1, 0.02);
    OK(gait_character_attach(world, hero, gait_nil(), false));
    assert_int_equal(property_of(world, hero, "carrier").type, GAIT_TYPE_NIL);
    FAILS(gait_character_attach(world, hero, gait_character(hero), false), GAIT_BAD_VALUE,
          "carry itself");

    step(world, 60);
    OK(gait_character_set_yaw(world, hero, 90));
    OK(gait_character_set_local_velocity(world, hero, VEC(0, 0, 2)));
    assert_vec_near(state_of(world, hero).velocity, 2, 0, 0, 1e-4);
    OK(gait_character_impulse(world, hero, VEC(0, 0, 1)));
    OK(gait_character_local_velocity(world, hero, &velocity));
    assert_vec_near(velocity, 1, 0, 2, 1e-4);
}

static GaitStatus set_capsule(GaitWorld *world, GaitCharacterId character, double top) {
    return gait_character_set_capsules(world, character,
                                       LIST(MAP(gait_entry("from", gait_vec(VEC(0, 0.3, 0))),
                                                gait_entry("to", gait_vec(VEC(0, top - 0.3, 0))),
                                                gait_entry("radius", gait_number(0.3)))));
}

static void capsules_change_where_there_is_room(void **state) {
    FIXTURE;
    add_body(world, box_at(VEC(0, 2.5, 0), VEC(9, 1, 9)));
    OK(set_capsule(world, hero, 1));
    FAILS(set_capsule(world, hero, 3), GAIT_BLOCKED, "no room");
    assert_near(property_of(world, hero, "height").number, 1, 1e-6);
    FAILS(gait_character_set_param(world, hero, "height", 1.5), GAIT_BAD_VALUE, "set_capsules");
}

static void motor_parameters_are_set_taken_back_and_listed(void **state) {
    FIXTURE;
    GaitCharacterDef def = gait_character_def_default();
    GaitCharacterId small;
    size_t count;
    OK(gait_script_set(world, hero, "motor", "speed", gait_number(7)));
    GaitParam speed = declaration_of(world, hero, "motor", "speed");
    assert_true(speed.value.number == 7 && gait_value_number(speed.default_value) == 4);
    assert_string_equal(speed.layer, "assignment");
    assert_string_equal(speed.field.unit, "m/s");
    assert_int_equal(speed.kind, GAIT_PARAM_OWN);
    OK(gait_script_set(world, hero, "motor", "speed", gait_nil()));
    assert_string_equal(declaration_of(world, hero, "motor", "speed").layer, "default");
    OK(gait_character_set_param(world, hero, "use_gravity", 0));
    assert_false(param_of(world, hero, "motor", "use_gravity").boolean);
    OK(gait_script_set(world, hero, "motor", "solid_layers", LIST(gait_string("ice"))));
    assert_text(param_of(world, hero, "motor", "solid_layers").table.items[0], "ice");

    def.height = 1, def.position.x = 5;
    OK(gait_world_add_character(world, &def, &small));
    assert_string_equal(declaration_of(world, small, "motor", "height").layer, "character");
    FAILS(gait_character_set_param(world, hero, "sped", 1), GAIT_UNKNOWN_NAME, "'speed'");
    FAILS(gait_script_params(world, hero, "movement", NULL, 0, &count), GAIT_UNKNOWN_NAME,
          "no movement");
    FAILS(gait_script_params(world, hero, "jump", NULL, 0, &count), GAIT_UNKNOWN_NAME,
          "abilities/NAME");
}

static void actions_are_set_and_read(void **state) {
    FIXTURE;
    GaitActionState action;
    GaitValue value;
    const char *names[64];
    assert_in_range(gait_world_actions(world, names, 64), 5, 64);
    assert_string_equal(names[1], "forward");
    OK(gait_character_set_action(world, hero, "forward", 0.5));
    step(world, 1);
    OK(gait_character_action(world, hero, "forward", &action));
    assert_true(action.value == 0.5 && action.held && action.pressed && !action.released);
    OK(gait_animator_get(world, hero, "moving", &value));
    assert_true(value.type == GAIT_TYPE_BOOLEAN && value.boolean);
    OK(gait_character_clear_actions(world, hero));
    step(world, 1);
    OK(gait_character_action(world, hero, "forward", &action));
    assert_true(action.value == 0 && !action.held && action.released);

    OK(gait_world_feed(world, "key:w", 1, 1));
    OK(gait_world_held_controls(world, 1, &value));
    assert_text(value.table.items[0], "key:w");
    OK(gait_world_release_controls(world));
    OK(gait_world_held_controls(world, 1, &value));
    assert_int_equal(value.table.length, 0);

    OK(gait_animator_set(world, hero, "mood", gait_number(0.25)));
    OK(gait_animator_get(world, hero, "mood", &value));
    assert_true(value.number == 0.25);
    assert_string_equal(names[gait_animator_params(world, names, 64) - 1], "mood");
}

static void events_have_their_arguments_and_tick(void **state) {
    FIXTURE;
    GaitBodyDef def = box_at(VEC(0, 1, 0), VEC(2, 2, 2));
    GaitBodyId inside[2];
    size_t count;
    def.trigger = true;
    GaitBodyId zone = add_body(world, def);
    GaitValue given[] = {gait_nil(), MAP(gait_entry("by", gait_body(zone)))};
    OK(gait_character_emit(world, hero, "hit", given, 2));
    step(world, 1);
    const GaitEvent *hit = event_named(world, "hit"), *entry = event_named(world, "trigger_enter");
    assert_true(hit && hit->tick == 2 && hit->character == hero && hit->argument_count == 2);
    assert_int_equal(hit->arguments[0].type, GAIT_TYPE_NIL);
    assert_int_equal(gait_value_field(hit->arguments[1], "by").handle.id, zone);
    assert_true(entry && entry->tick == 3 && entry->body == zone &&
                entry->arguments[0].handle.id == zone);
    const char *name = hit->name;
    step(world, 2);
    assert_null(event_named(world, "hit"));
    assert_string_equal(name, "hit");
    OK(gait_character_triggers(world, hero, inside, 2, &count));
    assert_true(count == 1 && inside[0] == zone);
    OK(gait_world_remove_body(world, zone));
    OK(gait_character_triggers(world, hero, inside, 2, &count));
    assert_int_equal(count, 0);
}

static double drawn_x(GaitWorld *world, GaitCharacterId character, double alpha) {
    GaitDrawnCharacter drawn;
    OK(gait_character_interpolate(world, character, alpha, &drawn));
    assert_int_equal(drawn.joint_count + drawn.skin_count, 0);
    return drawn.position.x;
}

static void a_rider_is_drawn_with_the_deck_that_the_host_moves(void **state) {
    FIXTURE;
    GaitBodyId deck = put_on_a_deck(world, hero);
    GaitVec3 position;
    GaitSnapshot saved;
    assert_near(drawn_x(world, hero, 0.5), 0, 1e-6);
    OK(gait_world_snapshot(world, &saved));
    for (int x = 1; x <= 2; x++) {
        OK(gait_body_set_pose(world, deck, VEC(x, 4.5, 0), UPRIGHT));
        step(world, 1);
    }
    OK(gait_body_interpolate(world, deck, 0.25, &position, NULL));
    assert_near(position.x, 1.25, 1e-6);
    assert_near(drawn_x(world, hero, 0.25), 1.25, 1e-4);
    OK(gait_world_restore(world, saved.bytes, saved.size));
    gait_snapshot_free(&saved);
    assert_near(drawn_x(world, hero, 0.25), 0, 1e-6);
    step(world, 1);
    OK(gait_character_teleport(world, hero, VEC(3, 5, 0)));
    assert_near(drawn_x(world, hero, 0.25), 3, 1e-6);
    FAILS(gait_body_interpolate(world, deck, NAN, &position, NULL), GAIT_BAD_VALUE, "'alpha'");
}

static void what_only_scripts_give_is_empty_without_them(void **state) {
    FIXTURE;
    GaitValue value;
    GaitPlaying playing;
    GaitSteering steering;
    size_t count;
    int64_t reloads;
    OK(gait_world_mods(world, &value));
    assert_int_equal(gait_value_field(value, "mods").type, GAIT_TYPE_TABLE);
    OK(gait_world_labels(world, &value));
    assert_true(value.type == GAIT_TYPE_TABLE && value.table.length == 0);
    OK(gait_world_tuning(world, &value));
    OK(gait_world_set_tuning(world, value));
    OK(gait_world_reload(world));
    OK(gait_world_reload_count(world, &reloads));
    assert_int_equal(reloads, 0);
    OK(gait_character_abilities(world, hero, NULL, 0, &count));
    assert_int_equal(count, 0);
    OK(gait_character_states(world, hero, NULL, 0, &count));
    assert_int_equal(count, 0);
    OK(gait_character_item(world, hero, 1, &value));
    assert_int_equal(value.type, GAIT_TYPE_NIL);
    OK(gait_character_playing(world, hero, NULL, &playing));
    assert_null(playing.state);
    OK(gait_character_steering(world, hero, &steering));
    assert_true(steering.strafes && isinf(steering.max_turn_rate));
    assert_int_equal(gait_character_pose(world, hero, NULL, 0), 0);
    FAILS(gait_character_joint(world, hero, "head", NULL, NULL), GAIT_BAD_VALUE, "no rig");
}

#ifdef MOTOR_ONLY
static void a_call_that_needs_scripts_says_so(void **state) {
    FIXTURE;
    GaitCharacterDef character = gait_character_def_default();
    GaitBodyDef body = gait_body_def_default();
    GaitLevelDef level = gait_level_def_default();
    GaitValue name = gait_string("adventure");
    uint64_t before = hash_of(world);
    character.file = "humanoid", body.shape = GAIT_MESH, body.file = level.file = "level.obj";
#define NEEDS_SCRIPTS(call) FAILS(call, GAIT_NO_SCRIPTS, "link gait, not gait-motor")
    NEEDS_SCRIPTS(gait_world_add_character(world, &character, NULL));
    NEEDS_SCRIPTS(gait_world_add_body(world, &body, NULL));
    NEEDS_SCRIPTS(gait_world_add_level(world, &level, NULL));
    NEEDS_SCRIPTS(gait_world_add_camera(world, hero, name));
    NEEDS_SCRIPTS(gait_world_call(world, "lib.rules", "start", NULL, 0, NULL));
    NEEDS_SCRIPTS(gait_world_save_tuning(world));
    NEEDS_SCRIPTS(gait_character_set_movement(world, hero, name));
    NEEDS_SCRIPTS(gait_character_set_abilities(world, hero, LIST(name)));
    NEEDS_SCRIPTS(gait_character_set_items(world, hero, LIST(name)));
    NEEDS_SCRIPTS(gait_character_set_input_map(world, hero, name));
    NEEDS_SCRIPTS(gait_script_tune(world, hero, "motor", "speed", gait_number(1)));
    assert_true(hash_of(world) == before);

    GaitWorld *other;
    f->def.mods = (const char *[]){"moon", NULL};
    assert_int_equal(gait_world_create(&f->def, &other), GAIT_NO_SCRIPTS);
    assert_int_equal(gait_image_decode(&(GaitImage){"PNG", 3}, &(GaitPixels){0}), GAIT_NO_SCRIPTS);
}
#endif

int main(void) {
    const struct CMUnitTest tests[] = {
#ifdef MOTOR_ONLY
        WORLD_TEST(a_call_that_needs_scripts_says_so),
#endif
        WORLD_TEST(a_world_that_cannot_be_made_says_why),
        WORLD_TEST(every_listed_property_is_read_and_is_set_unless_it_is_read_only),
        WORLD_TEST(properties_have_their_values_and_declarations),
        WORLD_TEST(a_value_that_is_given_out_lasts_until_the_next_and_may_be_passed_back),
        WORLD_TEST(a_malformed_value_is_refused),
        WORLD_TEST(wrong_arguments_are_named_and_change_nothing),
        WORLD_TEST(bodies_and_characters_are_listed_and_found),
        WORLD_TEST(a_mesh_gives_back_its_triangles_and_has_no_model),
        WORLD_TEST(a_new_pose_carries_a_rider_and_a_teleport_does_not),
        WORLD_TEST(a_press_waits_for_a_character_unless_it_crushes),
        WORLD_TEST(a_character_lands_on_a_one_way_body_and_drops_through_it),
        WORLD_TEST(a_character_is_moved_carried_and_let_through),
        WORLD_TEST(capsules_change_where_there_is_room),
        WORLD_TEST(motor_parameters_are_set_taken_back_and_listed),
        WORLD_TEST(actions_are_set_and_read),
        WORLD_TEST(events_have_their_arguments_and_tick),
        WORLD_TEST(a_rider_is_drawn_with_the_deck_that_the_host_moves),
        WORLD_TEST(what_only_scripts_give_is_empty_without_them),
    };
    return run_on_every_world(tests, sizeof tests / sizeof *tests, NULL, NULL, NULL);
}

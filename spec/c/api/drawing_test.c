/* Cameras, rigs and models. */
#include "fixture.h"

#include <stdlib.h>

/* Two texels, red and blue, as an uncompressed TGA. */
static const unsigned char TEXTURE[] = {0, 0, 2, 0, 0,  0,  0, 0, 0,   0,   0, 0,
                                        2, 0, 1, 0, 24, 32, 0, 0, 255, 255, 0, 0};

static void write_files(void) {
    write_bytes_to("tiles.tga", TEXTURE, sizeof TEXTURE);
    write_text("yard.mtl", "newmtl tiles\nKd 1 1 1\nmap_Kd tiles.tga\n");
    write_text("yard.obj", "mtllib yard.mtl\nv -4 0 -4\nv 0 0 4\nv 4 0 -4\nvt 0 0\n"
                           "o Deck\nusemtl tiles\nf 1/1 2/1 3/1\n"
                           "o Pool-trigger\nf 1/1 2/1 3/1\no Start-spawn\nf 1/1 2/1 3/1\n");
}

static GaitCameraState camera_of(GaitWorld *world, GaitCharacterId character) {
    GaitCameraState camera;
    OK(gait_camera_state(world, character, &camera));
    return camera;
}

static GaitValue camera_property(GaitWorld *world, GaitCharacterId character, const char *name) {
    GaitValue value;
    OK(gait_camera_get(world, character, name, &value));
    return value;
}

static void a_camera_is_added_switched_and_removed(void **state) {
    FIXTURE;
    GaitField fields[32];
    OK(gait_character_set_look(world, hero, 90, 0));
    OK(gait_world_add_camera(world, hero, gait_nil()));
    assert_text(param_of(world, hero, "view", "name"), "adventure");
    assert_true(camera_of(world, hero).position.x < -2 && camera_of(world, hero).near_plane > 0);
    assert_vec_near(camera_property(world, hero, "forward").vec, 1, 0, 0, 1e-5);
    assert_int_equal(property_of(world, hero, "camera").type, gait_camera(hero).type);
    for (size_t i = gait_type_properties(GAIT_TYPE_CAMERA, fields, 32); i-- > 0;)
        assert_int_equal(gait_camera_set(world, hero, fields[i].name,
                                         camera_property(world, hero, fields[i].name)),
                         fields[i].read_only ? GAIT_BAD_VALUE : GAIT_OK);

    OK(gait_camera_set_view(world, hero, NAMED("combat", "field_of_view", gait_number(40))));
    step(world, 1);
    assert_true(camera_property(world, hero, "blending").boolean);
    OK(gait_camera_cut(world, hero));
    step(world, 1);
    assert_false(camera_property(world, hero, "blending").boolean);
    assert_near(camera_of(world, hero).field_of_view, 40, 1e-4);
    FAILS(gait_camera_set_view(world, hero, gait_string("combta")), GAIT_SCRIPT, "'combat'");
    OK(gait_camera_set(world, hero, "perspective", gait_string("first")));
    assert_text(param_of(world, hero, "view", "name"), "first_person");
    OK(gait_world_remove_camera(world, hero));
    FAILS(gait_camera_cut(world, hero), GAIT_STALE, "no camera");
}

static void a_camera_shakes_kicks_locks_on_and_picks(void **state) {
    FIXTURE;
    GaitVec3 picked;
    OK(gait_world_add_camera(world, hero, gait_string("adventure")));
    step(world, 1);
    GaitCameraState before = camera_of(world, hero);
    OK(gait_camera_kick(world, hero, 10, 0.5));
    OK(gait_camera_shake(world, hero, 5, 0.5));
    FAILS(gait_camera_shake(world, hero, NAN, 1), GAIT_BAD_VALUE, "'degrees'");
    step(world, 6);
    assert_true(camera_of(world, hero).field_of_view > before.field_of_view + 5);
    assert_true(camera_of(world, hero).rotation.z != before.rotation.z);
    OK(gait_camera_lock_on(world, hero, gait_vec(VEC(20, 1, 0))));
    step(world, 120);
    assert_near(camera_property(world, hero, "yaw").number, 90, 2);
    FAILS(gait_camera_lock_on(world, hero, gait_character(99)), GAIT_STALE, "removed");
    OK(gait_camera_pick(world, hero, 0, -0.2, &picked));
    assert_true(fabs(picked.y) < 1e-3 && fabs(picked.z) < 1 &&
                picked.x > camera_of(world, hero).position.x);
}

static void a_camera_picks_and_switches_targets_and_recentres(void **state) {
    FIXTURE;
    GaitCharacterId ahead = add_character(world, "humanoid", VEC(0, 0, -5));
    GaitCharacterId right = add_character(world, "humanoid", VEC(4, 0, -5));
    GaitValue targets[4];
    size_t count;
    OK(gait_world_add_camera(world, hero, gait_nil()));
    OK(gait_camera_targets(world, hero, targets, 4, &count));
    assert_int_equal(count, 2);
    assert_int_equal(targets[0].handle.id, ahead);
    OK(gait_camera_switch_target(world, hero, 0));
    OK(gait_camera_switch_target(world, hero, 1));
    assert_int_equal(camera_property(world, hero, "target").handle.id, right);
    step(world, 60);
    OK(gait_camera_lock_on(world, hero, gait_nil()));
    OK(gait_camera_recenter(world, hero));
    step(world, 90);
    assert_near(camera_property(world, hero, "yaw").number, 0, 0.1);
}

static void each_camera_is_drawn_between_ticks_and_shows_the_mouse_at_once(void **state) {
    FIXTURE;
    GaitCharacterId players[] = {hero, add_character(world, "humanoid", VEC(9, 0, 0))};
    GaitCameraState drawn, before[2];
    double yaw, pitch;
    for (int i = 0; i < 2; i++) {
        OK(gait_world_add_camera(world, players[i], gait_nil()));
        OK(gait_character_set_action(world, players[i], "forward", 1));
        OK(gait_camera_interpolate(world, players[i], 1, &drawn));
    }
    step(world, 30);
    for (int i = 0; i < 2; i++) before[i] = camera_of(world, players[i]);
    step(world, 1);
    for (int i = 0; i < 2; i++) {
        double from = before[i].position.z, to = camera_of(world, players[i]).position.z;
        OK(gait_camera_interpolate(world, players[i], 0.5, &drawn));
        assert_true(to < from - 0.03);
        assert_near(drawn.position.z, (from + to) / 2, 1e-5);
    }
    OK(gait_character_set_input_map(world, hero, gait_string("default")));
    OK(gait_world_feed(world, "mouse:x", 900, 1));
    OK(gait_camera_pending_look(world, hero, &yaw, &pitch));
    assert_near(yaw, 90, 1e-3);
    OK(gait_camera_interpolate(world, hero, 1, &drawn));
    assert_true(drawn.position.x < -2 && fabs(camera_of(world, hero).position.x) < 1);
}

static void a_rig_gives_its_joints_and_what_it_is_playing(void **state) {
    FIXTURE;
    GaitPlaying playing;
    GaitVec3 head;
    OK(gait_character_teleport(world, hero, VEC(10, 0, 0)));
    OK(gait_character_joint(world, hero, "head", &head, NULL));
    assert_vec_near(head, 10, 1.55, 0, 0.15);
    FAILS(gait_character_joint(world, hero, "haed", &head, NULL), GAIT_UNKNOWN_NAME, "'head'");
    OK(gait_character_start(world, hero, "jump"));
    step(world, 12);
    OK(gait_character_playing(world, hero, NULL, &playing));
    assert_true(strstr(playing.state, "jump") && playing.clip && playing.phase > 0);
    FAILS(gait_character_playing(world, hero, "bsae", &playing), GAIT_UNKNOWN_NAME, "'base'");
}

static void a_state_is_played_and_stopped_by_name(void **state) {
    FIXTURE;
    GaitPlaying playing;
    GaitPlayDef def = gait_play_def_default();
    double seconds;
    def.layer = "upper_body", def.rate = 2;
    OK(gait_character_play(world, hero, "interact", &def, &seconds));
    assert_near(seconds, 0.5, 1e-5);
    step(world, 12);
    OK(gait_character_playing(world, hero, "upper_body", &playing));
    assert_string_equal(playing.state, "interact");
    OK(gait_character_stop_playing(world, hero, NULL));
    OK(gait_character_playing(world, hero, "upper_body", &playing));
    assert_string_equal(playing.state, "free");
    FAILS(gait_character_play(world, hero, "rol", NULL, NULL), GAIT_UNKNOWN_NAME, "'roll'");
    def.fade = NAN;
    FAILS(gait_character_play(world, hero, "roll", &def, NULL), GAIT_BAD_VALUE, "'fade'");
}

static float skinned_height(const GaitVertex *vertex, const float (*skin)[16]) {
    const float *p = vertex->position;
    float height = 0;
    for (int i = 0; i < 4; i++) {
        const float *m = skin[vertex->bindings[i]];
        height += vertex->weights[i] * (m[1] * p[0] + m[5] * p[1] + m[9] * p[2] + m[13]);
    }
    return height;
}

static void assert_skin_reaches(GaitWorld *world, GaitCharacterId character, double height) {
    const GaitModel *model;
    GaitDrawnCharacter drawn;
    float low = INFINITY, high = -INFINITY;
    OK(gait_character_model(world, character, &model));
    OK(gait_character_interpolate(world, character, 0.5, &drawn));
    assert_int_equal(drawn.skin_count, model->binding_count);
    for (size_t i = 0; i < model->index_count; i++) {
        assert_in_range(model->indices[i], 0, model->vertex_count - 1);
        float y = skinned_height(&model->vertices[model->indices[i]], drawn.skin);
        low = fminf(low, y), high = fmaxf(high, y);
    }
    assert_near(low, 0, 0.05);
    assert_near(high, height, 0.15);

    const GaitBinding *last = &model->bindings[model->binding_count - 1];
    const float *joint = drawn.joints[last->joint].matrix, *origin = last->inverse_bind + 12;
    assert_near(joint[1] * origin[0] + joint[5] * origin[1] + joint[9] * origin[2] + joint[13],
                drawn.skin[drawn.skin_count - 1][13], 1e-5);
}

static void a_rig_is_skinned_and_shared_and_drawing_it_changes_nothing(void **state) {
    FIXTURE;
    const GaitModel *model, *same, *other;
    GaitCharacterId twin = add_character(world, "humanoid", VEC(5, 0, 0)),
                    horse = add_character(world, "horse", VEC(9, 0, 0));
    OK(gait_character_model(world, hero, &model));
    OK(gait_character_model(world, twin, &same));
    OK(gait_character_model(world, horse, &other));
    uint64_t id = model->id, before = hash_of(world);
    assert_true(same->id == id && other->id != id);
    size_t covered = 0;
    for (const GaitModelPart *part = model->parts; part < model->parts + model->part_count;
         part++) {
        assert_in_range(part->material, 0, model->material_count - 1);
        covered += part->index_count;
    }
    assert_true(covered == model->index_count && covered > 1000);
    assert_skin_reaches(world, hero, 1.8);
    assert_true(hash_of(world) == before);
    OK(gait_character_start(world, hero, "height_change"));
    step(world, 60);
    assert_skin_reaches(world, hero, property_of(world, hero, "height").number);
    OK(gait_character_model(world, hero, &model));
    assert_true(model->id == id);
}

static void a_body_from_a_file_collides_and_gives_its_model(void **state) {
    FIXTURE;
    GaitBodyDef def = gait_body_def_default();
    const GaitModel *model;
    GaitPixels pixels;
    GaitVec3 min, max;
    def.shape = GAIT_MESH, def.file = "yard.obj", def.scale = 2, def.position.y = 5;
    GaitBodyId deck = add_body(world, def);
    OK(gait_body_bounds(world, deck, &min, &max));
    assert_true(max.x == 8);
    OK(gait_character_teleport(world, hero, VEC(0, 5, 0)));
    step(world, 2);
    assert_int_equal(state_of(world, hero).ground_body, deck);
    OK(gait_body_model(world, deck, &model));
    assert_true(model->index_count == 9 && model->binding_count == 0 &&
                model->vertices[0].normal[1] == 1);
    OK(gait_image_decode(&model->images[model->materials[model->parts[0].material].image],
                         &pixels));
    assert_true(pixels.width == 2 && pixels.height == 1);
    assert_memory_equal(pixels.rgba, ((uint8_t[]){255, 0, 0, 255, 0, 0, 255, 255}), 8);
    gait_pixels_free(&pixels);
    assert_int_equal(gait_image_decode(&(GaitImage){"PNG", 3}, &pixels), GAIT_BAD_DATA);

    GaitSnapshot saved;
    GaitWorld *other;
    OK(gait_world_remove_character(world, hero));
    OK(gait_world_snapshot(world, &saved));
    OK(gait_world_create(NULL, &other));
    assert_int_equal(gait_world_restore(other, saved.bytes, saved.size), GAIT_OK);
    gait_snapshot_free(&saved);
    gait_world_destroy(other);

    def.file = "nowhere.obj";
    FAILS(gait_world_add_body(world, &def, NULL), GAIT_BAD_DATA, "nowhere.obj");
}

static void a_level_gives_its_bodies_and_spawns_and_may_be_external(void **state) {
    FIXTURE;
    GaitLevelDef def = gait_level_def_default();
    GaitValue level;
    GaitSnapshot before;
    uint64_t hash = hash_of(world);
    OK(gait_world_snapshot(world, &before));
    def.file = "yard.obj", def.position.y = 10, def.external = true;
    OK(gait_world_add_level(world, &def, &level));
    assert_int_equal(gait_value_field(level, "bodies").table.length, 1);
    assert_int_equal(gait_value_field(level, "triggers").table.length, 1);
    assert_true(
        gait_value_field(gait_value_field(gait_value_field(level, "spawns"), "start"), "position")
            .vec.y == 10);
    assert_true(hash_of(world) == hash);
    def.external = false;
    OK(gait_world_add_level(world, &def, NULL));
    assert_int_equal(gait_world_bodies(world, NULL, 0), 5);
    OK(gait_world_restore(world, before.bytes, before.size));
    gait_snapshot_free(&before);
    assert_int_equal(gait_world_bodies(world, NULL, 0), 3);
    def.file = "nowhere.obj";
    FAILS(gait_world_add_level(world, &def, NULL), GAIT_BAD_DATA, "nowhere.obj");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WORLD_TEST(a_camera_is_added_switched_and_removed),
        WORLD_TEST(a_camera_shakes_kicks_locks_on_and_picks),
        WORLD_TEST(a_camera_picks_and_switches_targets_and_recentres),
        WORLD_TEST(each_camera_is_drawn_between_ticks_and_shows_the_mouse_at_once),
        WORLD_TEST(a_rig_gives_its_joints_and_what_it_is_playing),
        WORLD_TEST(a_state_is_played_and_stopped_by_name),
        WORLD_TEST(a_rig_is_skinned_and_shared_and_drawing_it_changes_nothing),
        WORLD_TEST(a_body_from_a_file_collides_and_gives_its_model),
        WORLD_TEST(a_level_gives_its_bodies_and_spawns_and_may_be_external),
    };
    GaitCharacterDef hero = gait_character_def_default();
    hero.file = "humanoid";
    return run_on_every_world(tests, sizeof tests / sizeof *tests, NULL, &hero, write_files);
}

/* Third-party models, from the folder that GAIT_TEST_ASSETS names. */
#include "models.h"

#include <stdlib.h>
#include <unistd.h>

#define SKIPPED 77 /* the exit code that CTest is told of */

#define FOX "characters/Fox.glb"
#define HORSE "characters/horse-animations.glb"
#define KAIJU "characters/kaiju-animations.glb"
#define HUMAN "characters/AnimationLibrary_Godot_Standard.gltf"
#define ROBOT "characters/RobotExpressive.glb"
#define CURVES "formats/InterpolationTest.glb"

typedef struct ClipFact {
    const char *name;
    float duration, travel; /* along +Z */
} ClipFact;

typedef struct Facts {
    const char *path;
    size_t triangles;
    vec3s min, max;
    size_t bones;
    const char *root;
    size_t clip_count;
    ClipFact clips[15];
} Facts;

// clang-format off
static const Facts facts[] = {
    {FOX, 576, {{-12.593f, -0.122f, -88.095f}}, {{12.593f, 78.907f, 66.625f}}, 24, "_rootJoint", 3,
     {{"Survey", 3.417f, 0}, {"Walk", 0.708f, 0}, {"Run", 1.158f, 0}}},
    {HORSE, 3414, {{-0.321f, -0.001f, -1.764f}}, {{0.321f, 2.034f, 1.503f}}, 56, "root", 14,
     {{"Idle", 2.667f, 0}, {"Walk", 0.967f, 0}, {"Trot", 0.7f, 0}, {"Run", 0.433f, 0},
      {"Turn_Left", 4.667f, 0}, {"Turn_Right", 4.667f, 0}}},
    {KAIJU, 2318, {{-0.905f, 0.003f, -3.248f}}, {{0.905f, 2.104f, 0.809f}}, 58, "root", 10,
     {{"Idle", 2.367f, 0}, {"Walk", 3.1f, 0}, {"Swim", 2.8f, 0}, {"Walk RM", 3.367f, 1.5036f}}},
    {HUMAN, 13743, {{-0.972f, 0, -0.164f}}, {{0.972f, 1.829f, 0.205f}}, 53, "root", 46,
     {{"Idle_Loop", 2.5f, 0}, {"Walk_Loop", 1.333f, 0}, {"Walk_Formal_Loop", 1.333f, 0},
      {"Jog_Fwd_Loop", 0.917f, 0}, {"Sprint_Loop", 0.667f, 0}, {"Crouch_Idle_Loop", 2.917f, 0},
      {"Crouch_Fwd_Loop", 2, 0}, {"Jump_Start", 1.333f, 0}, {"Jump_Loop", 2.5f, 0},
      {"Jump_Land", 1.25f, 0}, {"Swim_Fwd_Loop", 1.333f, 0}, {"Roll", 1.458f, 0},
      {"Roll_RM", 1.458f, 4.9914f}, {"Sword_Attack_RM", 1.5f, 1.5005f}}},
    /* Its hands' weights add up to as much as 1.76. These are its bounds once they add up to 1. */
    {ROBOT, 3237, {{-1.521f, -0.02f, -1.269f}}, {{1.579f, 4.441f, 1.416f}}, 43, "Bone", 14,
     {{"Idle", 3.333f, 0}, {"Walking", 0.958f, 0}, {"Running", 0.958f, 0}, {"Jump", 0.708f, 0},
      {"WalkJump", 0.833f, 0}}},
    {"levels/dungeon.obj", 10133, {{-25.015f, -0.003f, -90.041f}}, .max = {{49.305f, 40.177f, 8.891f}}},
    {"levels/nav_test.obj", 1612, {{-28.889f, -4.87f, -46.3f}}, .max = {{62.495f, 17.011f, 31.053f}}},
    {"levels/undulating.obj", 5202, {{4999.11f, -4.055f, 4999.55f}}, .max = {{5098, 6.814f, 5098.8f}}},
    {"levels/truck_town/town_model.gltf", 30477, {{-1024, -4.64f, -1024}}, .max = {{1024, 17.756f, 1024}}},
    {CURVES, 110, {{-4.387f, -2.159f, -1}}, {{4.348f, 7.959f, 1.009f}}, 0, NULL, 9,
     {{"Step Rotation", 1.708f, 0}, {"Linear Rotation", 1.708f, 0}, {"CubicSpline Rotation", 1.708f, 0},
      {"Step Translation", 1.708f, 0}, {"Linear Translation", 1.667f, 0}, {"Step Scale", 1.667f, 0},
      {"CubicSpline Translation", 1.667f, 0}, {"Linear Scale", 1.667f, 0}, {"CubicSpline Scale", 1.667f, 0}}},
    {"formats/SimpleSkin.gltf", 8, {{-0.5f, 0, 0}}, {{0.5f, 2, 0}}, 2, "", 1, {{"clip1", 5.5f, 0}}},
    {"formats/RiggedSimple.glb", 188, {{-1, -4.575f, -1}}, {{1, 4.575f, 1}}, 2, "Bone", 1, {{"clip1", 2.083f, 0}}},
    {"formats/RiggedFigure.glb", 256, {{-0.589f, 0, -0.131f}}, {{0.589f, 1.45f, 0.195f}}, 19, "torso_joint_1", 1,
     {{"clip1", 1.25f, 0}}},
    {"formats/BoxDraco/Box.gltf", 12, {{-0.5f, -0.5f, -0.5f}}, .max = {{0.5f, 0.5f, 0.5f}}},
    {"formats/BoxInterleaved.glb", 12, {{-0.5f, -0.5f, -0.5f}}, .max = {{0.5f, 0.5f, 0.5f}}},
    {"formats/SimpleSparseAccessor.gltf", 12, {{0, 0, 0}}, .max = {{6, 4, 0}}},
    {"formats/TriangleWithoutIndices.gltf", 1, {{0, 0, 0}}, .max = {{1, 1, 0}}},
    {"formats/NegativeScaleTest.glb", 7724, {{-5.162f, -4.454f, -0.5f}}, .max = {{5.162f, 4.454f, 0.5f}}},
    {"formats/MeshPrimitiveModes.gltf", 16, {{-2.866f, -4, 0}}, .max = {{2.866f, 4, 0}}},
    {"formats/Unicode❤♻Test/Unicode❤♻Test.gltf", 2, {{0, 0, 0}}, .max = {{1, 1, 0}}},
    {"formats/Box With Spaces/Box With Spaces.gltf", 12, {{-1, -1, -1}}, .max = {{1, 1, 1}}},
};
// clang-format on

static void assert_facts(const Facts *expected) {
    print_message("%s\n", expected->path);
    Model *model = load(expected->path);
    const Skeleton *skeleton = &model->rig.skeleton;
    assert_int_equal(model->indices.count / 3, expected->triangles);
    double tolerance = expected->max.x > 5000 ? 6e-3 : 6e-4; /* the figures' last digit */
    assert_vector_near(model->min, expected->min, tolerance);
    assert_vector_near(model->max, expected->max, tolerance);
    size_t bones = 0;
    for (size_t i = 0; i < skeleton->count; i++) bones += skeleton->items[i].bone;
    assert_int_equal(bones, expected->bones);
    if (expected->root) assert_string_equal(skeleton->items[model->rig.root].name, expected->root);
    assert_int_equal(model->rig.clips.count, expected->clip_count);
    for (const ClipFact *fact = expected->clips; fact->name; fact++) {
        const Clip *clip = rig_find_clip(&model->rig, fact->name);
        assert_near(clip->duration, fact->duration, 6e-4);
        if (expected->bones > 19)
            assert_vector_near(root_travel(model, clip, 1), vec3_of(0, 0, fact->travel), 1e-4);
    }
    model_release(model);
}

static void each_file_has_its_known_size_joints_and_clips(void **state) {
    (void)state;
    for (size_t i = 0; i < COUNT_OF(facts); i++) assert_facts(&facts[i]);
}

static void root_motion_passes_through_its_known_places(void **state) {
    (void)state;
    static const struct {
        const char *path, *clip;
        float start, quarters[4];
    } cases[] = {{KAIJU, "Walk RM", 0.033f, {0.262f, 0.746f, 1.011f, 1.504f}},
                 {HUMAN, "Roll_RM", 0, {2.1f, 4.2f, 4.991f, 4.991f}}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Model *model = load(cases[i].path);
        const Clip *clip = rig_find_clip(&model->rig, cases[i].clip);
        assert_near(clip->start, cases[i].start, 6e-4);
        for (int k = 0; k < 4; k++)
            assert_near(root_travel(model, clip, (float)(k + 1) / 4).z, cases[i].quarters[k], 1e-3);
        model_release(model);
    }
}

static void each_kind_of_key_keeps_its_interpolation(void **state) {
    (void)state;
    Model *model = load(CURVES);
    for (size_t i = 0; i < model->rig.clips.count; i++) {
        const Clip *clip = &model->rig.clips.items[i];
        assert_int_equal(clip->tracks.items[0].interpolation, *clip->name == 'S' ? INTERPOLATE_STEP
                                                              : *clip->name == 'L'
                                                                  ? INTERPOLATE_LINEAR
                                                                  : INTERPOLATE_CUBIC);
    }
    model_release(model);
}

static void sparse_values_replace_their_vertices(void **state) {
    (void)state;
    Model *model = load("formats/SimpleSparseAccessor.gltf");
    for (int i = 0; i < 3; i++) {
        float top = 0;
        for (size_t k = 0; k < model->vertices.count; k++)
            if (model->vertices.items[k].position.x == (float)(2 * i + 1))
                top = fmaxf(top, model->vertices.items[k].position.y);
        assert_near(top, i + 2, 0);
    }
    model_release(model);
}

static void images_decode_and_missing_ones_are_left_out(void **state) {
    (void)state;
    static const struct {
        const char *path;
        size_t images;
    } cases[] = {{FOX, 1},
                 {"levels/truck_town/town_model.gltf", 2},
                 {"formats/Unicode❤♻Test/Unicode❤♻Test.gltf", 1},
                 {"formats/Box With Spaces/Box With Spaces.gltf", 0}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Model *model = load(cases[i].path);
        assert_int_equal(model->images.count, cases[i].images);
        for (size_t k = 0; k < model->images.count; k++) {
            int width, height;
            unsigned char *pixels = model_image_decode(&model->images.items[k], &width, &height);
            assert_non_null(pixels);
            free(pixels);
        }
        model_release(model);
    }
}

int main(void) {
    const char *assets = getenv("GAIT_TEST_ASSETS");
    if (!assets || !*assets) return SKIPPED;
    if (chdir(assets) != 0) return EXIT_FAILURE;
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_file_has_its_known_size_joints_and_clips),
        cmocka_unit_test(root_motion_passes_through_its_known_places),
        cmocka_unit_test(each_kind_of_key_keeps_its_interpolation),
        cmocka_unit_test(sparse_values_replace_their_vertices),
        cmocka_unit_test(images_decode_and_missing_ones_are_left_out),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

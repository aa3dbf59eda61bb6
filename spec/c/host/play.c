#include "host/play.h"

#include "host/archive.h"

#include <fenv.h>
#include <stdio.h>
#include <string.h>

#define COUNT_OF(array) (sizeof(array) / sizeof *(array))

/* FNV-1a. */
static void mix(uint64_t *hash, const void *bytes, size_t size) {
    for (const unsigned char *byte = bytes; size--; byte++)
        *hash = (*hash ^ *byte) * UINT64_C(1099511628211);
}

static uint32_t roll(uint32_t *seed, uint32_t sides) {
    *seed = *seed * 1664525 + 1013904223;
    return (*seed >> 16) % sides;
}

static bool press_keys(GaitWorld *world, uint32_t *seed) {
    static const struct {
        const char *control;
        uint32_t percent;
    } keys[] = {{"key:w", 80}, {"key:a", 20},      {"key:d", 20},       {"key:space", 30},
                {"key:c", 10}, {"key:e", 10},      {"key:q", 10},       {"key:f", 10},
                {"key:s", 10}, {"mouse:left", 10}, {"mouse:right", 10}, {"key:left_shift", 50}};
    for (size_t i = 0; i < COUNT_OF(keys); i++)
        if (gait_world_feed(world, keys[i].control, roll(seed, 100) < keys[i].percent, 1))
            return false;
    return !gait_world_feed(world, "mouse:x", (int)roll(seed, 401) - 200, 1) &&
           !gait_world_feed(world, "mouse:y", (int)roll(seed, 101) - 50, 1);
}

static bool note_state(GaitWorld *world, uint64_t *hash, bool roll_back) {
    GaitJoint joints[100];
    size_t count = gait_character_pose(world, gait_world_find_character(world, NULL), joints,
                                       COUNT_OF(joints));
    for (size_t i = 0; i < count && i < COUNT_OF(joints); i++)
        mix(hash, joints[i].matrix, sizeof joints[i].matrix);
    GaitSnapshot snapshot;
    if (gait_world_snapshot(world, &snapshot)) return false;
    mix(hash, &snapshot.hash, sizeof snapshot.hash);
    bool done = !roll_back || (!gait_world_step(world) &&
                               !gait_world_restore(world, snapshot.bytes, snapshot.size));
    gait_snapshot_free(&snapshot);
    return done;
}

uint64_t play_scene(const char *name, const GaitWorldDef *def, int ticks) {
    GaitScene *scene;
    uint64_t hash = 1;
    uint32_t seed = 1;
    bool going = gait_scene_open(name, def, &scene) == GAIT_OK;
    GaitWorld *world = going ? gait_scene_world(scene) : NULL;
    for (int tick = 0; going && tick < ticks; tick++)
        going = (tick % 20 || press_keys(world, &seed)) && !gait_world_step(world) &&
                (tick % 10 != 9 || note_state(world, &hash, tick == 99));
    if (!going) printf("%s: %s\n", name, gait_scene_error(scene));
    gait_scene_close(scene);
    return going ? hash : 0;
}

static bool add_ground(GaitWorld *world) {
    enum { SIDE = 33 };
    float vertices[SIDE * SIDE][3];
    uint32_t indices[(SIDE - 1) * (SIDE - 1)][6], quads = 0, seed = 2;
    for (uint32_t at = 0; at < SIDE * SIDE; at++) {
        int x = (int)at % SIDE, z = (int)at / SIDE;
        vertices[at][0] = (float)(4 * x - 64);
        vertices[at][1] = (float)roll(&seed, 256) / 128 - 2;
        vertices[at][2] = (float)(4 * z - 64);
        uint32_t quad[] = {at, at - SIDE, at - SIDE - 1, at, at - SIDE - 1, at - 1};
        if (x && z) memcpy(indices[quads++], quad, sizeof quad);
    }
    GaitBodyDef ground = gait_body_def_default(), wall = ground;
    ground.shape = GAIT_MESH;
    ground.vertices = *vertices;
    ground.indices = *indices;
    ground.vertex_count = COUNT_OF(vertices);
    ground.triangle_count = 2 * COUNT_OF(indices);
    wall.size = (GaitVec3){12, 3, 1};
    wall.moving = true;
    GaitBodyId id;
    return !gait_world_add_body(world, &ground, &id) && !gait_world_add_body(world, &wall, &id) &&
           !gait_body_set_velocity(world, id, (GaitVec3){0.1, 0, 0}, (GaitVec3){0, 25, 0});
}

uint64_t play_crowd(const GaitWorldDef *def, int characters, int ticks) {
    GaitWorld *world;
    GaitCharacterId ids[2000];
    if (characters > (int)COUNT_OF(ids) || gait_world_create(def, &world)) return 0;
    bool going = add_ground(world);
    for (int i = 0; going && i < characters; i++) {
        GaitCharacterDef character = gait_character_def_default();
        int row = i / 32;
        character.position = (GaitVec3){i % 32 - 16, 0.25, row - 8};
        going = !gait_world_add_character(world, &character, ids + i) &&
                !gait_character_set_action(world, ids[i], "forward", 1);
    }
    for (int tick = 0; going && tick < ticks; tick++) {
        for (int i = 0; i < characters; i++)
            gait_character_set_yaw(world, ids[i], (37 * i + 3 * tick) % 360);
        going = !gait_world_step(world);
    }
    GaitSnapshot snapshot = {0};
    if (!going || gait_world_snapshot(world, &snapshot)) puts("the crowd failed");
    uint64_t hash = snapshot.hash;
    gait_snapshot_free(&snapshot);
    gait_world_destroy(world);
    return hash;
}

bool play_runaway(const char *loop) {
    char text[400];
    snprintf(text, sizeof text, "return require('gait').scene { update = function() %s end }",
             loop);
    const ArchiveFile archive[] = {{"/loop.lua", .bytes = text}, {0}};
    GaitWorldDef def = gait_world_def_default();
    def.files = archive_files(archive);
    GaitScene *scene;
    bool stopped = !gait_scene_open("loop.lua", &def, &scene) &&
                   gait_world_step(gait_scene_world(scene)) == GAIT_SCRIPT &&
                   strstr(gait_scene_error(scene), "loop.lua:1: the script ran for too long") &&
                   gait_world_step(gait_scene_world(scene)) == GAIT_OK;
    gait_scene_close(scene);
    return stopped;
}

#if defined(__x86_64__)

#include <xmmintrin.h>

void disturb_float_mode(void) {
    fesetround(FE_UPWARD);
    unsigned traps = _MM_MASK_INVALID | _MM_MASK_DIV_ZERO | _MM_MASK_OVERFLOW, flush = 0x8040;
    _mm_setcsr((_mm_getcsr() | flush) & ~traps);
}

uint64_t float_mode(void) {
    uint16_t x87;
    __asm__ volatile("fnstcw %0" : "=m"(x87));
    return (uint64_t)x87 << 32 | (_mm_getcsr() & ~_MM_EXCEPT_MASK);
}

#elif defined(__aarch64__)

void disturb_float_mode(void) {
    fesetround(FE_UPWARD);
    __asm__ volatile("msr fpcr, %0" : : "r"(float_mode() | 1 << 24));
}

uint64_t float_mode(void) {
    uint64_t mode;
    __asm__ volatile("mrs %0, fpcr" : "=r"(mode));
    return mode;
}

#else

void disturb_float_mode(void) {}
uint64_t float_mode(void) { return 0; }

#endif

void restore_float_mode(void) { fesetenv(FE_DFL_ENV); }

/* Posing many characters at once. */
#include "fixture.h"

#include "gait/drawing.h"

#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>

#define CROWD 200
#define TICKS 12
#define MAX_JOINTS 32
#define CHAIN 2047
/* What the chain's matrices take, and the least that every system allows. */
#define SMALL_STACK ((size_t)128 * 1024)

typedef struct Job {
    GaitJob *job;
    void *context;
    int index;
} Job;

static void *run_job(void *argument) {
    const Job *job = argument;
    job->job(job->context, job->index);
    return NULL;
}

/* `user` counts the calls. */
static void run_on_small_stacks(void *user, GaitJob *job, void *context, int count) {
    pthread_t threads[2];
    Job jobs[2] = {{job, context, 0}, {job, context, 1}};
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    assert_int_equal(pthread_attr_setstacksize(&attributes, SMALL_STACK), 0);
    assert_int_equal(count, 2);
    for (int i = 0; i < 2; i++)
        assert_int_equal(pthread_create(&threads[i], &attributes, run_job, &jobs[i]), 0);
    for (int i = 0; i < 2; i++) pthread_join(threads[i], NULL);
    pthread_attr_destroy(&attributes);
    ++*(int *)user;
}

/* Each node is 1 mm above the one before, and the last is a triangle. */
static void write_files(void) {
    write_bytes_to("chain.bin", (float[]){0, 0, 0, 1, 0, 0, 0, 1, 0}, 9 * sizeof(float));
    FILE *file = fopen("chain.gltf", "w");
    fputs("{\"asset\": {\"version\": \"2.0\"}, \"nodes\": [", file);
    for (int i = 1; i < CHAIN; i++)
        fprintf(file, "{\"translation\": [0, 0.001, 0], \"children\": [%d]}, ", i);
    fputs("{\"translation\": [0, 0.001, 0], \"mesh\": 0}], "
          "\"meshes\": [{\"primitives\": [{\"attributes\": {\"POSITION\": 0}}]}], "
          "\"accessors\": [{\"bufferView\": 0, \"componentType\": 5126, \"count\": 3, "
          "\"type\": \"VEC3\"}], \"bufferViews\": [{\"buffer\": 0, \"byteLength\": 36}], "
          "\"buffers\": [{\"uri\": \"chain.bin\", \"byteLength\": 36}]}",
          file);
    assert_int_equal(fclose(file), 0);
}

static void many_are_posed_as_each_is_alone(void **state) {
    FIXTURE;
    static GaitJoint together[TICKS][CROWD][MAX_JOINTS], alone[MAX_JOINTS];
    GaitPoseRequest requests[CROWD];
    for (int i = 0; i < CROWD; i++) {
        int row = i / 20;
        GaitCharacterId id = add_character(world, "humanoid", VEC(i % 20 - 10, 0, 2 + 2 * row));
        requests[i] = (GaitPoseRequest){.character = id, .capacity = MAX_JOINTS};
        OK(gait_character_set_action(world, id, "forward", (double)i / CROWD));
    }
    GaitSnapshot start;
    OK(gait_world_snapshot(world, &start));
    int *jobs_run = f->def.jobs.user;
    *jobs_run = 0;
    for (int tick = 0; tick < TICKS; tick++) {
        step(world, 1);
        for (int i = 0; i < CROWD; i++) requests[i].joints = together[tick][i];
        OK(gait_world_pose(world, 1, requests, CROWD));
    }
    assert_int_equal(*jobs_run, TICKS);

    OK(gait_world_restore(world, start.bytes, start.size));
    gait_snapshot_free(&start);
    for (int tick = 0; tick < TICKS; tick++) {
        step(world, 1);
        for (int i = 0; i < CROWD; i++) {
            size_t count = gait_character_pose(world, requests[i].character, alone, MAX_JOINTS);
            assert_int_equal(requests[i].joint_count, count);
            for (size_t k = 0; k < count; k++)
                assert_memory_equal(together[tick][i][k].matrix, alone[k].matrix,
                                    sizeof alone->matrix);
        }
    }
}

static void a_list_is_refused_whole_and_a_short_one_is_not_overrun(void **state) {
    FIXTURE;
    GaitJoint joints[3] = {[2] = {.parent = 99}};
    GaitPoseRequest requests[] = {{.character = hero, .joints = joints, .capacity = 2},
                                  {.character = hero}};
    FAILS(gait_world_pose(world, 1, requests, 2), GAIT_BAD_VALUE, "twice");
    requests[1].character = 12345;
    FAILS(gait_world_pose(world, 1, requests, 2), GAIT_STALE, "no such character");
    FAILS(gait_world_pose(world, 2, requests, 1), GAIT_BAD_VALUE, "'alpha'");
    assert_null(joints[0].name);
    requests[1].character = add_character(world, NULL, VEC(5, 0, 0));
    OK(gait_world_pose(world, 0.5, requests, 2));
    assert_true(requests[0].joint_count > 2 && joints[1].name && joints[2].parent == 99);
    assert_int_equal(requests[1].joint_count, 0);
    assert_vec_near(requests[1].position, 5, 0, 0, 0.01);
}

static void the_largest_rig_is_posed_on_a_small_stack(void **state) {
    FIXTURE;
    GaitCharacterDef def = gait_character_def_default();
    def.description = MAP(gait_entry("rig", gait_string("chain.gltf")));
    GaitPoseRequest requests[CROWD] = {0};
    for (int i = 0; i < CROWD; i++)
        OK(gait_world_add_character(world, &def, &requests[i].character));
    GaitJoint *joints = calloc(CHAIN + 1, sizeof *joints);
    requests[0].joints = joints;
    requests[0].capacity = CHAIN + 1;
    int *jobs_run = f->def.jobs.user;
    *jobs_run = 0;
    OK(gait_world_pose(world, 1, requests, CROWD));
    assert_int_equal(*jobs_run, 1);
    assert_near(joints[requests[0].joint_count - 1].matrix[13], CHAIN * 0.001, 1e-3);
    free(joints);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WORLD_TEST(many_are_posed_as_each_is_alone),
        WORLD_TEST(a_list_is_refused_whole_and_a_short_one_is_not_overrun),
        WORLD_TEST(the_largest_rig_is_posed_on_a_small_stack),
    };
    GaitWorldDef def = gait_world_def_default();
    int jobs_run = 0;
    def.threads = 2;
    def.jobs.user = &jobs_run;
    def.jobs.run = run_on_small_stacks;
    GaitCharacterDef hero = gait_character_def_default();
    hero.file = "humanoid";
    return run_on_every_world(tests, sizeof tests / sizeof *tests, &def, &hero, write_files);
}

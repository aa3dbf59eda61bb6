/* The motor alone: a character walks up a step and jumps, and the loop reads its events. */
#include <gait/world.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void check(GaitStatus status) {
    if (status == GAIT_OK) return;
    fprintf(stderr, "gait: %s\n", gait_status_text(status));
    exit(1);
}

static void build_level(GaitWorld *world) {
    static const float corners[] = {-20, 0, -20, -20, 0, 20, 20, 0, 20, 20, 0, -20};
    static const uint32_t triangles[] = {0, 1, 2, 0, 2, 3};
    GaitBodyDef ground = gait_body_def_default();
    ground.shape = GAIT_MESH;
    ground.vertices = corners;
    ground.vertex_count = 4;
    ground.indices = triangles;
    ground.triangle_count = 2;
    check(gait_world_add_body(world, &ground, NULL));

    GaitBodyDef step = gait_body_def_default();
    step.size = (GaitVec3){4, 0.3, 12};
    step.position = (GaitVec3){0, 0.15, -8};
    check(gait_world_add_body(world, &step, NULL));
}

int main(void) {
    GaitWorld *world;
    GaitWorldDef settings = gait_world_def_default();
    check(gait_world_create(&settings, &world));
    build_level(world);

    GaitCharacterId hero;
    GaitCharacterDef body = gait_character_def_default();
    check(gait_world_add_character(world, &body, &hero));
    check(gait_character_set_action(world, hero, "forward", 1));

    GaitCharacterState state;
    for (int tick = 1; tick <= 180; tick++) {
        if (tick == 90) check(gait_character_impulse(world, hero, (GaitVec3){0, 5, 0}));
        check(gait_world_step(world));
        check(gait_character_state(world, hero, &state)); /* a game would draw it here */

        size_t count;
        const GaitEvent *events = gait_world_events(world, &count);
        for (size_t i = 0; i < count; i++)
            if (strcmp(events[i].name, "grounded") == 0)
                printf("tick %d: %s\n", tick, events[i].is ? "landed" : "took off");
    }
    printf("stands at height %.1f, %.0f m on\n", state.position.y, -state.position.z);
    gait_world_destroy(world);
    return 0;
}

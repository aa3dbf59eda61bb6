/* For spec/c_api: `properties` lists those of each type, and `play` prints hashes of some play. */
#include "gait/world.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

static void list_properties(void) {
    static const char *const nouns[] = {"world", "character", "body", "camera"};
    GaitField fields[256];
    for (int type = 0; type < 4; type++)
        for (size_t i = gait_type_properties(GAIT_TYPE_WORLD + type, fields, 256); i-- > 0;)
            printf("%s.%s\n", nouns[type], fields[i].name);
}

#define MUST(call)                                                                                 \
    if (call) fprintf(stderr, "%s: %s\n", #call, gait_world_error(world)), exit(1)

static void run(GaitWorld *world, int ticks) {
    uint64_t hash;
    for (int i = 0; i < ticks; i++) MUST(gait_world_step(world));
    MUST(gait_world_hash(world, &hash));
    printf("%016" PRIx64 "\n", hash);
}

/* As spec/c_api/same_play_spec.lua does. */
static void play(void) {
    GaitWorld *world = NULL;
    GaitBodyId lift;
    GaitCharacterId walker, hero;
    GaitBodyDef body = gait_body_def_default();
    GaitCharacterDef character = gait_character_def_default();
    MUST(gait_world_create(NULL, &world));
    body.position.y = -0.5, body.size = (GaitVec3){60, 1, 60};
    MUST(gait_world_add_body(world, &body, NULL));
    body.position.y = 0, body.size = (GaitVec3){4, 0.4, 4}, body.moving = true, body.name = "lift";
    MUST(gait_world_add_body(world, &body, &lift));
    MUST(gait_body_set_velocity(world, lift, (GaitVec3){0, 0.5, 0}, (GaitVec3){0, 20, 0}));
    character.position.x = 8, character.radius = 0.25;
    MUST(gait_world_add_character(world, &character, &walker));
    MUST(gait_character_set_param(world, walker, "speed", 2.5));
    MUST(gait_character_set_action(world, walker, "forward", 1));
    run(world, 30);

    character = gait_character_def_default();
    character.file = "humanoid", character.name = "hero", character.position.y = 1;
    MUST(gait_world_add_character(world, &character, &hero));
    MUST(gait_character_set_input_map(world, hero, gait_string("default")));
    MUST(gait_world_add_camera(world, hero, gait_string("combat")));
    MUST(gait_script_set(world, hero, "abilities/jump", "height", gait_number(2.5)));
    run(world, 30);

    MUST(gait_world_feed(world, "key:w", 1, 1));
    MUST(gait_world_feed(world, "mouse:x", 300, 1));
    MUST(gait_character_start(world, hero, "jump"));
    MUST(gait_camera_shake(world, hero, 2, 0.5));
    MUST(gait_character_step(world, hero, 6, NULL, 0));
    run(world, 120);
    gait_world_destroy(world);
}

int main(int count, char **arguments) {
    if (count > 1 && strcmp(arguments[1], "properties") == 0)
        list_properties();
    else
        play();
    return 0;
}

/* Gait inside an engine that has its own level, moving platform, window and renderer.
 *
 * WASD and the mouse move, Space jumps, and Escape quits. Backspace rolls the character back by two
 * seconds, while the rest of the world goes on.
 *
 * `engine FRAMES [SCREENSHOT.bmp]` plays by itself for that many frames instead. */
#include "renderer.h"

#include <gait/world.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum { TICK_RATE = 60, HISTORY = 2 * TICK_RATE };

/* The engine's level: a yard, and a ramp up to a terrace. */
// clang-format off
static const float LEVEL_VERTICES[] = {
    -12, 0,  6,    12, 0,  6,    12, 0, -16,   -12, 0, -16,
     -2, 0, -3,     2, 0, -3,     2, 1.5f, -8,  -2, 1.5f, -8,
      2, 1.5f, -12, -2, 1.5f, -12, 2, 0, -12,    -2, 0, -12,
};
static const uint32_t LEVEL_INDICES[] = {
    0, 1, 2,   0, 2, 3,                           /* the yard */
    4, 5, 6,   4, 6, 7,    7, 6, 8,   7, 8, 9,    /* the ramp and the terrace */
    5, 10, 6,  6, 10, 8,   4, 7, 11,  7, 9, 11,   /* their sides */
    8, 10, 11, 8, 11, 9,                          /* and back */
};
// clang-format on
static const size_t LEVEL_TRIANGLES = sizeof LEVEL_INDICES / sizeof *LEVEL_INDICES / 3;
static const size_t YARD_TRIANGLES = 2;
static const float GRASS[] = {0.45f, 0.6f, 0.4f}, STONE[] = {0.82f, 0.8f, 0.76f};
static const GaitVec3 PLATFORM_SIZE = {3, 0.3, 3};

typedef struct Game {
    GaitWorld *world;
    GaitBodyId platform;
    GaitCharacterId hero;
    int tick;
    GaitSnapshot history[HISTORY]; /* the hero before each of the last ticks */
} Game;

static void check(const Game *game, GaitStatus status) {
    if (status == GAIT_OK) return;
    fprintf(stderr, "gait: %s\n",
            game->world ? gait_world_error(game->world) : gait_status_text(status));
    exit(1);
}

/* The engine animates the platform, to and from the terrace. */
static GaitVec3 platform_position(int tick) {
    return (GaitVec3){6 + 2.4 * cos((double)tick / TICK_RATE), 1.35, -10};
}

/* Both bodies are external: they are the engine's, and no restore touches them. */
static void add_level(Game *game) {
    GaitBodyDef level = gait_body_def_default();
    level.shape = GAIT_MESH;
    level.vertices = LEVEL_VERTICES;
    level.vertex_count = sizeof LEVEL_VERTICES / sizeof *LEVEL_VERTICES / 3;
    level.indices = LEVEL_INDICES;
    level.triangle_count = LEVEL_TRIANGLES;
    level.external = true;
    check(game, gait_world_add_body(game->world, &level, NULL));

    GaitBodyDef platform = gait_body_def_default();
    platform.size = PLATFORM_SIZE;
    platform.position = platform_position(0);
    platform.moving = platform.external = true;
    check(game, gait_world_add_body(game->world, &platform, &game->platform));
}

static void add_hero(Game *game) {
    GaitWorld *world = game->world;
    GaitCharacterDef hero = gait_character_def_default();
    hero.file = "humanoid";
    check(game, gait_world_add_character(world, &hero, &game->hero));
    check(game, gait_character_set_input_map(world, game->hero, gait_string("default")));

    check(game, gait_script_set(world, game->hero, "motor", "speed", gait_number(4.5)));
    check(game, gait_script_set(world, game->hero, "abilities/jump", "height", gait_number(1.5)));

    check(game, gait_character_set_look(world, game->hero, 0, -15));
    check(game, gait_world_add_camera(world, game->hero, gait_string("adventure")));
}

static void tick(Game *game) {
    GaitSnapshot *oldest = &game->history[game->tick++ % HISTORY];
    gait_snapshot_free(oldest);
    check(game, gait_character_snapshot(game->world, game->hero, oldest));

    /* Unlike a teleport, a new pose carries whoever stands on the body. */
    GaitQuat upright = {0, 0, 0, 1};
    check(game,
          gait_body_set_pose(game->world, game->platform, platform_position(game->tick), upright));
    check(game, gait_world_step(game->world));

    size_t count;
    const GaitEvent *events = gait_world_events(game->world, &count);
    for (size_t i = 0; i < count; i++)
        if (events[i].ability && events[i].is)
            printf("tick %d: %s\n", (int)events[i].tick, events[i].ability);
}

static void report(const Game *game, const char *when) {
    GaitCharacterState hero;
    GaitVec3 platform;
    check(game, gait_character_state(game->world, game->hero, &hero));
    check(game, gait_body_pose(game->world, game->platform, &platform, NULL));
    printf("%s: hero at (%.2f, %.2f, %.2f)%s, platform at %.2f\n", when, hero.position.x,
           hero.position.y, hero.position.z, hero.ground_body == game->platform ? " riding" : "",
           platform.x);
}

static void roll_back(Game *game) {
    const GaitSnapshot *then = &game->history[game->tick < HISTORY ? 0 : game->tick % HISTORY];
    if (!then->bytes) return;
    report(game, "before the rollback");
    check(game, gait_character_restore(game->world, game->hero, then->bytes, then->size));
    report(game, "after the rollback");
}

/* `alpha` is how far the frame is from the last tick but one to the last. */
static void draw(const Game *game, double alpha) {
    GaitCameraState camera;
    check(game, gait_camera_interpolate(game->world, game->hero, alpha, &camera));
    renderer_begin(&camera);
    renderer_draw_mesh(LEVEL_VERTICES, LEVEL_INDICES, YARD_TRIANGLES, GRASS);
    renderer_draw_mesh(LEVEL_VERTICES, LEVEL_INDICES + 3 * YARD_TRIANGLES,
                       LEVEL_TRIANGLES - YARD_TRIANGLES, STONE);

    GaitVec3 position;
    GaitQuat rotation;
    check(game, gait_body_interpolate(game->world, game->platform, alpha, &position, &rotation));
    renderer_draw_box(position, rotation, PLATFORM_SIZE);

    const GaitModel *model;
    GaitDrawnCharacter hero;
    check(game, gait_character_model(game->world, game->hero, &model));
    check(game, gait_character_interpolate(game->world, game->hero, alpha, &hero));
    renderer_draw_skin(model, &hero);
}

/* Returns the player's events to the input map. False once they quit. */
static bool read_devices(Game *game) {
    static const char *const controls[SDL_NUM_SCANCODES] = {[SDL_SCANCODE_W] = "key:w",
                                                            [SDL_SCANCODE_A] = "key:a",
                                                            [SDL_SCANCODE_S] = "key:s",
                                                            [SDL_SCANCODE_D] = "key:d",
                                                            [SDL_SCANCODE_C] = "key:c",
                                                            [SDL_SCANCODE_SPACE] = "key:space",
                                                            [SDL_SCANCODE_LSHIFT] =
                                                                "key:left_shift"};
    for (SDL_Event event; SDL_PollEvent(&event);) {
        if (event.type == SDL_QUIT) return false;
        if (event.type == SDL_MOUSEMOTION) {
            check(game, gait_world_feed(game->world, "mouse:x", event.motion.xrel, 1));
            check(game, gait_world_feed(game->world, "mouse:y", event.motion.yrel, 1));
        }
        if (event.type != SDL_KEYDOWN && event.type != SDL_KEYUP) continue;
        SDL_Scancode key = event.key.keysym.scancode;
        bool down = event.type == SDL_KEYDOWN;
        if (key == SDL_SCANCODE_ESCAPE) return false;
        if (key == SDL_SCANCODE_BACKSPACE && down && !event.key.repeat) roll_back(game);
        if (controls[key]) check(game, gait_world_feed(game->world, controls[key], down, 1));
    }
    return true;
}

static void play(Game *game, SDL_Window *window) {
    double ticks_due = 0;
    SDL_SetRelativeMouseMode(SDL_TRUE);
    for (Uint64 last = SDL_GetPerformanceCounter(); read_devices(game);) {
        Uint64 now = SDL_GetPerformanceCounter();
        double seconds = (double)(now - last) / (double)SDL_GetPerformanceFrequency();
        last = now;
        ticks_due +=
            fmin(seconds, 0.25) * TICK_RATE; /* after a stall, it does not try to catch up */
        while (ticks_due >= 1) {
            tick(game);
            ticks_due--;
        }
        draw(game, ticks_due);
        SDL_GL_SwapWindow(window);
    }
}

/* Runs up the ramp, jumps onto the platform, rides it and rolls back, at a tick to a frame. */
static void play_demo(Game *game, SDL_Window *window, long frames) {
    static const struct {
        int frame;
        const char *control;
        double value;
    } script[] = {{0, "key:w", 1},       {130, "mouse:x", 900}, {148, "key:space", 1},
                  {158, "key:space", 0}, {178, "key:w", 0},     {220, "mouse:x", 1500}};
    for (long frame = 0; frame < frames; frame++) {
        if (frame > 0) SDL_GL_SwapWindow(window);
        for (size_t i = 0; i < sizeof script / sizeof *script; i++)
            if (script[i].frame == frame)
                check(game, gait_world_feed(game->world, script[i].control, script[i].value, 1));
        if (frame == 260) roll_back(game);
        tick(game);
        draw(game, 0.5);
    }
    report(game, "at the end");
}

int main(int count, char **arguments) {
    SDL_Window *window = renderer_open("Gait in an engine");
    if (!window) {
        fprintf(stderr, "cannot open a window: %s\n", SDL_GetError());
        return 1;
    }
    Game game = {0};
    GaitWorldDef settings = gait_world_def_default();
    settings.tick_rate = TICK_RATE;
    check(&game, gait_world_create(&settings, &game.world));
    add_level(&game);
    add_hero(&game);

    if (count > 1)
        play_demo(&game, window, strtol(arguments[1], NULL, 10));
    else
        play(&game, window);
    bool failed = count > 2 && !renderer_save(arguments[2]);
    if (failed) fprintf(stderr, "cannot save the screenshot: %s\n", SDL_GetError());

    for (int i = 0; i < HISTORY; i++) gait_snapshot_free(&game.history[i]);
    gait_world_destroy(game.world);
    renderer_close(window);
    return failed;
}

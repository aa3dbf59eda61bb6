/* Two scripted worlds stay in step although one hears of the player's input late. It guesses that
 * the input has not changed, and on learning otherwise restores a snapshot and plays forward again.
 */
#include <gait/scene.h>
#include <stdio.h>
#include <stdlib.h>

enum { TICKS = 300, DELAY = 6 };

typedef struct Input {
    bool right, jump;
} Input;

static void check(const GaitWorld *world, GaitStatus status) {
    if (status == GAIT_OK) return;
    fprintf(stderr, "gait: %s\n", gait_world_error(world));
    exit(1);
}

static GaitScene *open_scene(void) {
    GaitScene *scene;
    if (gait_scene_open("playground", NULL, &scene) == GAIT_OK) return scene;
    fprintf(stderr, "gait: %s\n", gait_scene_error(scene));
    exit(1);
}

static Input input_at(int tick) { return (Input){tick / 45 % 2 == 1, tick % 100 > 80}; }

static void play(GaitWorld *world, Input input) {
    check(world, gait_world_feed(world, "key:w", 1, 1));
    check(world, gait_world_feed(world, "key:d", input.right, 1));
    check(world, gait_world_feed(world, "key:space", input.jump, 1));
    check(world, gait_world_step(world));
}

int main(void) {
    GaitScene *scenes[] = {open_scene(), open_scene()};
    GaitWorld *sender = gait_scene_world(scenes[0]), *receiver = gait_scene_world(scenes[1]);
    GaitSnapshot before[TICKS + 1] = {{0}}; /* the receiver's world before each tick */
    Input guess = {false, false};
    int next = 0, rollbacks = 0;

    for (int now = 0; now < TICKS + DELAY; now++) {
        if (now < TICKS) play(sender, input_at(now));
        int heard = now - DELAY;
        if (heard >= 0 &&
            (input_at(heard).right != guess.right || input_at(heard).jump != guess.jump)) {
            check(receiver, gait_world_restore(receiver, before[heard].bytes, before[heard].size));
            guess = input_at(heard);
            next = heard;
            rollbacks++;
        }
        for (; next <= now && next < TICKS; next++) {
            gait_snapshot_free(&before[next]);
            check(receiver, gait_world_snapshot(receiver, &before[next]));
            play(receiver, guess);
        }
        if (heard >= 0) gait_snapshot_free(&before[heard]); /* that tick is now certain */
    }

    uint64_t sent, received;
    check(sender, gait_world_hash(sender, &sent));
    check(receiver, gait_world_hash(receiver, &received));
    printf("%s after %d rollbacks\n", sent == received ? "in step" : "out of step", rollbacks);
    gait_scene_close(scenes[0]);
    gait_scene_close(scenes[1]);
    return sent != received;
}

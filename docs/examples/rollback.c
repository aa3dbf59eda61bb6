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

static void check(const GaitScene *scene, GaitStatus status) {
    if (status == GAIT_OK) return;
    fprintf(stderr, "gait: %s\n",
            status == GAIT_SCRIPT ? gait_scene_error(scene) : gait_status_text(status));
    exit(1);
}

static GaitScene *open_scene(void) {
    GaitScene *scene;
    GaitWorldDef settings = gait_world_def_default();
    GaitStatus status = gait_scene_open("playground", &settings, &scene);
    check(scene, status);
    return scene;
}

static Input input_at(int tick) { return (Input){tick / 45 % 2 == 1, tick % 100 > 80}; }

static void play(GaitScene *scene, Input input) {
    check(scene, gait_world_feed(gait_scene_world(scene), "key:w", 1, 1));
    check(scene, gait_world_feed(gait_scene_world(scene), "key:d", input.right, 1));
    check(scene, gait_world_feed(gait_scene_world(scene), "key:space", input.jump, 1));
    check(scene, gait_world_step(gait_scene_world(scene)));
}

int main(void) {
    GaitScene *sender = open_scene(), *receiver = open_scene();
    GaitSnapshot before[TICKS + 1] = {{0}}; /* the receiver's world before each tick */
    Input guess = {false, false};
    int next = 0, rollbacks = 0;

    for (int now = 0; now < TICKS + DELAY; now++) {
        if (now < TICKS) play(sender, input_at(now));
        int heard = now - DELAY;
        if (heard >= 0 &&
            (input_at(heard).right != guess.right || input_at(heard).jump != guess.jump)) {
            check(receiver, gait_world_restore(gait_scene_world(receiver), before[heard].bytes,
                                               before[heard].size));
            guess = input_at(heard);
            next = heard;
            rollbacks++;
        }
        for (; next <= now && next < TICKS; next++) {
            gait_snapshot_free(&before[next]);
            check(receiver, gait_world_snapshot(gait_scene_world(receiver), &before[next]));
            play(receiver, guess);
        }
        if (heard >= 0) gait_snapshot_free(&before[heard]); /* that tick is now certain */
    }

    GaitSnapshot sent, received;
    check(sender, gait_world_snapshot(gait_scene_world(sender), &sent));
    check(receiver, gait_world_snapshot(gait_scene_world(receiver), &received));
    bool in_step = sent.hash == received.hash;
    printf("%s after %d rollbacks\n", in_step ? "in step" : "out of step", rollbacks);
    gait_snapshot_free(&sent);
    gait_snapshot_free(&received);
    gait_scene_close(sender);
    gait_scene_close(receiver);
    return !in_step;
}

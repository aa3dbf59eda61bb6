#include "world/characters/posing_targets.h"

#include "animation/arms/aim.h"
#include "animation/arms/look_at.h"
#include "animation/arms/reach.h"

/* The goals are blended between ticks in the character's frame. That keeps a hand on a body which
 * is drawn between the same two ticks, however each of them moves. */
void pose_toward_targets(const PoseFrame *frame) {
    const Targets *targets = frame->character->targets;
    if (!targets) return;
    IkGoals goals = targets_goals(targets);
    if (targets->has_before && frame->lag > 0)
        ik_goals_rewind(&goals, &targets->before,
                        frame->lag / (float)character_dt(frame->world, frame->character));
    aim_solve(frame->animator, &goals.aim, frame->pose);
    look_at_solve(&frame->animator->upper_body.look, &goals.look, 1 - goals.aim.weight,
                  frame->pose);
    reach_solve(frame->animator, &goals, frame->pose);
}

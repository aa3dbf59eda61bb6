# Each folder includes only those listed before it.
gait_layer(animation
  SOURCES
    # A skeleton, and the clips that it can play.
    rig/clip.c rig/humanoid.c rig/skeleton.c

    # What every character with one animator shares.
    animator/animator.c animator/blend.c animator/clip_instance.c animator/footfall.c
    animator/mix.c animator/prepare.c animator/stride.c

    # Where one character has got to: the only part that a tick advances.
    playback/playback.c

    # From a playback to each joint's matrix.
    pose/model_pose.c pose/pose.c

    # Solvers that the stages below share.
    ik/two_bone_ik.c

    # Stages that warp the legs and place the feet.
    legs/foot_ik.c legs/foot_placement.c

  USES gait_collision)

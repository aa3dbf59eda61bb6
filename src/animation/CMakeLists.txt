gait_layer(animation
  SOURCES
    animator.c blend.c clip.c foot_placement.c footfall.c foot_ik.c two_bone_ik.c mix.c playback.c pose.c prepare.c
    skeleton.c stride.c clip_instance.c
  USES gait_collision)

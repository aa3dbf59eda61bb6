gait_layer(animation
  SOURCES
    animator.c blend.c clip.c foot.c footfall.c footwork.c limb.c mix.c playback.c pose.c prepare.c
    skeleton.c stride.c take.c
  USES gait_collision)

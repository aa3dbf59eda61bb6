# Compiled once for any processor and, on x86-64, once more for AVX2. See pose/kernels.h.
set(wide_sources pose/local_pose_wide.c pose/model_space_wide.c)

# Each folder includes only those listed before it.
gait_layer(animation
  SOURCES
    # A skeleton, and the clips that it can play.
    rig/clip.c rig/humanoid.c rig/mirror.c rig/opposites.c rig/packed_clip.c rig/skeleton.c

    # What every character with one animator shares.
    animator/animator.c animator/blend.c animator/clip_instance.c animator/clip_store.c
    animator/footfall.c animator/leg.c animator/mix.c animator/prepare.c animator/root_tracks.c
    animator/sole.c animator/stride.c animator/upper_body.c

    # Where one character has got to: the only part that a tick advances.
    playback/cadence.c playback/playback.c playback/pose_state.c

    # From a playback to each joint's matrix.
    pose/clip_blend.c pose/model_pose.c pose/offsets.c pose/pose.c ${wide_sources}

    # Solvers that the stages below share.
    ik/two_bone_ik.c

    # Stages that warp the legs and place the feet.
    legs/foot_ik.c legs/foot_placement.c legs/foot_swing.c legs/foot_track.c legs/footprint.c
    legs/ground.c legs/pelvis.c legs/prediction.c legs/swing_path.c legs/warping.c

    # Stages that aim, look and reach.
    arms/aim.c arms/goals.c arms/limb.c arms/look_at.c arms/reach.c
    legs/foot_contact.c

  USES gait_collision)
gait_wide_sources(animation ${wide_sources} USES gait_collision)

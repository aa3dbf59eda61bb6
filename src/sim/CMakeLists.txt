gait_layer(sim
  SOURCES
    ability.c ability_tick.c actions.c animation.c archive.c camera.c character.c conditions.c
    events.c gravity.c history.c motion.c movement.c names.c numbers.c parameters.c posing.c
    snapshot.c snapshot_character.c tick.c triggers.c world.c
  USES gait_motor gait_animation)

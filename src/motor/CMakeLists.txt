gait_layer(motor
  SOURCES
    state/fields.c state/velocity.c
    neighbours/grid.c neighbours/grid_search.c neighbours/neighbours.c neighbours/occupant.c
    move/control.c move/fences.c move/mover.c move/probe.c move/reshape.c move/room.c move/solver.c
    ground/clearing.c ground/footing.c ground/rest.c ground/sidestep.c ground/slide.c ground/step.c
    ground/walk.c ground/wedge.c
    platforms/carry.c platforms/crush.c platforms/enclosure.c platforms/escape.c platforms/ride.c
    platforms/wait.c
    travel/fly.c travel/stroll.c travel/travel.c travel/veer.c
    crowd/attach.c crowd/bodies.c crowd/change.c crowd/crowd.c crowd/crowd_step.c crowd/hold_back.c
    crowd/sense.c crowd/shove.c crowd/tick.c crowd/workers.c
  USES gait_collision)

gait_layer(motor
  SOURCES
    crowd/attach.c crowd/bodies.c crowd/change.c crowd/crowd.c crowd/crowd_step.c crowd/hold_back.c
    crowd/sense.c crowd/shove.c crowd/tick.c crowd/workers.c
    depenetration/enclosure.c depenetration/escape.c depenetration/penetration.c
    ground/clearing.c ground/rest.c ground/sensors.c ground/sidestep.c ground/slide.c ground/step.c
    ground/walk.c ground/wedge.c
    interaction/interaction.c
    move/contacts.c move/context.c move/control.c move/depenetrate.c move/reshape.c
    move/separation.c move/solver.c
    neighbours/grid.c neighbours/grid_search.c neighbours/neighbours.c neighbours/proxy.c
    platforms/carry.c platforms/crush.c platforms/ride.c platforms/wait.c
    state/fields.c state/velocity.c
    travel/fly.c travel/stroll.c travel/travel.c travel/veer.c
  USES gait_collision)

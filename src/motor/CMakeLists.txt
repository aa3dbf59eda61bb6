gait_layer(motor
  SOURCES
    crowd/attach.c crowd/bodies.c crowd/body_push.c crowd/change.c crowd/crowd.c crowd/crowd_step.c
    crowd/hold_back.c crowd/parallel.c crowd/queries.c crowd/riders.c crowd/stopped.c crowd/tick.c crowd/workers.c
    depenetration/enclosure.c depenetration/escape.c depenetration/penetration.c
    dynamic/dynamic.c dynamic/mass.c dynamic/push.c dynamic/response.c dynamic/support.c
    give_way/contact_graph.c give_way/give_way.c give_way/push.c give_way/yield.c
    interaction/interaction.c
    move/cast_down.c move/character_planes.c move/contact_filter.c move/contacts.c move/context.c
    move/depenetrate.c move/ground.c move/one_way.c move/one_way_passing.c move/one_way_top.c
    move/setters.c move/solver.c
    neighbours/grid.c neighbours/grid_query.c neighbours/neighbours.c neighbours/piles.c
    neighbours/proxy.c
    platforms/carry.c platforms/crush.c platforms/drop_through.c platforms/ride.c platforms/wait.c
    sensors/ground_sensors.c
    stages/classify.c stages/crease.c stages/integrate.c stages/place_on_hit.c stages/progress.c
    stages/repeated_fall.c stages/rotate.c stages/slide.c stages/snap_down.c stages/stand.c
    stages/step_up.c
    state/fields.c state/velocity.c
    travel/clip_velocity.c travel/substep.c travel/travel.c
  USES gait_collision)

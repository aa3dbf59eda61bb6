gait_layer(motor
  SOURCES attach.c bodies.c carry.c clearing.c crowd.c crowd_step.c crush.c enclosure.c escape.c
          fences.c fields.c fly.c footing.c grid.c grid_search.c motor.c mover.c neighbours.c occupant.c
          reshape.c rest.c ride.c room.c sense.c shove.c sidestep.c solver.c step.c stroll.c
          tick.c travel.c veer.c velocity.c wait.c walk.c wedge.c
  USES gait_collision)

find_package(OpenMP REQUIRED COMPONENTS C)
gait_layer(motor
  SOURCES attach.c bodies.c carry.c clearing.c crowd.c fences.c fields.c fly.c footing.c grid.c grid_search.c motor.c mover.c
          neighbours.c occupant.c reshape.c rest.c ride.c room.c sense.c shove.c sidestep.c
          solver.c step.c stroll.c tick.c travel.c veer.c velocity.c walk.c wedge.c
  USES gait_collision
  PRIVATE OpenMP::OpenMP_C)

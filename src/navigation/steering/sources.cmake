list(APPEND sources
  steering/avoidance.c steering/bottlenecks.c steering/following.c steering/gathering.c
  steering/giving_way.c steering/going_round.c
  steering/obstacles.c steering/path.c steering/sampling.c steering/walls.c)

list(APPEND sources
  links/candidates.c links/clearance.c links/description.c links/lifts.c links/links.c links/move.c
  links/proof.c links/surroundings.c)

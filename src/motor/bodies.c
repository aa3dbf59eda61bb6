/* Changes to bodies, other than their moves. */
#include "motor/crowd.h"

GaitStatus crowd_add_body(Crowd *crowd, const Body *body) { return space_add(crowd->space, body); }

GaitStatus crowd_update_body(Crowd *crowd, const Body *body) {
    return space_update(crowd->space, body);
}

void crowd_remove_body(Crowd *crowd, BodyId id) { space_remove(crowd->space, id); }

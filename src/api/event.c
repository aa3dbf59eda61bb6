/* gait/event.h. */
#include "api/call.h"
#include "world/state/events.h"

const GaitEvent *gait_world_events(const GaitWorld *world, size_t *count) {
    if (count) *count = world ? world->published.list.count : 0;
    return world ? world->published.list.items : NULL;
}

GaitStatus gait_character_emit(GaitWorld *world, GaitCharacterId character, const char *event,
                               const GaitValue *arguments, size_t count) {
    API_CALL;
    FIND_CHARACTER(found, character);
    REQUIRE(event);
    SCOPED_VALUE(list);
    TRY(api_accept_all(world, "arguments", arguments, count, &list));
    RETURN_ENTERED(event_emit(world, found, event, list.table.items, count, 0));
}

#include "api/request.h"

#include "api/scripting.h"
#include "world/objects/characters.h"

static GaitStatus rebuild_archetypes(World *world) {
    RETURN_ENTERED(world_rebuild_archetypes(world));
}

/* The characters that it has already were planned without the library. */
GaitStatus api_need_scripts(World *world) {
    if (world->hooks) return GAIT_OK;
    TRY(scripting_attach(world, NULL, NULL));
    GaitStatus status = rebuild_archetypes(world);
    if (status) scripting_detach(world);
    return status;
}

static GaitStatus replacing(GaitStatus status, GaitStatus refusal) {
    return status == GAIT_SCRIPT ? refusal : status;
}

GaitStatus api_request(World *world, GaitStatus refusal, const char *name, const Value *arguments,
                       size_t count, Value *result) {
    TRY(api_need_scripts(world));
    RETURN_ENTERED(replacing(world_request(world, name, arguments, count, result), refusal));
}

GaitStatus api_invoke(World *world, Value handle, const char *method, Value argument) {
    return api_request(world, GAIT_SCRIPT, "invoke",
                       ARGUMENTS(handle, gait_string(method), argument), NULL);
}

GaitStatus api_give_answer(World *world, const char *name, Value *out) {
    SCOPED_VALUE(answer);
    if (world->hooks)
        TRY(api_request(world, GAIT_SCRIPT, name, NULL, 0, &answer));
    else
        answer = gait_list(NULL, 0);
    api_give(world, &answer, out);
    return GAIT_OK;
}

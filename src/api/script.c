/* gait/script.h, but for what is in parameters.c. */
#include "api/request.h"
#include "api/scripting.h"

GaitStatus gait_world_tuning(GaitWorld *world, GaitValue *out) {
    API_CALL;
    REQUIRE(out);
    return api_give_answer(world, "tuning", out);
}

GaitStatus gait_world_set_tuning(GaitWorld *world, GaitValue tuning) {
    API_CALL;
    ACCEPT(tuning);
    if (!world->hooks && tuning.type == GAIT_TYPE_TABLE && value_is_empty(&tuning)) return GAIT_OK;
    return api_request(world, GAIT_BAD_VALUE, "set_tuning", &tuning, 1, NULL);
}

GaitStatus gait_world_save_tuning(GaitWorld *world) {
    API_CALL;
    return api_request(world, GAIT_BAD_DATA, "save_tuning", NULL, 0, NULL);
}

GaitStatus gait_world_mods(GaitWorld *world, GaitValue *out) {
    API_CALL;
    REQUIRE(out);
    if (world->hooks) return api_give_answer(world, "mods", out);
    GaitEntry none[] = {gait_entry("mods", gait_list(NULL, 0)),
                        gait_entry("conflicts", gait_list(NULL, 0))};
    return api_give_copy(world, gait_map(none, COUNT_OF(none)), out);
}

GaitStatus gait_world_call(GaitWorld *world, const char *module, const char *function,
                           const GaitValue *arguments, size_t count, GaitValue *out) {
    API_CALL;
    REQUIRE(module);
    REQUIRE(function);
    SCOPED_VALUE(list);
    SCOPED_VALUE(result);
    TRY(api_accept_all(world, "arguments", arguments, count, &list));
    Value all[2 + count];
    all[0] = gait_string(module);
    all[1] = gait_string(function);
    for (size_t i = 0; i < count; i++) all[2 + i] = list.table.items[i];
    TRY(api_request(world, GAIT_SCRIPT, "call", all, 2 + count, out ? &result : NULL));
    api_give(world, &result, out);
    return GAIT_OK;
}

GaitStatus gait_world_reload(GaitWorld *world) {
    API_CALL;
    SCOPED_VALUE(waiting);
    if (world->hooks) TRY(api_request(world, GAIT_SCRIPT, "reload", NULL, 0, &waiting));
    return value_text(&waiting) ? world_fail(world, GAIT_BUSY, "%s", value_text(&waiting))
                                : GAIT_OK;
}

GaitStatus gait_world_reload_count(GaitWorld *world, int64_t *out) {
    API_CALL;
    REQUIRE(out);
    Value count = gait_integer(0);
    if (world->hooks) TRY(api_request(world, GAIT_SCRIPT, "reload_count", NULL, 0, &count));
    *out = count.integer;
    return GAIT_OK;
}

GaitStatus gait_world_script_names(GaitWorld *world, const char *folder, GaitValue *out) {
    API_CALL;
    REQUIRE(folder);
    REQUIRE(out);
    SCOPED_VALUE(names);
    TRY(api_request(world, GAIT_SCRIPT, "script_names", ARGUMENTS(gait_string(folder)), &names));
    api_give(world, &names, out);
    return GAIT_OK;
}

GaitStatus gait_world_check(GaitWorld *world, const char *path, GaitValue *out) {
    API_CALL;
    REQUIRE(path);
    REQUIRE(out);
    SCOPED_VALUE(findings);
    TRY(scripting_check(world, path, &findings));
    api_give(world, &findings, out);
    return GAIT_OK;
}

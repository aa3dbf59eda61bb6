#include "gait/beam.h"

#include "api/call.h"
#include "world/abilities/requests.h"
#include "world/beams/beams.h"

GaitBeamDef gait_beam_def_default(void) {
    return (GaitBeamDef){.width = BEAM_WIDTH, .color = BEAM_COLOR};
}

/* Returns an owned table. */
static GaitStatus options_of(World *world, const GaitBeamDef *def, const char *name, Value *out) {
    Value from = def->from.target, to = def->to.target;
    Value spline = def->spline.count ? gait_spline(def->spline) : NIL;
    ACCEPT(from);
    ACCEPT(to);
    ACCEPT(spline);
    if (!world_has(world, &from) || !world_has(world, &to))
        return world_fail(world, GAIT_STALE, "an end of the beam has been removed");
    GaitEntry entries[] = {gait_entry("from", from),
                           gait_entry("from_joint", gait_string(def->from.joint)),
                           gait_entry("from_offset", gait_vec(def->from.offset)),
                           gait_entry("to", to),
                           gait_entry("to_joint", gait_string(def->to.joint)),
                           gait_entry("to_offset", gait_vec(def->to.offset)),
                           gait_entry("spline", spline),
                           gait_entry("width", gait_number(def->width)),
                           gait_entry("sag", gait_number(def->sag)),
                           gait_entry("color", gait_vec(def->color)),
                           gait_entry("name", gait_string(name))};
    return api_options(entries, COUNT_OF(entries), out);
}

GaitStatus gait_world_add_beam(GaitWorld *world, const GaitBeamDef *def, const char *name,
                               GaitBodyId *out) {
    API_CALL;
    REQUIRE(def);
    Value options = NIL;
    BodyId ignored;
    TRY(options_of(world, def, name, &options));
    RETURN_ENTERED(beam_add(world, options, out ? out : &ignored));
}

size_t gait_world_beams(const GaitWorld *world, GaitBodyId *beams, size_t capacity) {
    size_t count = 0;
    for (size_t i = 0; world && i < world->bodies.count; i++)
        if (body_role(world->bodies.items[i]) == ROLE_BEAM)
            LIST_ITEM(beams, capacity, count, world->bodies.items[i]->id);
    return count;
}

GaitStatus gait_character_set_beams(GaitWorld *world, GaitCharacterId character,
                                    const char *ability, const GaitBeamDef *beams, size_t count) {
    API_CALL;
    FIND_CHARACTER(found, character);
    REQUIRE(ability);
    if (count) REQUIRE(beams);
    Ability *named;
    TRY(ability_named(world, found, ability, &named));
    /* One more than there may be is enough to be refused. */
    Value options[MAX_ABILITY_BEAMS + 1] = {0};
    Value list = value_of_list(options, count < COUNT_OF(options) ? count : COUNT_OF(options));
    GaitStatus status = GAIT_OK;
    for (size_t i = 0; !status && i < list.table.length; i++)
        status = options_of(world, &beams[i], NULL, &options[i]);
    if (!status) status = ability_set_beams(world, found, named, &list);
    for (size_t i = 0; i < list.table.length; i++) value_free(&options[i]);
    return api_result(world, status);
}

GaitStatus gait_world_interpolate_beams(GaitWorld *world, double alpha, const GaitDrawnBeam **beams,
                                        size_t *count) {
    API_CALL;
    REQUIRE(beams);
    REQUIRE(count);
    TRY(api_check_number(world, "alpha", alpha, 0, 1));
    Embedding *embedding = world->embedding;
    BeamBuffers *buffers = &embedding->beams;
    embedding->interpolates = true;
    if (!interpolate_beams(&embedding->previous, &(RenderView){world, .alpha = (float)alpha},
                           &buffers->drawn) ||
        !array_reserve(&buffers->lines, buffers->drawn.count))
        return api_result(world, GAIT_NO_MEMORY);
    buffers->points.count = 0;
    for (size_t i = 0; i < buffers->drawn.count; i++) {
        const DrawnBeam *beam = &buffers->drawn.items[i];
        size_t first = buffers->points.count;
        if (!beam_trace(beam, beam->frame, &buffers->points))
            return api_result(world, GAIT_NO_MEMORY);
        buffers->lines.items[i] = (GaitDrawnBeam){NULL, buffers->points.count - first, beam->width,
                                                  point_from_vec3(beam->color)};
    }
    /* Only now have the points stopped moving in memory. */
    for (size_t i = 0, first = 0; i < buffers->drawn.count;
         first += buffers->lines.items[i++].count)
        buffers->lines.items[i].points = buffers->points.items + first;
    *beams = buffers->lines.items;
    *count = buffers->drawn.count;
    return GAIT_OK;
}

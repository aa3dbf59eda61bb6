#include "navigation/links/proof.h"

#include "navigation/links/clearance.h"
#include "navigation/links/surroundings.h"

#include <xxhash.h>

/* Metres round a link within which bodies are copied: room to overshoot, and for probes. */
#define MARGIN 6.0f
#define MAX_ARC 20.0f       /* metres that are added for how high a move may go */
#define MAX_VERDICTS 262144 /* then all are dropped */

enum { VERDICT_UNKNOWN, VERDICT_HOLDS, VERDICT_FAILS, VERDICT_GUESSED };

static Value vec_value(Point point) { return gait_vec((GaitVec3){point.x, point.y, point.z}); }

GaitStatus link_to_value(const Link *link, Value *out) {
    const Value *source = link->move->source;
    GaitEntry entries[] = {
        gait_entry("ability", *value_get(source, "ability")),
        gait_entry("name", gait_string(link->move->name)),
        gait_entry("from", vec_value(link->nav.start)),
        gait_entry("to", vec_value(link->nav.end)),
        gait_entry("run_up", gait_number(link->run_up)),
        gait_entry("style", value_is_nil(value_get(source, "style")) ? gait_boolean(false)
                                                                     : *value_get(source, "style")),
        gait_entry("lift", link->lift ? gait_body(link->lift) : gait_boolean(false)),
    };
    Value table = gait_table((GaitTable){.entries = entries, .count = COUNT_OF(entries)});
    return value_copy(&table, out);
}

static float find_run_up(NavMesh *mesh, const Link *link) {
    NavPlace start;
    NavRayHit hit;
    if (link->move->run_up == 0 || !navmesh_locate(mesh, link->nav.start, &start)) return 0;
    vec3s back = vec3_unit_or(level_offset(link->nav.end, link->nav.start), vec3_of(0, 0, 0));
    navmesh_cast_ray(mesh, start, point_along(start.point, back, link->move->run_up), &hit);
    return hit.fraction * link->move->run_up;
}

static bool gather_bodies(const LinkContext *context, const Link *link, BodyIds *ids) {
    float radius = glms_vec3_norm(point_offset(link->nav.start, link->nav.end)) / 2 + link->run_up +
                   fminf(link->move->obstacle, MAX_ARC) + MARGIN;
    if (!surroundings_gather(context, point_lerp(link->nav.start, link->nav.end, 0.5), radius, ids))
        return false;
    size_t kept = 0;
    for (size_t i = 0; i < ids->count; i++)
        if (ids->items[i] != link->lift) ids->items[kept++] = ids->items[i];
    ids->count = kept;
    return true;
}

/* 0 when memory runs out. `has_surfaces` is as surroundings_write gives it. */
static uint64_t hash_inputs(World *world, uint64_t subject, const Link *link,
                            const Value *described, const BodyIds *ids, bool *has_surfaces) {
    Writer writer = {0};
    write_value(&writer, described);
    for (size_t i = 0; i < ids->count; i++)
        *has_surfaces |=
            surroundings_write(world, space_find(world->space, ids->items[i]), &writer);
    if (link->lift) {
        Body lift = *space_find(world->space, link->lift);
        lift.pose.position = link->stops[0];
        surroundings_write(world, &lift, &writer);
        write_bytes(&writer, &link->stops[1], sizeof(Point));
    }
    uint64_t hash = XXH3_64bits_withSeed(writer.bytes.items, writer.bytes.count, subject) | 1;
    memory_free(writer.bytes.items);
    return world_defer_failure(world, writer.failed ? GAIT_NO_MEMORY : GAIT_OK) ? hash : 0;
}

static int play(World *world, const LinkSubject *subject, const Link *link, const Value *described,
                const BodyIds *ids) {
    Value stops[] = {vec_value(link->stops[0]), vec_value(link->stops[1])}, holds = NIL;
    Value arguments[] = {
        gait_integer((int64_t)subject->hash), subject->description, *described,
        value_of_bytes(ids->count ? (const char *)ids->items : "", ids->count * sizeof(BodyId)),
        link->lift ? value_of_list(stops, COUNT_OF(stops)) : NIL};
    if (!world_defer_failure(
            world, world_request(world, "prove_link", arguments, COUNT_OF(arguments), &holds)))
        return VERDICT_UNKNOWN;
    return value_is_true(&holds) ? VERDICT_HOLDS : VERDICT_FAILS;
}

static int find_verdict(World *world, Prover *prover, const Link *link, const BodyIds *ids,
                        bool *has_surfaces) {
    Value described;
    if (!world_defer_failure(world, link_to_value(link, &described))) return VERDICT_UNKNOWN;
    uint64_t key = hash_inputs(world, prover->subject.hash, link, &described, ids, has_surfaces);
    int verdict = (int)map_get(prover->verdicts, key);
    if (key && verdict == VERDICT_UNKNOWN && !prover->plays_left) verdict = VERDICT_GUESSED;
    if (key && verdict == VERDICT_UNKNOWN) {
        prover->plays_left--;
        verdict = play(world, &prover->subject, link, &described, ids);
        if (prover->verdicts->count >= MAX_VERDICTS) map_clear(prover->verdicts);
        /* Without the memory, it is only proved again. */
        map_set(prover->verdicts, key, (uint64_t)verdict);
    }
    value_free(&described);
    return verdict;
}

Certainty link_prove(const LinkContext *context, Prover *prover, Link *link) {
    link->holds = link->is_played = false;
    if (!clearance_along(context, link)) return CERTAIN;
    link->run_up = find_run_up(context->mesh, link);
    BodyIds ids = {0};
    bool has_surfaces = false;
    int verdict = gather_bodies(context, link, &ids)
                      ? find_verdict(context->world, prover, link, &ids, &has_surfaces)
                      : VERDICT_UNKNOWN;
    memory_free(ids.items);
    link->holds = verdict == VERDICT_HOLDS || verdict == VERDICT_GUESSED;
    if (verdict == VERDICT_GUESSED) return GUESSED;
    link->is_played = verdict != VERDICT_UNKNOWN;
    return link->is_played && !has_surfaces ? CERTAIN : CERTAIN_FOR_NOW;
}

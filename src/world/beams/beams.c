#include "world/beams/beams.h"

#include "world/characters/posing.h"
#include "world/objects/bodies.h"

static const Field keys[] = {
    {.name = "from", .type = FIELD_TARGET},
    {.name = "from_joint", .type = FIELD_STRING},
    {.name = "from_offset", .type = FIELD_VEC},
    {.name = "to", .type = FIELD_TARGET},
    {.name = "to_joint", .type = FIELD_STRING},
    {.name = "to_offset", .type = FIELD_VEC},
    {.name = "spline", .type = FIELD_SPLINE},
    {.name = "width", .type = FIELD_DOUBLE, .min = 1e-3, .max = 100},
    {.name = "sag", .type = FIELD_DOUBLE, .min = -1e4, .max = 1e4},
    {.name = "color", .type = FIELD_COLOR},
};
const FieldTable beam_keys = FIELD_TABLE(keys);

static bool has(const Value *beam, const char *key) { return !value_is_nil(value_get(beam, key)); }

/* A character with no rig has no joints to misspell, and is held by its middle. */
static GaitStatus check_joint(World *world, const Value *beam, const char *end_key,
                              const char *joint_key, Character *usual) {
    const Value *end = value_get(beam, end_key);
    const char *joint = value_text(value_get(beam, joint_key));
    if (!joint) return GAIT_OK;
    if (end->type != GAIT_TYPE_CHARACTER && !(usual && value_is_nil(end)))
        return world_fail(world, GAIT_BAD_VALUE, "'%s' in beam needs '%s' to be a character",
                          joint_key, end_key);
    Character *character = value_is_nil(end) ? usual : world_find_character(world, end->handle.id);
    if (!character || !character->animation) return GAIT_OK;
    return character_find_joint(world, character, joint, &(int32_t){0});
}

/* Puts an owned table in its canonical form. `owner` is NULL unless the beam is an ability's. */
static GaitStatus check(World *world, Value *beam, Character *owner) {
    if (beam->type != GAIT_TYPE_TABLE || beam->table.length)
        return world_fail(world, GAIT_BAD_VALUE, "a beam takes a table of keys, such as 'to'");
    GaitStatus status = fields_check(&beam_keys, 1, beam, "key", "beam", world_error(world));
    if (status) return status;
    if (has(beam, "spline") && (has(beam, "to") || gait_value_number(*value_get(beam, "sag")) != 0))
        return world_fail(world, GAIT_BAD_VALUE, "a beam along a 'spline' has no 'to' or 'sag'");
    if (!has(beam, "spline") && !(has(beam, "to") && (owner || has(beam, "from"))))
        return world_fail(world, GAIT_BAD_VALUE, "a beam needs %s'to', or a 'spline'",
                          owner ? "" : "'from' and ");
    status = check_joint(world, beam, "from", "from_joint", owner);
    return status ? status : check_joint(world, beam, "to", "to_joint", NULL);
}

GaitStatus beam_add(World *world, Value options, BodyId *out) {
    static const char *const of_body[] = {"name", "setup_key", "visible"};
    Value body = NIL, solid = gait_boolean(false), radius = gait_number(MIN_BODY_SIZE);
    GaitStatus status = GAIT_OK;
    for (size_t i = 0; !status && i < COUNT_OF(of_body); i++) {
        status = value_put(&body, PATH(of_body[i]), value_get(&options, of_body[i]));
        value_put(&options, PATH(of_body[i]), &NIL);
    }
    if (value_is_nil(&options)) options = gait_table((GaitTable){0});
    if (!status) status = check(world, &options, NULL);
    if (!status) status = value_put(&body, PATH("beam"), &options);
    if (!status) status = value_put(&body, PATH("solid"), &solid);
    if (!status) status = value_put(&body, PATH("radius"), &radius);
    value_free(&options);
    if (!status) return body_add(world, BODY_SPHERE, NULL, body, false, out);
    value_free(&body);
    return status;
}

Value beam_get(const Value *beam, const char *key) {
    const Field *field = fields_find(beam_keys, key);
    const Value *value = value_get(beam, key);
    /* One that came in a snapshot has not been checked. */
    if (field_fits(field, value)) return *value;
    if (field->type == FIELD_COLOR) return gait_vec(BEAM_COLOR);
    if (field->type == FIELD_VEC) return gait_vec((GaitVec3){0, 0, 0});
    if (field->type == FIELD_DOUBLE) return gait_number(strcmp(key, "width") == 0 ? BEAM_WIDTH : 0);
    return NIL;
}

GaitStatus beam_set(World *world, BodyId id, const char *key, const Value *value) {
    Value beam;
    GaitStatus status = value_copy(body_beam(world_find_body(world, id)), &beam);
    if (!status) status = value_put(&beam, PATH(key), value);
    if (!status) status = check(world, &beam, NULL);
    if (!status)
        status = body_set(world, id, fields_find(body_keys[BODY_KEYS_ATTRIBUTES], "beam"), &beam);
    value_free(&beam);
    return status;
}

GaitStatus ability_set_beams(World *world, Character *character, Ability *ability,
                             const Value *list) {
    if (!ability || !ability->state.active)
        return world_fail(world, GAIT_BAD_VALUE, "only an active ability can show a beam");
    if (list->table.length > MAX_ABILITY_BEAMS)
        return world_fail(world, GAIT_TOO_LARGE, "an ability can show at most %d beams",
                          MAX_ABILITY_BEAMS);
    Value kept = NIL;
    GaitStatus status = list->table.length ? value_copy(list, &kept) : GAIT_OK;
    FOR_EACH_ITEM(beam, &kept)
    if (!status) status = check(world, (Value *)beam, character);
    if (!status) status = value_put(&ability->instance.changes, PATH("overrides", "beams"), &kept);
    value_free(&kept);
    return status;
}

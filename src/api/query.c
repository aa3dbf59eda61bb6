/* gait/query.h. */
#include "api/call.h"
#include "motor/motor.h"
#include "world/queries.h"

GaitCastDef gait_cast_def_default(void) {
    return (GaitCastDef){
        .direction = {0, -1, 0}, .distance = INFINITY, .solids = true, .rotation = {0, 0, 0, 1}};
}

/* `hit` is NULL for a miss. */
static GaitHit public_hit(const Hit *hit) {
    if (!hit) return (GaitHit){0};
    return (GaitHit){.found = true,
                     .point = hit->point,
                     .normal = point_from_vec3(hit->normal),
                     .distance = hit->distance,
                     .body = hit->character ? 0 : hit->body,
                     .character = hit->character,
                     .face_normal = point_from_vec3(hit->face_normal)};
}

static uint32_t layer_bit(const World *world, const char *name) {
    int layer = names_find(&world->names.layers, name);
    return layer == NO_NAME ? 0 : 1u << layer;
}

static GaitStatus read_query(const World *world, const GaitCastDef *def, WorldQuery *out) {
    if (!point_within(def->origin, GAIT_MAX_COORDINATE))
        return api_fail_static(world, GAIT_BAD_VALUE, "'origin' must be within 1e9 m of zero");
    if (!(def->radius >= 0 && def->radius <= MAX_CAST_SIZE) ||
        !point_within(def->extent, MAX_CAST_SIZE))
        return api_fail_static(world, GAIT_BAD_VALUE,
                               "'radius' and the size of 'extent' must be from 0 to 10000 m");
    uint32_t only = def->layer ? layer_bit(world, def->layer) : UINT32_MAX, listed = 0;
    if (!only)
        return api_fail_static(world, GAIT_UNKNOWN_NAME, "'layer' is not one that the world knows");
    for (size_t i = 0; def->layers && def->layers[i]; i++)
        listed |= layer_bit(world, def->layers[i]);
    if (!def->layers || def->except_layers) listed = ~listed;
    *out = (WorldQuery){def->origin,
                        .filter = {.layers = only & listed,
                                   .solids = def->solids,
                                   .triggers = def->triggers,
                                   .ignored = def->ignored_body},
                        .characters = def->characters, .ignored = def->ignored_character,
                        .seen_by = def->seen_by};
    if (def->radius > 0)
        out->capsule = (Capsule){.b = vec3_from_point(def->extent), .radius = (float)def->radius};
    return GAIT_OK;
}

static GaitStatus check_ray(const World *world, GaitVec3 direction, double distance, vec3s *unit) {
    if (!direction_of(direction, unit))
        return api_fail_static(world, GAIT_BAD_VALUE, "'direction' must be finite, and not zero");
    return distance >= 0 ? GAIT_OK
                         : api_fail_static(world, GAIT_BAD_VALUE, "'distance' must be 0 or more");
}

static bool has_box(const GaitCastDef *def) {
    return def->size.x != 0 || def->size.y != 0 || def->size.z != 0;
}

static GaitStatus read_box(const World *world, const GaitCastDef *def, CastBox *out) {
    out->half_size = glms_vec3_scale(vec3_from_point(def->size), 0.5f);
    if (!point_within(def->size, MAX_CAST_SIZE) || !(glms_vec3_min(out->half_size) > 0))
        return api_fail_static(world, GAIT_BAD_VALUE,
                               "'size' must be above 0 and at most 10000 m along each axis");
    if (def->radius > 0)
        return api_fail_static(world, GAIT_BAD_VALUE,
                               "a cast has a 'size' or a 'radius', not both");
    Value given = gait_quat(def->rotation), unit;
    if (field_check(&(Field){.type = FIELD_QUAT}, &given, &unit))
        return api_fail_static(world, GAIT_BAD_VALUE, "'rotation' must be finite, and not zero");
    out->rotation = rotation_of_value(&unit);
    return GAIT_OK;
}

GaitStatus gait_world_cast(const GaitWorld *world, const GaitCastDef *def, GaitHit *out) {
    READ_CALL;
    REQUIRE(def);
    REQUIRE(out);
    WorldQuery query;
    CastBox box = {0};
    vec3s direction;
    Hit hit;
    GaitStatus status = read_query(world, def, &query);
    if (!status) status = check_ray(world, def->direction, def->distance, &direction);
    if (!status && has_box(def)) status = read_box(world, def, &box);
    if (status) return status;
    float distance = (float)def->distance;
    bool found = has_box(def)
                     ? world_cast_box((World *)world, &query, box, direction, distance, &hit)
                     : world_cast((World *)world, &query, direction, distance, &hit);
    *out = public_hit(found ? &hit : NULL);
    return GAIT_OK;
}

GaitStatus gait_world_overlap(const GaitWorld *world, const GaitCastDef *def, GaitHit *hits,
                              size_t capacity, size_t *count) {
    READ_CALL;
    REQUIRE(def);
    REQUIRE_LIST(hits, capacity, count);
    WorldQuery query;
    GaitStatus status = read_query(world, def, &query);
    if (status) return status;
    if (!(query.capsule.radius > 0) || has_box(def))
        return api_fail_static(world, GAIT_BAD_VALUE,
                               "an overlap needs a 'radius', and takes no 'size'");
    /* They are found in the caller's array, and widened in place from the last. */
    _Static_assert(sizeof(Hit) <= sizeof(GaitHit), "there is room");
    Hit none, *narrow = capacity ? (Hit *)hits : &none;
    *count = world_overlap((World *)world, &query, narrow, capacity);
    for (size_t i = *count < capacity ? *count : capacity; i-- > 0;) {
        Hit hit;
        memcpy(&hit, &narrow[i], sizeof hit);
        GaitHit wide = public_hit(&hit);
        memcpy(&hits[i], &wide, sizeof wide);
    }
    return GAIT_OK;
}

static GaitStatus shape_for(World *world, const Character *character, double height,
                            MotorShape *out) {
    TRY(api_check_number(world, "height", height, 0, MAX_HEIGHT));
    *out = height > 0 ? motor_upright_shape(character_radius(character), (float)height)
                      : character->motor.shape;
    return GAIT_OK;
}

GaitStatus gait_character_cast(GaitWorld *world, GaitCharacterId character, GaitVec3 origin,
                               GaitVec3 direction, double distance, double height, GaitHit *out) {
    API_CALL;
    FIND_CHARACTER(found, character);
    REQUIRE(out);
    Motor trial = found->motor;
    vec3s unit;
    Hit hit;
    TRY(api_check_point(world, "origin", origin));
    TRY(check_ray(world, direction, distance, &unit));
    TRY(shape_for(world, found, height, &trial.shape));
    *out = public_hit(
        motor_cast(world_crowd(world), &trial, origin, unit, (float)distance, &hit) ? &hit : NULL);
    return GAIT_OK;
}

GaitStatus gait_character_probe(GaitWorld *world, GaitCharacterId character, GaitVec3 origin,
                                GaitVec3 direction, double distance, GaitHit *out) {
    API_CALL;
    FIND_CHARACTER(found, character);
    REQUIRE(out);
    WorldQuery query = {origin, .filter = motor_query_filter(&found->motor)};
    vec3s unit;
    Hit hit;
    TRY(api_check_point(world, "origin", origin));
    TRY(check_ray(world, direction, distance, &unit));
    *out = public_hit(world_cast(world, &query, unit, (float)distance, &hit) ? &hit : NULL);
    return GAIT_OK;
}

GaitStatus gait_character_fits(GaitWorld *world, GaitCharacterId character, GaitVec3 position,
                               double height, bool *out) {
    API_CALL;
    FIND_CHARACTER(found, character);
    REQUIRE(out);
    MotorShape shape;
    TRY(api_check_point(world, "position", position));
    TRY(shape_for(world, found, height, &shape));
    *out = motor_fits(world_crowd(world), &found->motor, &shape, position);
    return GAIT_OK;
}

/* `ground` is NULL where there is no ground. */
static GaitGround public_ground(const GroundHit *ground) {
    return ground ? (GaitGround){true, ground->depth, point_from_vec3(ground->normal)}
                  : (GaitGround){0};
}

GaitStatus gait_character_ground_below(GaitWorld *world, GaitCharacterId character, double distance,
                                       GaitGround *out) {
    API_CALL;
    FIND_CHARACTER(found, character);
    REQUIRE(out);
    GroundHit ground;
    TRY(api_check_number(world, "distance", distance, 0, INFINITY));
    *out = public_ground(
        motor_ground_below(world->space, &found->motor, (float)distance, &ground) ? &ground : NULL);
    return GAIT_OK;
}

GaitStatus gait_character_ground_at(GaitWorld *world, GaitCharacterId character, double right,
                                    double forward, double distance, GaitGround *out) {
    API_CALL;
    FIND_CHARACTER(found, character);
    REQUIRE(out);
    GroundHit ground;
    TRY(api_check_number(world, "right", right, -MAX_HEIGHT, MAX_HEIGHT));
    TRY(api_check_number(world, "forward", forward, -MAX_HEIGHT, MAX_HEIGHT));
    TRY(api_check_number(world, "distance", distance, 0, INFINITY));
    bool is_there = motor_ground_at(world->space, &found->motor, (float)right, (float)forward,
                                    (float)distance, &ground);
    *out = public_ground(is_there ? &ground : NULL);
    return GAIT_OK;
}

GaitStatus gait_character_contacts(GaitWorld *world, GaitCharacterId character, GaitHit *contacts,
                                   size_t capacity, size_t *count) {
    API_CALL;
    FIND_CHARACTER(found, character);
    REQUIRE_LIST(contacts, capacity, count);
    Hit hits[MOTOR_MAX_CONTACTS];
    size_t touched = motor_contacts(world_crowd(world), &found->motor, hits);
    for (size_t i = 0; i < touched; i++)
        LIST_ITEM(contacts, capacity, *count, public_hit(&hits[i]));
    return GAIT_OK;
}

GaitStatus gait_character_triggers(const GaitWorld *world, GaitCharacterId character,
                                   GaitBodyId *triggers, size_t capacity, size_t *count) {
    READ_CALL;
    FIND_CHARACTER(found, character);
    REQUIRE_LIST(triggers, capacity, count);
    for (size_t i = 0; found->overlaps && i < found->overlaps->inside.count; i++) {
        BodyId trigger = found->overlaps->inside.items[i];
        if (space_find(world->space, trigger)) LIST_ITEM(triggers, capacity, *count, trigger);
    }
    return GAIT_OK;
}

#include "mirror/source.h"

#include "bridge/report.h"
#include "mirror/shapes.h"

#include <stdlib.h>

/* Metres in one tick. A body that goes further has been put there: it carries and pushes no one. */
#define TELEPORT_DISTANCE 4.0

static void report_problem(const Scenery *scenery, Source *source, const char *text) {
    Var node = v_object(source->object);
    if (!is_null(scenery->problems))
        append(scenery->problems, v_string(format("%s: %s", to_text(get(node, "name")), text)));
    else if (!source->has_reported)
        report_warning(node, text);
    source->has_reported = true;
}

void source_clear(Scenery *scenery, Source *source) {
    for (size_t i = 0; i < source->parts.count; i++) {
        TEMPORARIES;
        gait_world_remove_body(scenery->gait, source->parts.items[i].body);
        handles_remove(scenery->handles, gait_body(source->parts.items[i].body));
    }
    free(source->parts.items);
    memset(&source->parts, 0, sizeof source->parts);
}

typedef struct Building {
    Scenery *scenery;
    Source *source;
    GaitBodyDef common;
} Building;

static void listen_for_edits(const Scenery *scenery, Var shape) {
    if (is_null(scenery->on_edit) ||
        to_bool(call(shape, "is_connected", v_name("changed"), scenery->on_edit)))
        return;
    call(shape, "connect", v_name("changed"),
         call(scenery->on_edit, "bind", v_int((int64_t)to_id(shape))));
}

static void add_part(void *context, Var shape, Transform place) {
    TEMPORARIES;
    const Building *building = context;
    Scenery *scenery = building->scenery;
    Source *source = building->source;
    if (is_null(shape)) return;
    listen_for_edits(scenery, shape);
    GaitBodyDef def = building->common;
    Part part = {.offset = transform_times(source->stretch, place)};
    const char *obstacle = shape_describe(shape, &part.offset, &def);
    if (!obstacle) {
        Transform global = source_part_place(source, &part);
        def.position = transform_origin(global), def.rotation = transform_rotation(global);
        if (def.shape == GAIT_MESH || def.shape == GAIT_HEIGHTFIELD) def.mass = 0;
        part.is_dynamic = def.hosted = def.mass > 0;
        if (gait_world_add_body(scenery->gait, &def, &part.body))
            obstacle = gait_world_error(scenery->gait);
    }
    if (obstacle) {
        report_problem(scenery, source,
                       format("characters pass through its %s, because %s",
                              to_text(call(shape, "get_class")), obstacle));
        return;
    }
    list_push(&source->parts, part);
    handles_add(scenery->handles, gait_body(part.body), source->id);
}

static void build(Scenery *scenery, Source *source) {
    TEMPORARIES;
    source_clear(scenery, source);
    source->stretch = transform_stretch(source->transform);
    source->surface_hash = source->mass_hash = 0;
    source->is_asleep = false;
    Var node = v_object(source->object);
    uint32_t layers = collider_layers(node, source->kind);
    if (!layers) return;
    Building building = {scenery, source, gait_body_def_default()};
    GaitBodyDef *def = &building.common;
    Var chosen_layer = collider_chosen_layer(node);
    def->layer = to_bool(chosen_layer) ? to_text(chosen_layer) : layer_name(layers);
    def->name = to_text(get(node, "name"));
    def->external = true;
    def->moving = source->moves;
    def->trigger = source->kind == COLLIDER_AREA;
    if (source->kind == COLLIDER_RIGID && !to_bool(get(node, "freeze")))
        def->mass = to_float(get(node, "mass"));
    collider_visit_shapes(node, source->kind, add_part, &building);
    if (!def->trigger && source->parts.count)
        layers_note_solid(&scenery->layers, def->layer, layers);
}

/* A Dictionary of the fields that its bodies should have. */
static Var read_surface(const Source *source) {
    Var node = v_object(source->object), fields = make(DICTIONARY);
    Var material = source->kind == COLLIDER_GRID ? get(node, "physics_material")
                                                 : get(node, "physics_material_override");
    if (source->kind != COLLIDER_RIGID)
        put(fields, v_string("friction"),
            is_null(material) ? v_float(1) : get(material, "friction"));
    if (source->kind == COLLIDER_STATIC)
        put(fields, v_string("conveyor"), get(node, "constant_linear_velocity"));
    FOR_EACH(name, call(node, "get_meta_list")) {
        Var field = call(name, "trim_prefix", v_string(METADATA_PREFIX));
        if (to_bool(call(name, "begins_with", v_string(METADATA_PREFIX))) &&
            !are_equal(field, v_string("layer")))
            put(fields, field, call(node, "get_meta", name));
    }
    return fields;
}

static void set_field(Scenery *scenery, Source *source, const char *name, Var given) {
    GaitValue value;
    if (!value_to_gait(scenery->handles, v_object(source->object), given, &value)) return;
    bool is_in_world_axes = strcmp(name, "conveyor") == 0 && value.type == GAIT_TYPE_VEC;
    for (size_t i = 0; i < source->parts.count; i++) {
        const Part *part = &source->parts.items[i];
        GaitValue own = is_in_world_axes
                            ? gait_vec(transform_direction(
                                  transform_inverse(source_part_place(source, part)), value.vec))
                            : value;
        if (!gait_body_set(scenery->gait, part->body, name, own)) continue;
        report_problem(scenery, source,
                       format("its %s is left out: %s", name, gait_world_error(scenery->gait)));
        return;
    }
}

void source_refresh(Scenery *scenery, Source *source) {
    TEMPORARIES;
    source->is_due = false;
    uint64_t fingerprint =
        collider_fingerprint(v_object(source->object), source->kind, scenery->edits);
    if (fingerprint != source->fingerprint) {
        if (!source->fingerprint) source->transform = node_transform(source->object);
        source->fingerprint = fingerprint;
        build(scenery, source);
    }
    Var fields = read_surface(source);
    uint32_t surface_hash = (uint32_t)godot.variant_hash(&fields);
    if (surface_hash == source->surface_hash) return;
    source->surface_hash = surface_hash;
    FOR_EACH(name, call(fields, "keys"))
    set_field(scenery, source, to_text(name), at(fields, name));
}

static void rebuild(Scenery *scenery, Source *source) {
    build(scenery, source);
    source_refresh(scenery, source);
}

void source_follow(Scenery *scenery, Source *source) {
    Transform now = node_transform(source->object);
    if (transform_equals(&now, &source->transform)) return;
    if (!transform_has_basis(transform_stretch(now), source->stretch)) {
        source->transform = now;
        rebuild(scenery, source);
        return;
    }
    if (!source->moves) {
        source->moves = true;
        rebuild(scenery, source);
    }
    bool has_jumped =
        vec_length(vec_minus(transform_origin(now), transform_origin(source->transform))) >
        TELEPORT_DISTANCE;
    source->transform = now;
    source->is_asleep = false;
    for (size_t i = 0; i < source->parts.count; i++) {
        const Part *part = &source->parts.items[i];
        if (part->is_dynamic && !has_jumped) continue;
        Transform place = source_part_place(source, part);
        (has_jumped ? gait_body_teleport : gait_body_set_pose)(
            scenery->gait, part->body, transform_origin(place), transform_rotation(place));
    }
}

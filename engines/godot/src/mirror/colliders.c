#include "mirror/colliders.h"

ColliderKind collider_kind(Var node) {
    if (!is_class(node, "CollisionObject3D"))
        return is_class(node, "CSGShape3D") ? COLLIDER_CSG
               : is_class(node, "GridMap")  ? COLLIDER_GRID
                                            : COLLIDER_NONE;
    if (is_class(node, "AnimatableBody3D") || is_class(node, "CharacterBody3D"))
        return COLLIDER_KINEMATIC;
    if (is_class(node, "StaticBody3D")) return COLLIDER_STATIC;
    if (is_class(node, "RigidBody3D")) return COLLIDER_RIGID;
    return is_class(node, "Area3D") ? COLLIDER_AREA : COLLIDER_NONE;
}

/* A body whose process mode is "disabled" leaves Godot's physics, unless it says otherwise. */
static bool has_left_physics(Var body) {
    enum { DISABLE_MODE_REMOVE = 0, PROCESS_MODE_INHERIT = 0, PROCESS_MODE_DISABLED = 4 };
    if (to_bool(call(body, "can_process"))) return false;
    Var node = body;
    while (!is_null(node) && to_int(get(node, "process_mode")) == PROCESS_MODE_INHERIT)
        node = call(node, "get_parent");
    return to_int(get(node, "process_mode")) == PROCESS_MODE_DISABLED &&
           to_int(get(body, "disable_mode")) == DISABLE_MODE_REMOVE;
}

uint32_t collider_layers(Var node, ColliderKind kind) {
    bool collides = kind == COLLIDER_CSG ? to_bool(get(node, "use_collision")) &&
                                               to_bool(call(node, "is_root_shape"))
                                         : kind == COLLIDER_GRID || !has_left_physics(node);
    return collides ? (uint32_t)to_int(get(node, "collision_layer")) : 0;
}

Var collider_chosen_layer(Var node) {
    return call(node, "get_meta", wrap(TYPE(STRING_NAME), NAME(METADATA_PREFIX "layer")),
                make(STRING));
}

/* An owner is a CollisionShape3D or a CollisionPolygon3D. */
static void visit_owners(Var body, ShapeVisitor *visit, void *context) {
    FOR_EACH(owner, call(body, "get_shape_owners")) {
        if (to_bool(call(body, "is_shape_owner_disabled", owner))) continue;
        Transform place = to_transform(call(body, "shape_owner_get_transform", owner));
        int64_t count = to_int(call(body, "shape_owner_get_shape_count", owner));
        for (int64_t i = 0; i < count; i++)
            visit(context, call(body, "shape_owner_get_shape", owner, v_int(i)), place);
    }
}

static void visit_cells(Var grid, ShapeVisitor *visit, void *context) {
    Var library = get(grid, "mesh_library"), items = call(library, "get_item_list");
    double scale = to_float(get(grid, "cell_scale"));
    FOR_EACH(cell, call(grid, "get_used_cells")) {
        TEMPORARIES;
        Var id = call(grid, "get_cell_item", cell);
        if (!to_bool(call(items, "has", id))) continue;
        Var unscaled = make(TRANSFORM3D, call(grid, "get_cell_item_basis", cell),
                            call(grid, "map_to_local", cell));
        Transform place = transform_times(to_transform(unscaled),
                                          transform_scaling((GaitVec3){scale, scale, scale}));
        Var pairs = call(library, "get_item_shapes", id);
        for (int64_t i = 0, count = size_of(pairs); i + 1 < count; i += 2)
            visit(context, item(pairs, i),
                  transform_times(place, to_transform(item(pairs, i + 1))));
    }
}

void collider_visit_shapes(Var node, ColliderKind kind, ShapeVisitor *visit, void *context) {
    if (kind == COLLIDER_GRID) {
        visit_cells(node, visit, context);
    } else if (kind == COLLIDER_CSG) {
        Var shape = call(node, "bake_collision_shape");
        if (size_of(call(shape, "get_faces"))) visit(context, shape, IDENTITY);
    } else {
        visit_owners(node, visit, context);
    }
}

typedef struct Fingerprint {
    uint64_t hash;
    Var edits;
} Fingerprint;

static void mix_number(Fingerprint *print, uint64_t number) {
    print->hash = (print->hash ^ number) * 0x9e3779b97f4a7c15U;
    print->hash ^= print->hash >> 32;
}

static void mix(Fingerprint *print, Var value) {
    mix_number(print, (uint64_t)godot.variant_hash(&value));
}

static void mix_shape(void *print, Var shape, Transform place) {
    Var id = v_int((int64_t)to_id(shape));
    mix(print, id);
    mix(print, at(((Fingerprint *)print)->edits, id));
    mix(print, v_transform(place));
}

static void mix_grid(Fingerprint *print, Var grid) {
    Var library = get(grid, "mesh_library");
    mix(print, array_of(at(get(grid, "data"), v_string("cells")), get(grid, "cell_scale"),
                        get(grid, "cell_size"), call(grid, "map_to_local", make(VECTOR3I))));
    FOR_EACH(id, call(library, "get_item_list")) {
        FOR_EACH(part, call(library, "get_item_shapes", id)) {
            mix_shape(print, part, to_transform(part));
        }
    }
}

uint64_t collider_fingerprint(Var node, ColliderKind kind, Var edits) {
    TEMPORARIES;
    Fingerprint print = {1, edits};
    mix_number(&print, collider_layers(node, kind));
    mix(&print, collider_chosen_layer(node));
    if (kind == COLLIDER_CSG) {
        /* It makes a new mesh whenever any of its parts changes. */
        mix(&print, call(node, "get_base"));
    } else if (kind == COLLIDER_GRID) {
        mix_grid(&print, node);
    } else {
        visit_owners(node, mix_shape, &print);
    }
    if (kind == COLLIDER_RIGID) mix(&print, get(node, "freeze"));
    return print.hash;
}

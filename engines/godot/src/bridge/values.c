#include "bridge/values.h"

#include "bridge/report.h"

enum { MAX_DEPTH = 32 }; /* of nested containers, one of which may hold itself */

void handles_open(Handles *handles) {
    keep(&handles->nodes, make(DICTIONARY));
    keep(&handles->handles, make(DICTIONARY));
}

void handles_close(Handles *handles) {
    keep(&handles->nodes, NIL);
    keep(&handles->handles, NIL);
}

static Var key_of(GaitValue handle) { return v_int((int64_t)handle.type << 32 | handle.handle.id); }

void handles_add(Handles *handles, GaitValue handle, ObjectId node) {
    put(handles->nodes, key_of(handle), v_int((int64_t)node));
    call(handles->handles, "get_or_add", v_int((int64_t)node), key_of(handle));
}

void handles_remove(Handles *handles, GaitValue handle) {
    call(handles->handles, "erase", at(handles->nodes, key_of(handle)));
    call(handles->nodes, "erase", key_of(handle));
}

static Var table_to_godot(const Handles *handles, GaitTable table) {
    Var made = table.count ? make(DICTIONARY) : make(ARRAY);
    for (size_t i = 0; i < table.length; i++) {
        Var value = value_to_godot(handles, table.items[i]);
        table.count ? put(made, v_int((int64_t)i + 1), value) : append(made, value);
    }
    for (size_t i = 0; i < table.count; i++)
        put(made, value_to_godot(handles, table.entries[i].key),
            value_to_godot(handles, table.entries[i].value));
    return made;
}

Var points_to_godot(const GaitVec3 *points, size_t count) {
    Var list = make(ARRAY);
    for (size_t i = 0; i < count; i++) append(list, v_vec(points[i]));
    return make(PACKED_VECTOR3_ARRAY, list);
}

Var value_to_godot(const Handles *handles, GaitValue value) {
    switch (value.type) {
    case GAIT_TYPE_BOOLEAN: return v_bool(value.boolean);
    case GAIT_TYPE_INTEGER: return v_int(value.integer);
    case GAIT_TYPE_NUMBER: return v_float(value.number);
    case GAIT_TYPE_STRING: return v_string(value.string.text);
    case GAIT_TYPE_VEC: return v_vec(value.vec);
    case GAIT_TYPE_QUAT: return v_quat(value.quat);
    case GAIT_TYPE_SPLINE: return points_to_godot(value.spline.points, value.spline.count);
    case GAIT_TYPE_TABLE: return table_to_godot(handles, value.table);
    case GAIT_TYPE_BODY:
    case GAIT_TYPE_CHARACTER:
        return v_object_with((ObjectId)to_int(at(handles->nodes, key_of(value))));
    default: return NIL;
    }
}

typedef struct Conversion {
    const Handles *handles;
    const char *obstacle;
} Conversion;

static GaitValue convert(Conversion *conversion, Var value, int depth);

static GaitValue convert_array(Conversion *conversion, Var array, int depth) {
    size_t count = (size_t)size_of(array);
    GaitValue *items = temporary_memory(count * sizeof *items);
    FOR_EACH(each, array) items[each_index] = convert(conversion, each, depth + 1);
    return gait_list(items, count);
}

/* The keys 1, 2 and so on are the table's list, as in { 1: "jump", "height": 2 }. */
static GaitValue convert_dictionary(Conversion *conversion, Var dictionary, int depth) {
    Var rest = call(dictionary, "duplicate"), listed = make(ARRAY);
    for (int64_t i = 1; to_bool(call(rest, "erase", v_int(i))); i++)
        append(listed, item(dictionary, i));
    GaitTable table = convert_array(conversion, listed, depth).table;
    table.count = (size_t)size_of(rest);
    GaitEntry *entries = temporary_memory(table.count * sizeof *entries);
    FOR_EACH(key, call(rest, "keys")) {
        entries[key_index] = (GaitEntry){convert(conversion, key, depth + 1),
                                         convert(conversion, at(rest, key), depth + 1)};
    }
    table.entries = entries;
    return gait_table(table);
}

static GaitValue convert_curve(Var curve, Transform place) {
    Var baked = call(curve, "get_baked_points");
    size_t count = (size_t)size_of(baked);
    GaitVec3 *points = temporary_memory(count * sizeof *points);
    FOR_EACH(point, baked) points[point_index] = transform_point(place, to_vec(point));
    return gait_spline((GaitSplineDef){points, count, .closed = to_bool(get(curve, "closed"))});
}

static GaitValue convert_object(Conversion *conversion, Var object) {
    if (is_null(object)) return gait_nil();
    if (is_class(object, "Curve3D")) return convert_curve(object, IDENTITY);
    if (is_class(object, "Path3D"))
        return convert_curve(get(object, "curve"), to_transform(get(object, "global_transform")));
    int64_t key = to_int(at(conversion->handles->handles, v_int((int64_t)to_id(object))));
    if (!key) conversion->obstacle = format("%s, which is not in its world", to_text(object));
    return key >> 32 == GAIT_TYPE_BODY ? gait_body((uint32_t)key) : gait_character((uint32_t)key);
}

static GaitValue convert(Conversion *conversion, Var value, int depth) {
    if (depth > MAX_DEPTH) conversion->obstacle = "containers that are nested so deeply";
    if (conversion->obstacle) return gait_nil();
    switch (type_of(value)) {
    case TYPE(NIL): return gait_nil();
    case TYPE(BOOL): return gait_boolean(to_bool(value));
    case TYPE(INT): return gait_integer(to_int(value));
    case TYPE(FLOAT): return gait_number(to_float(value));
    case TYPE(STRING):
    case TYPE(STRING_NAME): return gait_string(to_text(value));
    case TYPE(VECTOR3): return gait_vec(to_vec(value));
    case TYPE(QUATERNION): return gait_quat(to_quat(value));
    case TYPE(OBJECT): return convert_object(conversion, value);
    case TYPE(DICTIONARY): return convert_dictionary(conversion, value, depth);
    default:
        if (type_of(value) >= TYPE(ARRAY)) return convert_array(conversion, value, depth);
        conversion->obstacle = format("a value of the type of %s", to_text(value));
        return gait_nil();
    }
}

bool value_to_gait(const Handles *handles, Var node, Var value, GaitValue *out) {
    Conversion conversion = {handles, NULL};
    *out = convert(&conversion, value, 0);
    if (conversion.obstacle) report_error(node, format("Gait cannot take %s", conversion.obstacle));
    return !conversion.obstacle;
}

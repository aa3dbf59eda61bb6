#include "mirror/layers.h"

#include "bridge/project.h"

const char *layer_name(uint32_t bits) {
    const char *numbers = "";
    for (int layer = 32; layer >= 1; layer--) {
        if (!(bits >> (layer - 1) & 1)) continue;
        Var name = project_setting(format("layer_names/3d_physics/layer_%d", layer));
        if (to_bool(name)) return to_text(call(call(name, "strip_edges"), "to_snake_case"));
        numbers = format("_%d%s", layer, numbers);
    }
    return bits == 1 ? "default" : format("layers%s", numbers);
}

void layers_note_solid(Layers *layers, const char *name, uint32_t bits) {
    int64_t known = to_int(at(layers->bits, v_string(name)));
    if ((known | bits) == known) return;
    put(layers->bits, v_string(name), v_int(known | bits));
    layers->revision++;
}

GaitValue layers_outside(const Layers *layers, uint32_t mask) {
    GaitValue *names = temporary_memory((size_t)size_of(layers->bits) * sizeof *names);
    size_t count = 0;
    FOR_EACH(name, call(layers->bits, "keys")) {
        if (!(to_int(at(layers->bits, name)) & mask)) names[count++] = gait_string(to_text(name));
    }
    return gait_list(names, count);
}

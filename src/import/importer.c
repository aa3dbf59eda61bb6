#include "import/importer.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

/* Seconds. Root motion is tabulated over a clip's length. */
#define MAX_KEY_TIME 36000

bool import_fail(Importer *importer, GaitStatus status, const char *format, ...) {
    char cause[512];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    snprintf(importer->message, importer->capacity, "%s: %s", importer->path, cause);
    importer->status = status;
    return false;
}

bool import_out_of_memory(Importer *importer) {
    return import_fail(importer, GAIT_NO_MEMORY, "%s", gait_status_text(GAIT_NO_MEMORY));
}

const char *import_read_asset(const Importer *importer, const char *name, Bytes *out) {
    const char *fault = import_read_beside(importer, name, out), *base_name = name;
    for (const char *at = name; *at; at++)
        if (*at == '/' || *at == '\\') base_name = at + 1;
    return fault && base_name != name ? import_read_beside(importer, base_name, out) : fault;
}

bool import_find_joint(Importer *importer, const char *name, int32_t *joint) {
    *joint = rig_find_joint(&importer->model->rig, name);
    return *joint != NO_JOINT ||
           import_fail(importer, GAIT_BAD_VALUE,
                       "it has no joint '%s'; `gait inspect` lists those that it has", name);
}

bool import_check_triangle_count(Importer *importer, size_t count) {
    return count <= MESH_MAX_TRIANGLES ||
           import_fail(importer, GAIT_TOO_LARGE, "it has more than %d triangles",
                       MESH_MAX_TRIANGLES);
}

static bool all_finite(const float *values, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (!isfinite(values[i])) return false;
    return true;
}

static void *copy_of(const void *data, size_t size) {
    void *copy = memory_alloc(size);
    return copy ? memcpy(copy, data, size) : NULL;
}

bool import_add_joint(Importer *importer, const char *name, const char *extras, int32_t parent,
                      const Transform *rest) {
    if (!all_finite(rest->rotation.raw, 4) || !all_finite(rest->translation.raw, 3) ||
        !all_finite(rest->scale.raw, 3))
        return import_fail(importer, GAIT_BAD_DATA, "the transform of node '%s' is not finite",
                           name);
    Joint joint = {*rest, memory_strdup(name), extras ? memory_strdup(extras) : NULL, parent,
                   false};
    joint.rest.rotation = rotation_normalised(rest->rotation);
    if (joint.name && (joint.extras || !extras) &&
        array_push(&importer->model->rig.skeleton, joint))
        return true;
    memory_free(joint.name);
    memory_free(joint.extras);
    return import_out_of_memory(importer);
}

bool import_add_binding(Importer *importer, int32_t joint, const mat4s *inverse_bind) {
    importer->model->rig.skeleton.items[joint].bone = true;
    return array_push(&importer->model->bindings, (ModelBinding){*inverse_bind, joint}) ||
           import_out_of_memory(importer);
}

ModelMaterial material_default(void) {
    return (ModelMaterial){.color = {0.6f, 0.6f, 0.6f, 1}, .image = NO_IMAGE};
}

bool import_add_material(Importer *importer, const ModelMaterial *material) {
    return array_push(&importer->model->materials, *material) || import_out_of_memory(importer);
}

int32_t import_add_image(Importer *importer, const unsigned char *bytes, size_t size) {
    ModelImage image = {size ? copy_of(bytes, size) : NULL, size, NULL};
    if (image.bytes && array_push(&importer->model->images, image))
        return (int32_t)importer->model->images.count - 1;
    memory_free(image.bytes);
    return NO_IMAGE;
}

int32_t import_add_named_image(Importer *importer, const char *name) {
    Model *model = importer->model;
    for (size_t i = 0; i < model->images.count; i++)
        if (model->images.items[i].name && strcmp(model->images.items[i].name, name) == 0)
            return (int32_t)i;
    Bytes bytes;
    if (import_read_asset(importer, name, &bytes)) return NO_IMAGE;
    int32_t image = import_add_image(importer, bytes.data, bytes.size);
    memory_free(bytes.data);
    if (image != NO_IMAGE) model->images.items[image].name = memory_strdup(name);
    return image;
}

ModelVertex vertex_default(void) { return (ModelVertex){.color = {255, 255, 255, 255}}; }

void vertex_add_weight(ModelVertex *vertex, uint8_t binding, float weight) {
    int lightest = 0;
    for (int i = 1; i < 4; i++)
        if (vertex->weights[i] < vertex->weights[lightest]) lightest = i;
    if (!isfinite(weight) || weight <= vertex->weights[lightest]) return;
    vertex->bindings[lightest] = binding;
    vertex->weights[lightest] = weight;
}

/* A vertex with no weight at all follows the first binding. */
static void normalise_weights(ModelVertex *vertex) {
    double total = 0;
    for (int i = 0; i < 4; i++) total += vertex->weights[i];
    if (total == 0) vertex->weights[0] = total = 1;
    for (int i = 0; i < 4; i++) vertex->weights[i] /= total;
}

static bool check_part(Importer *importer, const PartDef *part) {
    const Model *model = importer->model;
    const char *name = model->rig.skeleton.items[part->node].name;
    if (!import_check_triangle_count(importer, (model->indices.count + part->index_count) / 3) ||
        !import_check_triangle_count(importer,
                                     (model->vertices.count + part->vertex_count + 2) / 3))
        return false;
    for (size_t i = 0; i < part->index_count; i++)
        if (part->indices[i] >= part->vertex_count)
            return import_fail(importer, GAIT_BAD_DATA,
                               "a triangle of node '%s' uses vertex %u, but there are only %zu",
                               name, part->indices[i], part->vertex_count);
    return true;
}

bool import_add_part(Importer *importer, const PartDef *def) {
    Model *model = importer->model;
    if (!check_part(importer, def)) return false;
    ModelPart part = {.first_vertex = model->vertices.count,
                      .vertex_count = def->vertex_count,
                      .first_index = model->indices.count,
                      .index_count = def->index_count,
                      .material = def->material + 1, /* material 0 is the plain one */
                      .node = def->node,
                      .flat = def->flat};
    if (!array_reserve(&model->vertices, part.first_vertex + part.vertex_count) ||
        !array_reserve(&model->indices, part.first_index + part.index_count) ||
        !array_push(&importer->part_skins, def->skin) || !array_push(&model->parts, part))
        return import_out_of_memory(importer);
    for (size_t i = 0; i < part.index_count; i++)
        model->indices.items[model->indices.count++] = part.first_vertex + def->indices[i];
    for (size_t i = 0; i < part.vertex_count; i++) {
        ModelVertex *vertex = &model->vertices.items[model->vertices.count++];
        *vertex = def->vertices[i];
        normalise_weights(vertex);
    }
    return true;
}

bool import_add_clip(Importer *importer, const char *name) {
    Rig *rig = &importer->model->rig;
    char numbered[32];
    snprintf(numbered, sizeof numbered, "clip%zu", rig->clips.count + 1);
    Clip clip = {.name = memory_strdup(*name ? name : numbered)};
    if (clip.name && array_push(&rig->clips, clip)) return true;
    memory_free(clip.name);
    return import_out_of_memory(importer);
}

static const char *track_fault(const Track *track) {
    if (!all_finite(track->values, track_value_count(track))) return "a key that is not finite";
    for (size_t i = 0; i < track->key_count; i++) {
        if (!(fabsf(track->times[i]) <= MAX_KEY_TIME)) return "a key time beyond ten hours";
        if (i > 0 && track->times[i] < track->times[i - 1]) return "keys out of order";
    }
    return NULL;
}

static bool check_track(Importer *importer, const Clip *clip, const Track *track) {
    const char *fault = track_fault(track);
    return !fault || import_fail(importer, GAIT_BAD_DATA, "clip '%s' has %s", clip->name, fault);
}

bool import_check_tracks(Importer *importer, const Clip *clip) {
    for (size_t i = 0; i < clip->tracks.count; i++)
        if (!check_track(importer, clip, &clip->tracks.items[i])) return false;
    return true;
}

bool import_add_track(Importer *importer, const Track *track) {
    Rig *rig = &importer->model->rig;
    Clip *clip = &rig->clips.items[rig->clips.count - 1];
    if (track->key_count == 0) return true;
    if (!check_track(importer, clip, track)) return false;
    Track copy = *track;
    copy.times = copy_of(track->times, track->key_count * sizeof(float));
    copy.values = copy_of(track->values, track_value_count(track) * sizeof(float));
    if (copy.times && copy.values && array_push(&clip->tracks, copy)) return true;
    track_free(&copy);
    return import_out_of_memory(importer);
}

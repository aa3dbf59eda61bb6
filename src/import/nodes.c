#include "import/nodes.h"

#include "import/importer.h"
#include "math/rotation.h"

#include <cglm/struct/mat3.h>
#include <string.h>

/* A node's axes made square and right-handed, whatever scale, shear or mirroring lies above it. */
typedef struct NodeBox {
    mat3s axes;
    vec3s min, max; /* along the axes, from the node's position */
} NodeBox;

static NodeBox box_of_empty(const mat4s *matrix) {
    vec3s up = vec3_unit_or(glms_vec3(matrix->col[1]), vec3_of(0, 1, 0));
    vec3s across = glms_vec3_cross(up, glms_vec3(matrix->col[2]));
    vec3s right = vec3_unit_or(across, glms_vec3_normalize(glms_vec3_ortho(up)));
    NodeBox box = {.axes = {.col = {right, up, glms_vec3_cross(right, up)}}};
    for (int i = 0; i < 3; i++) box.max.raw[i] = glms_vec3_norm(glms_vec3(matrix->col[i]));
    box.min = glms_vec3_negate(box.max);
    return box;
}

static void take_in_part(const Model *model, const ModelPart *part, NodeBounds *place,
                         NodeBox *box) {
    mat3s to_node = glms_mat3_transpose(box->axes);
    for (size_t i = part->first_index; i < part->first_index + part->index_count; i++) {
        vec3s local =
            glms_mat3_mulv(to_node, glms_vec3_sub(model_corner(model, i), place->position));
        box->min = place->has_triangles ? glms_vec3_minv(box->min, local) : local;
        box->max = place->has_triangles ? glms_vec3_maxv(box->max, local) : local;
        place->has_triangles = true;
    }
}

static void measure_radii(const Model *model, const ModelPart *part, NodeBounds *place,
                          const NodeBox *box) {
    mat3s to_node = glms_mat3_transpose(box->axes);
    for (size_t i = part->first_index; i < part->first_index + part->index_count; i++) {
        vec3s local = glms_mat3_mulv(to_node, glms_vec3_sub(model_corner(model, i), place->center));
        vec3s squares = glms_vec3_mul(local, local);
        vec3s across = vec3_of(squares.y + squares.z, squares.x + squares.z, squares.x + squares.y);
        place->radii = glms_vec3_maxv(place->radii, glms_vec3_sqrt(across));
    }
}

static void place_all(const Model *model, const int32_t *owners, mat4s *matrices, NodeBox *boxes,
                      NodeBounds *places) {
    skeleton_matrices(&model->rig.skeleton, NULL, matrices);
    for (size_t i = 0; i < model->rig.skeleton.count; i++) {
        boxes[i] = box_of_empty(&matrices[i]);
        places[i] = (NodeBounds){.position = glms_vec3(matrices[i].col[3])};
    }
    for (size_t i = 0; i < model->parts.count; i++) {
        const ModelPart *part = &model->parts.items[i];
        int32_t owner = owners[part->node];
        take_in_part(model, part, &places[owner], &boxes[owner]);
    }
    for (size_t i = 0; i < model->rig.skeleton.count; i++) {
        vec3s middle = glms_mat3_mulv(boxes[i].axes, glms_vec3_center(boxes[i].min, boxes[i].max));
        versors rotation = glms_mat3_quat(boxes[i].axes);
        places[i].center = glms_vec3_add(places[i].position, middle);
        places[i].size = glms_vec3_sub(boxes[i].max, boxes[i].min);
        memcpy(places[i].rotation, rotation.raw, sizeof places[i].rotation);
    }
    for (size_t i = 0; i < model->parts.count; i++) {
        int32_t owner = owners[model->parts.items[i].node];
        measure_radii(model, &model->parts.items[i], &places[owner], &boxes[owner]);
    }
}

GaitStatus model_node_bounds(const Model *model, const int32_t *owners, NodeBounds *places) {
    mat4s *matrices = memory_alloc(model->rig.skeleton.count * sizeof(mat4s));
    NodeBox *boxes = memory_calloc(model->rig.skeleton.count, sizeof(NodeBox));
    GaitStatus status = matrices && boxes ? GAIT_OK : GAIT_NO_MEMORY;
    if (status == GAIT_OK) place_all(model, owners, matrices, boxes, places);
    memory_free(matrices);
    memory_free(boxes);
    return status;
}

static bool copy_part(const Model *from, ModelPart part, Model *to) {
    if (!array_reserve(&to->vertices, to->vertices.count + part.vertex_count) ||
        !array_reserve(&to->indices, to->indices.count + part.index_count))
        return false;
    size_t first_vertex = to->vertices.count, first_index = to->indices.count;
    for (size_t i = 0; i < part.vertex_count; i++) {
        ModelVertex vertex = from->vertices.items[part.first_vertex + i];
        to->min = to->vertices.count ? glms_vec3_minv(to->min, vertex.position) : vertex.position;
        to->max = to->vertices.count ? glms_vec3_maxv(to->max, vertex.position) : vertex.position;
        to->vertices.items[to->vertices.count++] = vertex;
    }
    for (size_t i = 0; i < part.index_count; i++)
        to->indices.items[to->indices.count++] =
            from->indices.items[part.first_index + i] - part.first_vertex + first_vertex;
    part.first_vertex = first_vertex;
    part.first_index = first_index;
    part.node = NO_JOINT;
    return array_push(&to->parts, part);
}

/* Materials keep their numbers. An image is copied only if a part shows it; `copies` says where. */
static bool copy_materials(const Model *from, Model *to, int32_t *copies) {
    for (size_t i = 0; i < from->materials.count; i++) {
        ModelMaterial material = from->materials.items[i];
        material.image = NO_IMAGE;
        if (!array_push(&to->materials, material)) return false;
    }
    for (size_t i = 0; i < from->images.count; i++) copies[i] = NO_IMAGE;
    for (size_t i = 0; i < to->parts.count; i++) {
        int32_t material = to->parts.items[i].material;
        int32_t image = from->materials.items[material].image;
        if (image == NO_IMAGE) continue;
        const ModelImage *source = &from->images.items[image];
        if (copies[image] == NO_IMAGE)
            copies[image] = import_add_image(&(Importer){.model = to}, source->bytes, source->size);
        to->materials.items[material].image = copies[image];
    }
    return true;
}

GaitStatus model_subset(const Model *model, const bool *wanted, Model **out) {
    Model *subset = memory_calloc(1, sizeof(Model));
    if (!subset) return GAIT_NO_MEMORY;
    subset->references = 1;
    int32_t *copies = memory_calloc(model->images.count + 1, sizeof(int32_t));
    bool copied = copies != NULL;
    for (size_t i = 0; copied && i < model->parts.count; i++)
        if (wanted[model->parts.items[i].node])
            copied = copy_part(model, model->parts.items[i], subset);
    copied = copied && copy_materials(model, subset, copies);
    memory_free(copies);
    if (copied)
        *out = subset;
    else
        model_release(subset);
    return copied ? GAIT_OK : GAIT_NO_MEMORY;
}

void model_reframe(Model *subset, vec3s origin, versors rotation, float scale) {
    for (size_t i = 0; i < subset->vertices.count; i++) {
        ModelVertex *vertex = &subset->vertices.items[i];
        vec3s at =
            glms_vec3_scale(unrotate(rotation, glms_vec3_sub(vertex->position, origin)), scale);
        vertex->position = at;
        vertex->normal = unrotate(rotation, vertex->normal);
        subset->min = i ? glms_vec3_minv(subset->min, at) : at;
        subset->max = i ? glms_vec3_maxv(subset->max, at) : at;
    }
}

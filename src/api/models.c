#include "api/models.h"

#include "script/assets/model.h"
#include "script/runtime/entry.h"

#define SAME_OFFSET(member) (offsetof(GaitVertex, member) == offsetof(ModelVertex, member))
_Static_assert(sizeof(GaitVertex) == sizeof(ModelVertex) && SAME_OFFSET(normal) &&
                   SAME_OFFSET(uv) && SAME_OFFSET(bindings) && SAME_OFFSET(weights) &&
                   SAME_OFFSET(color),
               "a model's vertices are given out as they are");

typedef struct PublicModel {
    GaitModel shown; /* it owns these arrays, but not the images' bytes */
    Model *model;    /* holds a reference */
} PublicModel;

static void destroy(PublicModel *entry) {
    const GaitModel *shown = &entry->shown;
    const void *arrays[] = {shown->vertices,  shown->indices, shown->parts,
                            shown->materials, shown->images,  shown->bindings};
    for (size_t i = 0; i < COUNT_OF(arrays); i++) memory_free((void *)arrays[i]);
    model_release(entry->model);
    memory_free(entry);
}

static GaitMaterial public_material(const ModelMaterial *material) {
    static const GaitAlphaMode modes[] = {[ALPHA_OPAQUE] = GAIT_ALPHA_OPAQUE,
                                          [ALPHA_MASK] = GAIT_ALPHA_MASK,
                                          [ALPHA_BLEND] = GAIT_ALPHA_BLEND};
    const float *color = material->color;
    return (GaitMaterial){{color[0], color[1], color[2], color[3]},
                          material->image,
                          material->double_sided,
                          modes[material->alpha_mode],
                          material->alpha_cutoff};
}

/* False when memory runs out. */
static bool fill(GaitModel *shown, const Model *model) {
    *shown = (GaitModel){.vertex_count = model_shaded_vertex_count(model),
                         .index_count = model->indices.count,
                         .part_count = model->parts.count,
                         .material_count = model->materials.count,
                         .image_count = model->images.count,
                         .binding_count = model->bindings.count};
    /* One more of each, so that NULL always means failure. */
#define ALLOCATE(array, count)                                                                     \
    (void *)(shown->array = memory_calloc(shown->count + 1, sizeof *shown->array))
    ModelVertex *vertices = ALLOCATE(vertices, vertex_count);
    uint32_t *indices = ALLOCATE(indices, index_count);
    GaitModelPart *parts = ALLOCATE(parts, part_count);
    GaitMaterial *materials = ALLOCATE(materials, material_count);
    GaitImage *images = ALLOCATE(images, image_count);
    GaitBinding *bindings = ALLOCATE(bindings, binding_count);
#undef ALLOCATE
    if (!vertices || !indices || !parts || !materials || !images || !bindings) return false;

    model_shade(model, vertices, indices);
    for (size_t i = 0; i < shown->part_count; i++) {
        const ModelPart *part = &model->parts.items[i];
        parts[i] = (GaitModelPart){part->first_index, part->index_count, part->material};
    }
    for (size_t i = 0; i < shown->material_count; i++)
        materials[i] = public_material(&model->materials.items[i]);
    for (size_t i = 0; i < shown->image_count; i++)
        images[i] = (GaitImage){model->images.items[i].bytes, model->images.items[i].size};
    for (size_t i = 0; i < shown->binding_count; i++) {
        bindings[i].joint = model->bindings.items[i].joint;
        memcpy(bindings[i].inverse_bind, &model->bindings.items[i].inverse_bind, sizeof(mat4s));
    }
    return true;
}

GaitStatus models_publish(World *world, const Model *model, const GaitModel **out) {
    Embedding *embedding = world->embedding;
    *out = NULL;
    for (size_t i = 0; !*out && i < embedding->models.count; i++)
        if (embedding->models.items[i]->model == model) *out = &embedding->models.items[i]->shown;
    if (*out || !model) return GAIT_OK;
    PublicModel *entry = memory_alloc(sizeof *entry);
    if (!entry) return GAIT_NO_MEMORY;
    entry->model = model_retain((Model *)model);
    if (!fill(&entry->shown, model) || !array_push(&embedding->models, entry)) {
        destroy(entry);
        return GAIT_NO_MEMORY;
    }
    entry->shown.id = ++embedding->last_model_id;
    *out = &entry->shown;
    return GAIT_OK;
}

typedef struct Search {
    BodyId body;
    const GaitModel **out;
    GaitStatus status;
} Search;

static void search_task(lua_State *L, void *context) {
    Search *search = context;
    bind_push_body(L, search->body);
    const Model *model = lua_getfield(L, -1, "model") == LUA_TNIL ? NULL : bind_check_model(L, -1);
    search->status = models_publish(bind_world_of(L, 1), model, search->out);
}

GaitStatus models_publish_body(World *world, BodyId body, const GaitModel **out) {
    Search search = {body, out, GAIT_OK};
    *out = NULL;
    bool may_have_one = world->hooks && (space_find(world->space, body)->mesh ||
                                         body_is_prop(space_find(world->space, body)));
    GaitStatus status = may_have_one ? bind_protect(world, search_task, &search) : GAIT_OK;
    return status ? status : search.status;
}

void models_collect(World *world, bool all) {
    Embedding *embedding = world->embedding;
    size_t kept = 0;
    for (size_t i = 0; i < embedding->models.count; i++) {
        PublicModel *entry = embedding->models.items[i];
        if (all || entry->model->references == 1)
            destroy(entry);
        else
            embedding->models.items[kept++] = entry;
    }
    embedding->models.count = kept;
}

GaitStatus models_skin(const Model *model, const mat4s *joints, Matrices *skin) {
    if (!array_reserve(skin, model->bindings.count)) return GAIT_NO_MEMORY;
    skin->count = model->bindings.count;
    model_skin_matrices(model, joints, skin->items);
    return GAIT_OK;
}

GaitStatus models_decode(const GaitImage *image, GaitPixels *out) {
    GaitPixels pixels;
    pixels.rgba =
        model_image_decode(&(ModelImage){(unsigned char *)image->bytes, image->size, NULL},
                           &pixels.width, &pixels.height);
    if (pixels.rgba) *out = pixels;
    return pixels.rgba ? GAIT_OK : GAIT_BAD_DATA;
}

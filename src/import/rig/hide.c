#include "import/rig/hide.h"

#include "base/text.h"

#include <string.h>

static const char *mesh_name(const Model *model, size_t part) {
    return model->rig.skeleton.items[model->parts.items[part].node].name;
}

static bool refuse(Importer *importer, const char *name) {
    Suggestion suggestion = {.word = name};
    for (size_t i = 0; i < importer->model->parts.count; i++)
        suggestion_consider(&suggestion, mesh_name(importer->model, i));
    Text hint = {0};
    text_add_suggestion(&hint, &suggestion);
    import_fail(importer, GAIT_BAD_VALUE,
                "it has no mesh '%s' to hide (`gait inspect` lists those that it has)%s", name,
                text_of(&hint));
    memory_free(hint.items);
    return false;
}

/* Moves a part down to the end of what is kept. */
static void keep_part(Importer *importer, size_t index) {
    Model *model = importer->model;
    ModelPart part = model->parts.items[index];
    size_t first_vertex = model->vertices.count, first_index = model->indices.count;
    for (size_t i = 0; i < part.vertex_count; i++)
        model->vertices.items[model->vertices.count++] =
            model->vertices.items[part.first_vertex + i];
    for (size_t i = 0; i < part.index_count; i++)
        model->indices.items[model->indices.count++] =
            model->indices.items[part.first_index + i] - (part.first_vertex - first_vertex);
    part.first_vertex = first_vertex;
    part.first_index = first_index;
    importer->part_skins.items[model->parts.count] = importer->part_skins.items[index];
    model->parts.items[model->parts.count++] = part;
}

bool import_hide(Importer *importer, const char *name) {
    Model *model = importer->model;
    size_t count = model->parts.count;
    model->parts.count = model->vertices.count = model->indices.count = 0;
    for (size_t i = 0; i < count; i++)
        if (strcmp(mesh_name(model, i), name) != 0) keep_part(importer, i);
    importer->part_skins.count = model->parts.count;
    return model->parts.count < count || refuse(importer, name);
}

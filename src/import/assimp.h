/* Turns what assimp has read into a model. */
#pragma once

#include "import/importer.h"

#include <assimp/scene.h>

bool read_assimp_scene(Importer *importer, const struct aiScene *scene);
bool read_assimp_materials(Importer *importer, const struct aiScene *scene);

/* A node's custom properties as JSON for the caller to free(), or NULL if it has none. */
char *assimp_extras(const struct aiMetadata *metadata);

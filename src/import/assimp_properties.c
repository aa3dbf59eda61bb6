/* Materials, and nodes' custom properties. */
#include "import/assimp.h"

#include <assimp/material.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char *base_name(const char *path) {
    for (const char *at = path; *at; at++)
        if (*at == '/' || *at == '\\') path = at + 1;
    return path;
}

static const struct aiTexture *embedded_image(const struct aiScene *scene, const char *name) {
    for (unsigned i = 0; i < scene->mNumTextures; i++) {
        const struct aiTexture *texture = scene->mTextures[i];
        bool named = *name == '*'
                         ? strtoul(name + 1, NULL, 10) == i
                         : strcmp(base_name(texture->mFilename.data), base_name(name)) == 0;
        if (named && texture->mHeight == 0) return texture;
    }
    return NULL;
}

/* A path from the author's machine is looked for beside the model. */
static int32_t read_image(Importer *importer, const struct aiScene *scene, const char *name) {
    const struct aiTexture *texture = embedded_image(scene, name);
    if (texture)
        return import_add_image(importer, (const unsigned char *)texture->pcData, texture->mWidth);
    Bytes bytes;
    if (import_read_beside(importer, name, &bytes) &&
        import_read_beside(importer, base_name(name), &bytes))
        return NO_IMAGE;
    int32_t image = import_add_image(importer, bytes.data, bytes.size);
    free(bytes.data);
    return image;
}

static bool image_name(const struct aiMaterial *material, struct aiString *name) {
    return aiGetMaterialString(material, AI_MATKEY_TEXTURE_DIFFUSE(0), name) == aiReturn_SUCCESS;
}

/* Materials that name the same image share it. Material i of the scene is the model's i + 1. */
static int32_t material_image(Importer *importer, const struct aiScene *scene, unsigned index) {
    struct aiString name, earlier;
    if (!image_name(scene->mMaterials[index], &name)) return NO_IMAGE;
    for (unsigned i = 0; i < index; i++)
        if (image_name(scene->mMaterials[i], &earlier) && strcmp(name.data, earlier.data) == 0)
            return importer->model->materials.items[i + 1].image;
    return read_image(importer, scene, name.data);
}

bool read_assimp_materials(Importer *importer, const struct aiScene *scene) {
    for (unsigned i = 0; i < scene->mNumMaterials; i++) {
        ModelMaterial material = material_default();
        struct aiColor4D color = {0.6f, 0.6f, 0.6f, 1};
        aiGetMaterialColor(scene->mMaterials[i], AI_MATKEY_COLOR_DIFFUSE, &color);
        material.image = material_image(importer, scene, i);
        /* In these formats an image takes the colour's place. */
        if (material.image != NO_IMAGE) color = (struct aiColor4D){1, 1, 1, 1};
        memcpy(material.color, &color, 3 * sizeof(float));
        material.double_sided = true;
        if (!import_add_material(importer, &material)) return false;
    }
    return true;
}

static void write_string(FILE *json, const char *text) {
    fputc('"', json);
    for (const unsigned char *at = (const unsigned char *)text; *at; at++)
        fprintf(json, *at < ' ' || *at == '"' || *at == '\\' ? "\\u%04x" : "%c", *at);
    fputc('"', json);
}

/* With a point, whatever the locale. */
static void write_number(FILE *json, double number) {
    char text[32];
    snprintf(text, sizeof text, "%.7g", isfinite(number) ? number : 0);
    char *comma = strchr(text, ',');
    if (comma) *comma = '.';
    fputs(text, json);
}

static void write_value(FILE *json, const struct aiMetadataEntry *entry) {
    switch (entry->mType) {
    case AI_BOOL: fputs(*(const bool *)entry->mData ? "true" : "false", json); break;
    case AI_INT32: fprintf(json, "%d", *(const int32_t *)entry->mData); break;
    case AI_FLOAT: write_number(json, *(const float *)entry->mData); break;
    case AI_AISTRING: write_string(json, ((const struct aiString *)entry->mData)->data); break;
    default: fputs("null", json);
    }
}

char *assimp_extras(const struct aiMetadata *metadata) {
    char *text = NULL;
    size_t size;
    FILE *json = metadata && metadata->mNumProperties ? open_memstream(&text, &size) : NULL;
    if (!json) return NULL;
    for (unsigned i = 0; i < metadata->mNumProperties; i++) {
        fputc(i == 0 ? '{' : ',', json);
        write_string(json, metadata->mKeys[i].data);
        fputc(':', json);
        if (metadata->mValues[i].mData)
            write_value(json, &metadata->mValues[i]);
        else
            fputs("null", json);
    }
    fputc('}', json);
    fclose(json);
    return text;
}

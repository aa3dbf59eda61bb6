#include "host/geometry.h"

#include <float.h>
#include <stdlib.h>
#include <xxhash.h>

/* Fewer cull better; more make fewer draw calls. */
#define CHUNK_TRIANGLES 600

typedef struct Triangle {
    uint32_t corners[3];
} Triangle;

typedef struct Chunker {
    Geometry *geometry;
    const ModelVertex *vertices;
    size_t vertex_count;
    Triangle *triangles;
    Chunk next;
} Chunker;

static Bounds bounds_of(const Chunker *chunker, size_t first, size_t count) {
    vec3s min = glms_vec3_broadcast(FLT_MAX), max = glms_vec3_broadcast(-FLT_MAX);
    for (size_t i = first; i < first + count; i++)
        for (int corner = 0; corner < 3; corner++) {
            vec3s position = chunker->vertices[chunker->triangles[i].corners[corner]].position;
            min = glms_vec3_minv(min, position);
            max = glms_vec3_maxv(max, position);
        }
    return bounds_between(min, max);
}

/* Moves the triangles that start below the middle of the longest side to the front. */
static size_t partition(Chunker *chunker, size_t first, size_t count, Bounds bounds) {
    int axis = 0;
    for (int i = 1; i < 3; i++)
        if (bounds.half_size.raw[i] > bounds.half_size.raw[axis]) axis = i;
    Triangle *triangles = chunker->triangles + first;
    size_t below = 0;
    for (size_t i = 0; i < count; i++) {
        Triangle triangle = triangles[i];
        if (chunker->vertices[triangle.corners[0]].position.raw[axis] >= bounds.center.raw[axis])
            continue;
        triangles[i] = triangles[below];
        triangles[below++] = triangle;
    }
    return below;
}

static bool add_chunks(Chunker *chunker, size_t first, size_t count) {
    Bounds bounds = bounds_of(chunker, first, count);
    if (count > CHUNK_TRIANGLES && !chunker->geometry->binding_count) {
        size_t below = partition(chunker, first, count, bounds);
        if (below < count / 16 || count - below < count / 16) below = count / 2;
        return add_chunks(chunker, first, below) &&
               add_chunks(chunker, first + below, count - below);
    }
    chunker->next.bounds = bounds;
    chunker->next.first_index = 3 * first;
    chunker->next.index_count = 3 * count;
    return array_push(&chunker->geometry->chunks, chunker->next);
}

static GLuint upload_image(const ModelImage *image) {
    int width, height, limit;
    glGetIntegerv(GL_MAX_TEXTURE_SIZE, &limit);
    unsigned char *pixels = model_image_decode(image, &width, &height);
    GLuint texture = 0;
    if (pixels && width <= limit && height <= limit) {
        texture = gl_texture(GL_LINEAR, GL_REPEAT);
        glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, width, height, 0, GL_RGBA, GL_UNSIGNED_BYTE,
                     pixels);
        glGenerateMipmap(GL_TEXTURE_2D);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER,
                        gl_is_software() ? GL_LINEAR_MIPMAP_NEAREST : GL_LINEAR_MIPMAP_LINEAR);
    }
    memory_free(pixels);
    return texture;
}

static float area_of(const Model *model, const ModelPart *part) {
    float twice_area = 0;
    for (size_t i = part->first_index; i < part->first_index + part->index_count; i += 3)
        twice_area += glms_vec3_norm(model_face_vector(model, i));
    return twice_area / 2;
}

static float vividness_of(const ModelMaterial *material) {
    vec3s color = vec3_of(material->color[0], material->color[1], material->color[2]);
    return 0.05f + glms_vec3_max(color) - glms_vec3_min(color);
}

/* The one that most catches the eye, by area and vividness; -1 when memory runs out. */
static int32_t main_material(const Model *model) {
    float *weights = memory_calloc(model->materials.count, sizeof *weights);
    if (!weights) return -1;
    int32_t largest = 0;
    for (size_t i = 0; i < model->parts.count; i++) {
        const ModelPart *part = &model->parts.items[i];
        weights[part->material] +=
            area_of(model, part) * vividness_of(&model->materials.items[part->material]);
        if (weights[part->material] > weights[largest]) largest = part->material;
    }
    memory_free(weights);
    return largest;
}

static Chunk chunk_of(const ModelMaterial *material, const Geometry *geometry) {
    Chunk chunk = {.alpha = material->color[3],
                   .alpha_mode = material->alpha_mode,
                   .alpha_cutoff = material->alpha_cutoff,
                   .double_sided = material->double_sided};
    for (int i = 0; i < 3; i++) chunk.color.raw[i] = powf(material->color[i], 1 / 2.2f);
    if (material->image != NO_IMAGE) chunk.texture = geometry->textures.items[material->image];
    return chunk;
}

static bool add_parts(Chunker *chunker, const Model *model) {
    Geometry *geometry = chunker->geometry;
    if (!array_reserve(&geometry->textures, model->images.count)) return false;
    for (size_t i = 0; i < model->images.count; i++)
        geometry->textures.items[geometry->textures.count++] =
            upload_image(&model->images.items[i]);

    int32_t foremost = main_material(model);
    for (size_t i = 0; i < model->parts.count; i++) {
        const ModelPart *part = &model->parts.items[i];
        chunker->next = chunk_of(&model->materials.items[part->material], geometry);
        chunker->next.main = part->material == foremost;
        geometry->has_blended_chunks |= chunker->next.alpha_mode == ALPHA_BLEND;
        if (part->index_count && !add_chunks(chunker, part->first_index / 3, part->index_count / 3))
            return false;
    }
    return true;
}

static void upload(Geometry *geometry, const Chunker *chunker, const Model *model) {
    const size_t stride = sizeof(ModelVertex);
    glGenVertexArrays(1, &geometry->vertex_array);
    glBindVertexArray(geometry->vertex_array);
    glGenBuffers(2, geometry->buffers);
    glBindBuffer(GL_ARRAY_BUFFER, geometry->buffers[0]);
    glBufferData(GL_ARRAY_BUFFER, chunker->vertex_count * stride, chunker->vertices,
                 GL_STATIC_DRAW);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, geometry->buffers[1]);
    glBufferData(GL_ELEMENT_ARRAY_BUFFER, model->indices.count * sizeof(uint32_t),
                 chunker->triangles, GL_STATIC_DRAW);
    gl_attribute(0, 3, GL_FLOAT, stride, offsetof(ModelVertex, position));
    gl_attribute(1, 3, GL_FLOAT, stride, offsetof(ModelVertex, normal));
    gl_attribute(2, 2, GL_FLOAT, stride, offsetof(ModelVertex, uv));
    gl_attribute(3, 4, GL_UNSIGNED_BYTE, stride, offsetof(ModelVertex, color));
    gl_attribute(4, 4, GL_UNSIGNED_BYTE, stride, offsetof(ModelVertex, bindings));
    gl_attribute(5, 4, GL_FLOAT, stride, offsetof(ModelVertex, weights));
}

static vec3s choose_origin(const Model *model) {
    if (model->bindings.count) return glms_vec3_zero();
    vec3s center = glms_vec3_center(model->min, model->max);
    for (int i = 0; i < 3; i++) center.raw[i] = 2 * truncf(center.raw[i] / 2);
    return center;
}

Geometry *geometry_create(const Model *model) {
    Geometry *geometry = memory_calloc(1, sizeof *geometry);
    size_t count = model_shaded_vertex_count(model);
    ModelVertex *vertices = memory_alloc(count * sizeof *vertices);
    Triangle *triangles = memory_alloc(model->indices.count / 3 * sizeof *triangles);
    Chunker chunker = {
        .geometry = geometry, .vertices = vertices, .vertex_count = count, .triangles = triangles};
    bool made = geometry && vertices && triangles;
    if (made) {
        model_shade(model, vertices, (uint32_t *)triangles);
        geometry->origin = choose_origin(model);
        geometry->binding_count = model->bindings.count;
        geometry->hash = XXH3_64bits(vertices, count * sizeof *vertices);
        for (size_t i = 0; i < count; i++)
            vertices[i].position = glms_vec3_sub(vertices[i].position, geometry->origin);
        geometry->bounds = bounds_of(&chunker, 0, model->indices.count / 3);
        made = add_parts(&chunker, model);
    }
    if (made) upload(geometry, &chunker, model);
    memory_free(vertices);
    memory_free(triangles);
    if (made) return geometry;
    geometry_destroy(geometry);
    return NULL;
}

void geometry_destroy(Geometry *geometry) {
    if (!geometry) return;
    glDeleteVertexArrays(1, &geometry->vertex_array);
    glDeleteBuffers(2, geometry->buffers);
    glDeleteTextures(geometry->textures.count, geometry->textures.items);
    memory_free(geometry->textures.items);
    memory_free(geometry->chunks.items);
    memory_free(geometry);
}

void chunk_draw(const Chunk *chunk) {
    // NOLINTNEXTLINE(performance-no-int-to-ptr): OpenGL takes offsets as pointers.
    const void *offset = (void *)(chunk->first_index * sizeof(uint32_t));
    glDrawElements(GL_TRIANGLES, chunk->index_count, GL_UNSIGNED_INT, offset);
}

#include "host/geometry_cache.h"

#include "host/shapes.h"

#include <stdlib.h>

/* Up to each radius, in metres, the facets stay within about 2 cm of the true sphere. */
static const struct {
    int rings;
    float radius;
} sphere_details[SPHERE_DETAILS] = {{10, 0.8f}, {14, 2}, {28, 7}, {64, 35}};

bool geometry_cache_init(GeometryCache *cache) {
    *cache = (GeometryCache){.box = shape_box(), .tube = shape_tube(2 * sphere_details[0].rings)};
    bool made = cache->box && cache->tube;
    for (int i = 0; made && i < SPHERE_DETAILS; i++) {
        cache->spheres[i] = shape_sphere(sphere_details[i].rings);
        made = cache->spheres[i];
    }
    return made;
}

const Geometry *geometry_cache_sphere(const GeometryCache *cache, float radius) {
    int detail = 0;
    while (detail < SPHERE_DETAILS - 1 && radius > sphere_details[detail].radius) detail++;
    return cache->spheres[detail];
}

static void release(const Uploaded *upload) {
    geometry_destroy(upload->geometry);
    if (upload->model) model_release(upload->model);
    if (upload->mesh) mesh_release(upload->mesh);
}

void geometry_cache_free(GeometryCache *cache) {
    geometry_destroy(cache->box);
    geometry_destroy(cache->tube);
    for (int i = 0; i < SPHERE_DETAILS; i++) geometry_destroy(cache->spheres[i]);
    for (size_t i = 0; i < cache->uploads.count; i++) release(&cache->uploads.items[i]);
    memory_free(cache->uploads.items);
}

static uintptr_t address_of(const Uploaded *upload) {
    return upload->model ? (uintptr_t)upload->model : (uintptr_t)upload->mesh;
}

static int compare_uploads(const void *a, const void *b) {
    return (address_of(a) > address_of(b)) - (address_of(a) < address_of(b));
}

const Geometry *geometry_cache_get(GeometryCache *cache, Model *model, Mesh *mesh) {
    Uploaded upload = {.model = model, .mesh = model ? NULL : mesh, .used = true};
    if (!array_reserve(&cache->uploads, cache->uploads.count + 1)) return NULL;
    Uploaded *uploads = cache->uploads.items;
    Uploaded *known =
        bsearch(&upload, uploads, cache->uploads.count, sizeof upload, compare_uploads);
    if (known) {
        known->used = true;
        return known->geometry;
    }

    upload.geometry = model ? geometry_create(model) : shape_of_mesh(mesh);
    if (!upload.geometry) return NULL;
    if (model)
        model_retain(model);
    else
        mesh_retain(mesh);
    size_t place = cache->uploads.count++;
    for (; place > 0 && compare_uploads(&uploads[place - 1], &upload) > 0; place--)
        uploads[place] = uploads[place - 1];
    uploads[place] = upload;
    return upload.geometry;
}

void geometry_cache_sweep(GeometryCache *cache) {
    size_t kept = 0;
    for (size_t i = 0; i < cache->uploads.count; i++) {
        Uploaded upload = cache->uploads.items[i];
        if (!upload.used) {
            release(&upload);
            continue;
        }
        upload.used = false;
        cache->uploads.items[kept++] = upload;
    }
    cache->uploads.count = kept;
}

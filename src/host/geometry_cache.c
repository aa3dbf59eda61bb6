#include "host/geometry_cache.h"

#include "base/spline_def.h"
#include "host/shapes.h"

#include <xxhash.h>

/* Up to each radius, in metres, the facets stay within about 2 cm of the true sphere. */
static const struct {
    int rings;
    float radius;
} details[ROUND_DETAILS] = {{10, 0.8f}, {14, 2}, {28, 7}, {64, 35}};

bool geometry_cache_init(GeometryCache *cache) {
    *cache = (GeometryCache){.box = shape_box()};
    bool made = cache->box;
    for (int i = 0; made && i < ROUND_DETAILS; i++) {
        int rings = details[i].rings;
        RoundShapes *round = &cache->round[i];
        *round = (RoundShapes){shape_sphere(rings), shape_upper_dome(rings),
                               shape_lower_dome(rings), shape_tube(rings), shape_cylinder(rings)};
        made = round->sphere && round->upper_dome && round->lower_dome && round->tube &&
               round->cylinder;
    }
    return made;
}

const RoundShapes *geometry_cache_round(const GeometryCache *cache, float radius) {
    int detail = 0;
    while (detail < ROUND_DETAILS - 1 && radius > details[detail].radius) detail++;
    return &cache->round[detail];
}

static void release(const Uploaded *upload) {
    geometry_destroy(upload->geometry);
    model_release(upload->model);
}

void geometry_cache_free(GeometryCache *cache) {
    geometry_destroy(cache->box);
    for (const RoundShapes *round = cache->round; round < cache->round + ROUND_DETAILS; round++) {
        Geometry *all[] = {round->sphere, round->upper_dome, round->lower_dome, round->tube,
                           round->cylinder};
        for (size_t i = 0; i < sizeof all / sizeof(Geometry *); i++) geometry_destroy(all[i]);
    }
    for (size_t i = 0; i < cache->uploads.count; i++) release(&cache->uploads.items[i]);
    memory_free(cache->uploads.items);
    map_free(&cache->places);
}

static const Geometry *find(GeometryCache *cache, uint64_t key) {
    uint64_t place = map_get(&cache->places, key);
    if (!place) return NULL;
    cache->uploads.items[place - 1].used = true;
    return cache->uploads.items[place - 1].geometry;
}

/* Takes over the geometry, which may be NULL. */
static const Geometry *keep(GeometryCache *cache, uint64_t key, Geometry *geometry, Model *model) {
    size_t place = cache->uploads.count + 1;
    if (!geometry || !array_reserve(&cache->uploads, place) ||
        !map_set(&cache->places, key, place)) {
        geometry_destroy(geometry);
        return NULL;
    }
    cache->uploads.items[cache->uploads.count++] =
        (Uploaded){key, model ? model_retain(model) : NULL, geometry, .used = true};
    return geometry;
}

const Geometry *geometry_cache_model(GeometryCache *cache, Model *model) {
    const Geometry *known = find(cache, (uintptr_t)model);
    return known ? known : keep(cache, (uintptr_t)model, geometry_create(model), model);
}

const Geometry *geometry_cache_mesh(GeometryCache *cache, const Mesh *mesh) {
    const Geometry *known = find(cache, mesh_hash(mesh));
    return known ? known : keep(cache, mesh_hash(mesh), shape_of_mesh(mesh), NULL);
}

const Geometry *geometry_cache_tile(GeometryCache *cache, const Mesh *heightfield, Tile tile) {
    uint64_t key = XXH3_64bits_withSeed(&tile, sizeof tile, mesh_hash(heightfield));
    const Geometry *known = find(cache, key);
    return known ? known
                 : keep(cache, key, shape_of_tile(heightfield_grid(heightfield), tile), NULL);
}

const Geometry *geometry_cache_beam(GeometryCache *cache, const DrawnBeam *along_spline) {
    const SplineDef *def = &along_spline->spline;
    const float style[] = {along_spline->width, def->closed, def->straight};
    uint64_t key =
        XXH3_64bits_withSeed(def->points, spline_def_bytes(def), XXH3_64bits(style, sizeof style));
    const Geometry *known = find(cache, key);
    return known ? known : keep(cache, key, shape_of_beam(along_spline), NULL);
}

void geometry_cache_collect(GeometryCache *cache) {
    size_t kept = 0;
    for (size_t i = 0; i < cache->uploads.count; i++) {
        Uploaded upload = cache->uploads.items[i];
        if (!upload.used) {
            map_set(&cache->places, upload.key, 0);
            release(&upload);
            continue;
        }
        upload.used = false;
        if (kept != i) map_set(&cache->places, upload.key, kept + 1);
        cache->uploads.items[kept++] = upload;
    }
    cache->uploads.count = kept;
}

/* Embree's rays and tree building, on one thread and otherwise at its defaults. */
#include "../engine.h"

#include <embree3/rtcore.h>

/* Made once, as starting it is no part of building a tree. */
static RTCDevice device;

static void *build(const Triangles *triangles) {
    RTCGeometry geometry = rtcNewGeometry(device, RTC_GEOMETRY_TYPE_TRIANGLE);
    rtcSetSharedGeometryBuffer(geometry, RTC_BUFFER_TYPE_VERTEX, 0, RTC_FORMAT_FLOAT3,
                               triangles->vertices, 0, 3 * sizeof(float), triangles->vertex_count);
    rtcSetSharedGeometryBuffer(geometry, RTC_BUFFER_TYPE_INDEX, 0, RTC_FORMAT_UINT3,
                               triangles->indices, 0, 3 * sizeof(uint32_t), triangles->count);
    rtcCommitGeometry(geometry);
    RTCScene scene = rtcNewScene(device);
    rtcAttachGeometry(scene, geometry);
    rtcReleaseGeometry(geometry);
    rtcCommitScene(scene);
    return scene;
}

static void destroy(void *scene) { rtcReleaseScene(scene); }

static float ray(void *scene, const Probe *probe) {
    const float *from = probe->origin, *along = probe->direction;
    struct RTCIntersectContext context;
    rtcInitIntersectContext(&context);
    struct RTCRayHit query;
    query.ray = (struct RTCRay){from[0],  from[1], from[2],         0,   along[0], along[1],
                                along[2], 0,       probe->distance, ~0u, 0,        0};
    query.hit.geomID = RTC_INVALID_GEOMETRY_ID;
    rtcIntersect1(scene, &context, &query);
    return query.hit.geomID == RTC_INVALID_GEOMETRY_ID ? -1 : query.ray.tfar;
}

int luaopen_embree_driver(lua_State *L) {
    static const Engine engine = {build, destroy, ray, NULL};
    device = rtcNewDevice("threads=1");
    if (!device) return luaL_error(L, "Embree could not start");
    lua_newtable(L);
    lua_pushlightuserdata(L, (void *)&engine);
    lua_setfield(L, -2, "engine");
    return 1;
}

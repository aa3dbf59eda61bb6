/* The routines that work on eight triangles at once. Their source, the files named *_wide.c, is
 * compiled for each instruction set; every build of it gives the same bits. */
#pragma once

#include "collision/kernels/gathered.h"
#include "collision/kernels/nearby_query.h"
#include "collision/shapes/pairs.h"
#include "collision/tree/store.h"

/* A ray in a mesh's coordinates, and the nearest triangle that it has met. */
typedef struct MeshRay {
    Float4 coarse, fine; /* the origin is their sum */
    Float4 direction;
    float distance; /* the limit, then that of the hit */
    uint32_t triangle;
} MeshRay;

typedef struct TriangleFilter {
    bool (*admits)(const Leaf *leaf, int lane, uint32_t triangle, const void *context);
    const void *context;
} TriangleFilter;

/* A capsule's or a box's move. */
typedef struct MeshSweep {
    FramedCapsule shape; /* its frame is in the mesh's coordinates */
    vec3s direction;     /* in that frame */
    float distance;
    float limit;                /* touches further on than this are of no interest */
    const vec3s *box_half_size; /* if set, a box with the frame's axes takes the capsule's place */
    const TriangleFilter *triangles; /* NULL for all */
} MeshSweep;

typedef bool GatherKernel(Nearby *, const Space *, NearbyCache *, const NearbyQuery *);
/* These three leave solids to their callers, and need room in `contacts` for every triangle. */
typedef void PlanesKernel(const Nearby *, const Capsule *, float max_separation, Contacts *);
typedef void CastDownKernel(const Nearby *, vec3s center, float radius, float min_distance,
                            float max_distance, Contacts *);
typedef void SweepKernel(const Nearby *, Capsule, vec3s direction, float distance, Contacts *);
typedef bool MeshRayKernel(const Mesh *, MeshRay *);
/* These two give a contact in the shape's frame, with no body. */
typedef bool MeshSweepKernel(const Mesh *, const MeshSweep *, Contact *first);
typedef bool MeshOverlapKernel(const Mesh *, const FramedCapsule *, Contact *deepest);
typedef void PairsKernel(CapsulePair *, size_t count);

typedef struct Kernels {
    GatherKernel *gather;
    PlanesKernel *planes;
    CastDownKernel *cast_down;
    SweepKernel *sweep;
    MeshRayKernel *mesh_ray;
    MeshSweepKernel *mesh_sweep, *mesh_sweep_box;
    MeshOverlapKernel *mesh_overlap;
    PairsKernel *pairs;
} Kernels;

extern const Kernels kernels_baseline, kernels_avx2;

#ifdef KERNELS_AVX2
#define KERNEL(name) name##_avx2
#else
#define KERNEL(name) name##_baseline
#endif

GatherKernel KERNEL(gather);
PlanesKernel KERNEL(planes);
CastDownKernel KERNEL(cast_down);
SweepKernel KERNEL(sweep);
MeshRayKernel KERNEL(mesh_ray);
MeshSweepKernel KERNEL(mesh_sweep), KERNEL(mesh_sweep_box);
MeshOverlapKernel KERNEL(mesh_overlap);
PairsKernel KERNEL(pairs);

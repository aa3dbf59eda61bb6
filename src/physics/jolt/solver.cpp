/* The module's entry. Each step builds a PhysicsSystem in the memory that it is given, runs it,
 * and abandons it there. */
#include "physics/jolt/contacts.h"
#include "physics/jolt/joints.h"
#include "physics/jolt/shapes.h"

#include <Jolt/Core/JobSystemSingleThreaded.h>
#include <Jolt/Core/TempAllocator.h>
#include <Jolt/Physics/Body/BodyCreationSettings.h>
#include <Jolt/RegisterTypes.h>
#include <csetjmp>
#include <memory>

using namespace JPH;

namespace {

/* Jolt cannot be told that memory has run out, so the call is left by a jump. Nothing needs to be
 * freed or unlocked, as all that the call has made is in this block. */
struct Arena {
    void *next;
    size_t left;
    std::jmp_buf is_full;
};

thread_local Arena arena;

void *allocate_aligned(size_t size, size_t alignment) {
    Arena &own = arena;
    void *block = std::align(alignment, size, own.next, own.left);
    if (!block) std::longjmp(own.is_full, 1);
    own.next = static_cast<char *>(block) + size;
    own.left -= size;
    return block;
}

void *allocate(size_t size) { return allocate_aligned(size, JPH_VECTOR_ALIGNMENT); }

void *reallocate(void *block, size_t old_size, size_t size) {
    void *grown = allocate(size);
    return block ? memcpy(grown, block, min(old_size, size)) : grown;
}

template <class Work> bool within(SolverBytes memory, Work work) {
    arena.next = memory.bytes, arena.left = memory.size;
    if (setjmp(arena.is_full)) return false;
    work();
    return true;
}

/* In metres: how deep bodies rest in each other. Jolt's 2 cm would show. */
constexpr float PENETRATION_SLOP = 0.001f;

/* Room for contacts is doubled until it is enough, or is this much for each body. Only bodies that
 * have been put inside one another have more, and the rest are then ignored. */
constexpr uint MIN_CONTACT_ROOM = 256, MAX_CONTACTS_PER_BODY = 32;

/* Object layers, which are also broad phase layers. Obstacles do not collide with each other. */
enum Layer : uint8 { OBSTACLES, DYNAMIC, LAYER_COUNT };

struct Layers final : BroadPhaseLayerInterface,
                      ObjectVsBroadPhaseLayerFilter,
                      ObjectLayerPairFilter {
    uint GetNumBroadPhaseLayers() const override { return LAYER_COUNT; }
    BroadPhaseLayer GetBroadPhaseLayer(ObjectLayer layer) const override {
        return BroadPhaseLayer(uint8(layer));
    }
    bool ShouldCollide(ObjectLayer a, BroadPhaseLayer b) const override {
        return ShouldCollide(a, ObjectLayer(b.GetValue()));
    }
    bool ShouldCollide(ObjectLayer a, ObjectLayer b) const override {
        return a == DYNAMIC || b == DYNAMIC;
    }
};

PhysicsSettings physics_settings() {
    PhysicsSettings settings;
    settings.mSpeculativeContactDistance = SOLVER_CONTACT_DISTANCE;
    settings.mPenetrationSlop = PENETRATION_SLOP;
    settings.mLinearCastThreshold = SWEEP_THRESHOLD;
    /* Each of these would be state that a snapshot had to hold, or is only of use to threads. */
    settings.mAllowSleeping = false;
    settings.mUseBodyPairContactCache = false;
    settings.mUseLargeIslandSplitter = false;
    return settings;
}

void set_motion(const SolverStep &step, const SolverBody &body, BodyCreationSettings &settings) {
    settings.mLinearVelocity = to_jolt(body.velocity);
    settings.mAngularVelocity = to_jolt(body.spin);
    settings.mMaxLinearVelocity = step.max_speed;
    settings.mMaxAngularVelocity = step.max_spin;
    settings.mOverrideMassProperties = EOverrideMassProperties::MassAndInertiaProvided;
    settings.mMassPropertiesOverride.mMass = body.motion == SOLVER_DYNAMIC ? body.mass : 1;
    if (body.motion == SOLVER_KINEMATIC) {
        settings.mMotionType = EMotionType::Kinematic;
        return;
    }
    settings.mMotionType = EMotionType::Dynamic;
    settings.mObjectLayer = DYNAMIC;
    settings.mMotionQuality = EMotionQuality::LinearCast;
    settings.mGravityFactor = body.gravity_scale;
    settings.mLinearDamping = body.damping;
    settings.mAngularDamping = body.angular_damping;
}

Body *make_body(const SolverStep &step, uint32_t index, const Contacts &contacts,
                BodyInterface &interface) {
    const SolverBody &body = step.bodies[index];
    BodyCreationSettings settings(shape_of(step, index), to_jolt(body.position),
                                  to_jolt(body.rotation), EMotionType::Static, OBSTACLES);
    settings.mCollisionGroup = CollisionGroup(&contacts, index, 0);
    settings.mFriction = body.friction;
    settings.mRestitution = body.restitution;
    settings.mIsSensor = body.motion == SOLVER_SENSOR;
    settings.mEnhancedInternalEdgeRemoval = body.shape == SOLVER_TRIANGLES;
    if (body.motion == SOLVER_KINEMATIC || body.motion == SOLVER_DYNAMIC)
        set_motion(step, body, settings);
    Body *made = interface.CreateBodyWithID(BodyID(index), settings);
    if (!made->IsDynamic()) return made;
    made->GetMotionProperties()->SetInverseInertia(to_jolt(body.inertia).Reciprocal(),
                                                   to_jolt(body.inertia_rotation));
    made->AddForce(to_jolt(body.push) / step.dt);
    made->AddTorque(to_jolt(body.angular_push) / step.dt);
    return made;
}

/* False, with nothing changed, if there were more contacts than `room`, and it is to try again. */
bool simulate(SolverStep &step, uint room, bool is_last_try) {
    auto &system = make<PhysicsSystem>();
    auto &contacts = make<Contacts>(step);
    Layers layers;
    system.Init(step.body_count, 1, 2 * room, room, layers, layers, layers);
    system.SetPhysicsSettings(physics_settings());
    system.SetContactListener(&contacts);
    contacts.touches.reserve(room);
    contacts.warm_start(system);

    BodyInterface &interface = system.GetBodyInterfaceNoLock();
    Array<Body *> bodies(step.body_count);
    Array<BodyID> ids(step.body_count);
    for (uint32_t i = 0; i < step.body_count; i++) {
        bodies[i] = make_body(step, i, contacts, interface);
        ids[i] = bodies[i]->GetID();
    }
    BodyInterface::AddState added = interface.AddBodiesPrepare(ids.data(), int(ids.size()));
    interface.AddBodiesFinalize(ids.data(), int(ids.size()), added, EActivation::Activate);

    Array<Constraint *> constraints(step.joint_count);
    for (uint32_t i = 0; i < step.joint_count; i++) {
        const uint32_t *ends = step.joints[i].bodies;
        Body &first = ends[0] == SOLVER_WORLD ? Body::sFixedToWorld : *bodies[ends[0]];
        constraints[i] =
            constraint_of(step.joints[i], float(step.substeps), first, *bodies[ends[1]]);
    }
    system.AddConstraints(constraints.data(), int(constraints.size()));

    TempAllocatorMalloc temporary;
    EPhysicsUpdateError error = system.Update(step.dt, int(step.substeps), &temporary,
                                              &make<JobSystemSingleThreaded>(cMaxPhysicsJobs));
    if (error != EPhysicsUpdateError::None && !is_last_try) return false;

    /* All that needs memory comes before the first change to the step. */
    const Array<SolverContact> &impulses = contacts.read_impulses(system);
    Array<SolverJoint> joints(step.joints, step.joints + step.joint_count);
    for (uint32_t i = 0; i < step.joint_count; i++)
        read_impulses(*constraints[i], float(step.substeps), joints[i]);
    std::copy(joints.begin(), joints.end(), step.joints);
    step.contacts = impulses.data(), step.contact_count = uint32_t(impulses.size());
    step.touches = contacts.touches.data(), step.touch_count = uint32_t(contacts.touches.size());
    for (uint32_t i = 0; i < step.body_count; i++) {
        if (!bodies[i]->IsDynamic()) continue;
        step.bodies[i].position = from_jolt(bodies[i]->GetPosition());
        step.bodies[i].rotation = from_jolt(bodies[i]->GetRotation());
        step.bodies[i].velocity = from_jolt(bodies[i]->GetLinearVelocity());
        step.bodies[i].spin = from_jolt(bodies[i]->GetAngularVelocity());
    }
    return true;
}

bool step_within(SolverStep *step, SolverBytes memory) {
    uint room = MIN_CONTACT_ROOM + step->body_count + step->contact_count;
    uint max_room = MIN_CONTACT_ROOM + MAX_CONTACTS_PER_BODY * step->body_count;
    for (bool done = false; !done; room *= 2)
        if (!within(memory, [&] { done = simulate(*step, room, room >= max_room); })) return false;
    return true;
}

bool bake_hull_within(const vec3s *points, size_t count, SolverBytes memory, SolverBytes *out) {
    return within(memory, [&] { *out = bake_hull(points, count); });
}

void stay_silent(const char *, ...) {}

} // namespace

extern "C" __attribute__((visibility("default"))) const Solver *SOLVER_START() {
    static const Solver solver = {step_within, bake_hull_within};
    if (!VerifyJoltVersionID()) return nullptr;
    Trace = stay_silent;
    Allocate = allocate;
    AlignedAllocate = allocate_aligned;
    Reallocate = reallocate;
    Free = AlignedFree = [](void *) {};
    shapes_register();
    return &solver;
}

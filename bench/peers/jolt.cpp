// Jolt's CharacterVirtual, driven with the settings and the velocity rules of Jolt's own sample,
// and its rays and sweeps. ../jolt.lua gives it the shape of Gait's API.
#include <Jolt/Jolt.h>

#include <Jolt/Core/Factory.h>
#include <Jolt/Core/TempAllocator.h>
#include <Jolt/Physics/Body/BodyCreationSettings.h>
#include <Jolt/Physics/Character/CharacterVirtual.h>
#include <Jolt/Physics/Collision/BroadPhase/BroadPhaseLayerInterfaceTable.h>
#include <Jolt/Physics/Collision/CastResult.h>
#include <Jolt/Physics/Collision/CollisionCollectorImpl.h>
#include <Jolt/Physics/Collision/CollisionDispatch.h>
#include <Jolt/Physics/Collision/RayCast.h>
#include <Jolt/Physics/Collision/Shape/BoxShape.h>
#include <Jolt/Physics/Collision/Shape/CapsuleShape.h>
#include <Jolt/Physics/Collision/Shape/MeshShape.h>
#include <Jolt/Physics/Collision/Shape/RotatedTranslatedShape.h>
#include <Jolt/Physics/Collision/Shape/SphereShape.h>
#include <Jolt/Physics/Collision/ShapeCast.h>
#include <Jolt/Physics/PhysicsSystem.h>
#include <Jolt/RegisterTypes.h>

#include <deque>
#include <lua.hpp>

#include "../engine.h"

using namespace JPH;

namespace {

constexpr float gravity = 9.81f, radius = 0.35f, height = 1.8f, max_slope = 50, snap = 0.5f;
constexpr float padding = 0.02f;
constexpr uint max_bodies = 8192;

Vec3 vector(const float *v) { return {v[0], v[1], v[2]}; }

RefConst<Shape> mesh_shape(const Triangles &triangles) {
    MeshShapeSettings settings;
    settings.mMaxTrianglesPerLeaf = 4;
    for (const float *v = triangles.vertices; v < triangles.vertices + 3 * triangles.vertex_count;
         v += 3)
        settings.mTriangleVertices.emplace_back(v[0], v[1], v[2]);
    for (const uint32_t *i = triangles.indices; i < triangles.indices + 3 * triangles.count; i += 3)
        settings.mIndexedTriangles.emplace_back(i[0], i[1], i[2], 0);
    settings.Sanitize();
    Shape::ShapeResult result = settings.Create();
    return result.IsValid() ? result.Get().GetPtr() : nullptr;
}

// Queries go straight to the mesh, without the cost of a broad phase.
struct Scene {
    RefConst<Shape> mesh, capsule;
};

void *build(const Triangles *triangles) {
    RefConst<Shape> mesh = mesh_shape(*triangles);
    return mesh ? new Scene{mesh, new CapsuleShape(SWEPT_HALF_AXIS, SWEPT_RADIUS)} : nullptr;
}

void destroy(void *scene) { delete static_cast<Scene *>(scene); }

float ray(void *scene, const Probe *probe) {
    RayCast cast{vector(probe->origin), vector(probe->direction) * probe->distance};
    RayCastResult hit;
    return static_cast<Scene *>(scene)->mesh->CastRay(cast, {}, hit)
               ? hit.mFraction * probe->distance
               : -1;
}

float sweep(void *built, const Probe *probe) {
    const Scene *scene = static_cast<Scene *>(built);
    ShapeCast cast(scene->capsule, Vec3::sOne(), Mat44::sTranslation(vector(probe->origin)),
                   vector(probe->direction) * probe->distance);
    ShapeCastSettings settings;
    settings.mBackFaceModeTriangles = EBackFaceMode::CollideWithBackFaces;
    settings.mUseShrunkenShapeAndConvexRadius = true;
    ClosestHitCollisionCollector<CastShapeCollector> closest;
    CollisionDispatch::sCastShapeVsShapeLocalSpace(cast, settings, scene->mesh, Vec3::sOne(), {},
                                                   Mat44::sIdentity(), {}, {}, closest);
    return closest.HadHit() ? closest.mHit.mFraction * probe->distance : -1;
}

struct Walker final : CharacterContactListener {
    Ref<CharacterVirtual> character;
    CharacterVirtual::ExtendedUpdateSettings steps;
    Vec3 wanted = Vec3::sZero(), kick = Vec3::sZero();
    bool may_slide = true;
    bool under_ceiling = false;
    // Adds what the sample leaves to the game: exact gravity, and a rise that a ceiling ends.
    bool refined = false;

    // With no input it holds still on ground that it could walk on.
    void OnContactSolve(const CharacterVirtual *, const BodyID &, const SubShapeID &, RVec3Arg,
                        Vec3Arg normal, Vec3Arg, const PhysicsMaterial *, Vec3Arg,
                        Vec3 &velocity) override {
        if (!may_slide && !character->IsSlopeTooSteep(normal)) velocity = Vec3::sZero();
        under_ceiling |= normal.GetY() < -0.7f;
    }

    void step(float dt, TempAllocator &scratch) {
        const Vec3 down(0, -gravity, 0), last = character->GetLinearVelocity();
        const bool idle = wanted.IsNearZero(), supported = character->IsSupported();
        const bool standing =
            character->GetGroundState() == CharacterBase::EGroundState::OnGround &&
            last.GetY() < 0.1f;
        Vec3 velocity = idle && !supported ? last : wanted;
        velocity.SetY(standing ? 0 : last.GetY());
        may_slide = !idle || !supported || !kick.IsNearZero();
        const bool halved = refined && !(standing && kick.IsNearZero());
        character->SetLinearVelocity(velocity + kick + down * (halved ? dt / 2 : dt));
        kick = Vec3::sZero();
        under_ceiling = false;
        character->ExtendedUpdate(dt, down, steps, {}, {}, {}, {}, scratch);
        if (!refined) return;
        velocity = character->GetLinearVelocity() + down * (halved ? dt / 2 : 0);
        if (under_ceiling) velocity.SetY(std::min(velocity.GetY(), 0.0f));
        character->SetLinearVelocity(velocity);
    }
};

struct World {
    BroadPhaseLayerInterfaceTable layers{1, 1};
    ObjectVsBroadPhaseLayerFilter every_tree;
    ObjectLayerPairFilter every_pair;
    TempAllocatorImpl scratch{1 << 22};
    PhysicsSystem system;
    std::deque<Walker> walkers;
    bool optimised = false;

    World() { system.Init(max_bodies, 0, 1, 1, layers, every_tree, every_pair); }
};

World &world_at(lua_State *L) {
    return **static_cast<World **>(luaL_checkudata(L, 1, "jolt.world"));
}

Walker &walker_at(lua_State *L) {
    World &world = world_at(L);
    size_t index = luaL_checkinteger(L, 2) - 1;
    luaL_argcheck(L, index < world.walkers.size(), 2, "no such character");
    return world.walkers[index];
}

float number_at(lua_State *L, int index) { return float(luaL_checknumber(L, index)); }

Vec3 vector_at(lua_State *L, int index) {
    return {number_at(L, index), number_at(L, index + 1), number_at(L, index + 2)};
}

void push_vector(lua_State *L, Vec3 v) {
    for (uint axis = 0; axis < 3; axis++) lua_pushnumber(L, v[axis]);
}

// Arguments 2 to 8 are a position and a quaternion.
int add_body(lua_State *L, const Shape *shape) {
    if (!shape) return luaL_error(L, "Jolt refused the shape");
    Quat rotation = Quat(Vec4(vector_at(L, 5), number_at(L, 8))).Normalized();
    BodyCreationSettings body(shape, vector_at(L, 2), rotation, EMotionType::Static, 0);
    BodyID id =
        world_at(L).system.GetBodyInterface().CreateAndAddBody(body, EActivation::DontActivate);
    return id.IsInvalid() ? luaL_error(L, "too many bodies") : 0;
}

int l_box(lua_State *L) {
    Vec3 half = vector_at(L, 9) / 2;
    return add_body(L, new BoxShape(half, std::min(cDefaultConvexRadius, half.ReduceMin())));
}

int l_sphere(lua_State *L) { return add_body(L, new SphereShape(number_at(L, 9))); }
int l_mesh(lua_State *L) { return add_body(L, mesh_shape(triangles_at(L, 9))); }

// character(x, y, z, step_height, back_faces, refined) -> its number
int l_character(lua_State *L) {
    World &world = world_at(L);
    CharacterVirtualSettings settings;
    settings.mShape = new RotatedTranslatedShape(Vec3(0, height / 2, 0), Quat::sIdentity(),
                                                 new CapsuleShape(height / 2 - radius, radius));
    settings.mMaxSlopeAngle = DegreesToRadians(max_slope);
    settings.mSupportingVolume = Plane(Vec3::sAxisY(), -radius);
    settings.mCharacterPadding = padding;
    settings.mPredictiveContactDistance = 0.1f;
    settings.mBackFaceMode =
        lua_toboolean(L, 6) ? EBackFaceMode::CollideWithBackFaces : EBackFaceMode::IgnoreBackFaces;
    Walker &walker = world.walkers.emplace_back();
    walker.refined = settings.mEnhancedInternalEdgeRemoval = lua_toboolean(L, 7);
    walker.character =
        new CharacterVirtual(&settings, vector_at(L, 2), Quat::sIdentity(), &world.system);
    walker.character->SetListener(&walker);
    // It starts settled, even over the rounded edge that Jolt gives a box.
    walker.character->StickToFloor(Vec3(0, -cDefaultConvexRadius, 0), {}, {}, {}, {},
                                   world.scratch);
    walker.steps.mWalkStairsStepUp = Vec3(0, number_at(L, 5), 0);
    walker.steps.mStickToFloorStepDown = Vec3(0, -snap, 0);
    lua_pushinteger(L, lua_Integer(world.walkers.size()));
    return 1;
}

int l_walk(lua_State *L) {
    walker_at(L).wanted = vector_at(L, 3);
    return 0;
}

int l_impulse(lua_State *L) {
    walker_at(L).kick += vector_at(L, 3);
    return 0;
}

int l_set_velocity(lua_State *L) {
    walker_at(L).character->SetLinearVelocity(vector_at(L, 3));
    return 0;
}

int l_teleport(lua_State *L) {
    CharacterVirtual &character = *walker_at(L).character;
    character.SetPosition(vector_at(L, 3));
    character.SetLinearVelocity(Vec3::sZero());
    return 0;
}

// state(number) -> the feet's x, y, z, grounded, and the velocity's x, y, z
int l_state(lua_State *L) {
    const CharacterVirtual &character = *walker_at(L).character;
    // The capsule stands its padding above the position.
    push_vector(L, character.GetPosition() + Vec3(0, padding, 0));
    lua_pushboolean(L, character.GetGroundState() == CharacterBase::EGroundState::OnGround);
    push_vector(L, character.GetLinearVelocity());
    return 7;
}

// step(ticks, dt)
int l_step(lua_State *L) {
    World &world = world_at(L);
    if (!world.optimised) world.system.OptimizeBroadPhase();
    world.optimised = true;
    const float dt = number_at(L, 3);
    for (lua_Integer ticks = luaL_checkinteger(L, 2); ticks > 0; ticks--)
        for (Walker &walker : world.walkers) walker.step(dt, world.scratch);
    return 0;
}

int l_world(lua_State *L) {
    *static_cast<World **>(lua_newuserdatauv(L, sizeof(World *), 0)) = new World;
    luaL_setmetatable(L, "jolt.world");
    return 1;
}

int l_destroy(lua_State *L) {
    delete &world_at(L);
    return 0;
}

} // namespace

extern "C" int luaopen_jolt_driver(lua_State *L) {
    static const Engine engine = {build, destroy, ray, sweep};
    static const luaL_Reg functions[] = {
        {"world", l_world},         {"box", l_box},
        {"sphere", l_sphere},       {"mesh", l_mesh},
        {"character", l_character}, {"walk", l_walk},
        {"impulse", l_impulse},     {"set_velocity", l_set_velocity},
        {"teleport", l_teleport},   {"state", l_state},
        {"step", l_step},           {nullptr, nullptr}};
    RegisterDefaultAllocator();
    Factory::sInstance = new Factory;
    RegisterTypes();
    luaL_newmetatable(L, "jolt.world");
    lua_pushcfunction(L, l_destroy);
    lua_setfield(L, -2, "__gc");
    luaL_newlib(L, functions);
    lua_pushlightuserdata(L, const_cast<Engine *>(&engine));
    lua_setfield(L, -2, "engine");
    return 1;
}

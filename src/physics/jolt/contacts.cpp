#include "physics/jolt/contacts.h"

#include <Jolt/Core/QuickSort.h>
#include <Jolt/Physics/Collision/CollideShape.h>
#include <Jolt/Physics/Collision/Shape/ConvexShape.h>
#include <Jolt/Physics/Collision/Shape/DecoratedShape.h>

using namespace JPH;

namespace {

/* The coefficient between two surfaces whose `friction` is 1: about that of wood on stone. */
constexpr float ORDINARY_FRICTION = 0.5f;

/* Bodies that end a tick within this many metres have touched. */
constexpr float TOUCH_DISTANCE = 0.002f;

/* A one-way body holds up what presses on it within 60° of straight down, and is no deeper in it
 * than a fall can take it, with this many metres to spare. */
constexpr float ONE_WAY_MIN_COSINE = 0.5f, ONE_WAY_DEPTH = 0.02f;

/* In fractions of its radius. A soft body that is this deep in the level is being crushed, and
 * whatever is that deep in the soft one has sunk in, as no blow takes it so far. */
constexpr float CRUSH_DEPTH = 0.25f, SUNK_DEPTH = 0.7f;

/* Parts of Jolt's contact cache that only its reuse of unchanged contacts reads, which is off. */
struct PairPose {
    float unused[6];
};
struct Normal {
    float unused[3];
};

/* A point as that cache has it. */
struct CachedPoint {
    vec3s points[2], impulse;
};

uint64_t pair_key(uint32_t a, uint32_t b) { return uint64_t(min(a, b)) << 32 | max(a, b); }

/* How many points, from `first` on, are one contact. */
uint16 points_of_contact(const SolverStep &step, uint32_t first) {
    const SolverContact *contact = step.contacts + first;
    uint16 count = 1;
    while (count < ContactConstraintManager::MaxContactPoints &&
           first + count < step.contact_count && contact[count].triangle == contact->triangle &&
           contact[count].bodies[0] == contact->bodies[0] &&
           contact[count].bodies[1] == contact->bodies[1])
        count++;
    return count;
}

/* How far a convex body reaches along a direction, from `origin`. */
float extent_along(const Body &body, Vec3Arg direction, RVec3Arg origin) {
    const Shape *shape = body.GetShape();
    if (shape->GetType() == EShapeType::Decorated)
        shape = static_cast<const DecoratedShape *>(shape)->GetInnerShape();
    ConvexShape::SupportBuffer buffer;
    const ConvexShape::Support *support =
        static_cast<const ConvexShape *>(shape)->GetSupportFunction(
            ConvexShape::ESupportMode::IncludeConvexRadius, buffer, Vec3::sOne());
    Vec3 local =
        shape->GetCenterOfMass() + support->GetSupport(body.GetRotation().InverseRotate(direction));
    return direction.Dot(body.GetPosition() - origin + body.GetRotation() * local);
}

/* Where two floors meet, a body that slides from one comes against the edge of the other, and would
 * trip. That is a ghost contact: the body is moving toward the edge along one of its faces, and is
 * clear of that face's plane but for the depth at which it rests. */
bool is_ghost(const Body &dynamic, const Body &other, bool has_triangles, RVec3Arg origin,
              const CollideShapeResult &result) {
    constexpr float MAX_DEPTH = 0.003f;                   /* metres */
    constexpr float MIN_SLIDING = 0.05f, MAX_SINKING = 1; /* m/s */
    constexpr float MIN_COSINE = 0.02f, MAX_COSINE = 0.99999f;
    Vec3 normal = -result.mPenetrationAxis.NormalizedOr(Vec3::sZero());
    Vec3 velocity =
        dynamic.GetLinearVelocity() - other.GetPointVelocity(origin + result.mContactPointOn2);
    auto slides_over = [&](Vec3 face) {
        face *= Sign(face.Dot(normal));
        float cosine = face.Dot(normal);
        Vec3 across = normal - cosine * face;
        if (cosine < MIN_COSINE || cosine > MAX_COSINE || velocity.Dot(face) < -MAX_SINKING ||
            velocity.Dot(across) > -MIN_SLIDING * across.Length())
            return false;
        float top =
            has_triangles ? face.Dot(result.mShape2Face[0]) : extent_along(other, face, origin);
        return top + extent_along(dynamic, -face, origin) < MAX_DEPTH;
    };
    const CollideShapeResult::Face &corners = result.mShape2Face;
    if (corners.size() > 2 &&
        slides_over((corners[1] - corners[0]).Cross(corners[2] - corners[0]).NormalizedOr(normal)))
        return true;
    Quat turn = other.GetRotation();
    return !has_triangles && (slides_over(turn.RotateAxisY()) || slides_over(turn.RotateAxisX()) ||
                              slides_over(turn.RotateAxisZ()));
}

bool rests_on_top(const Body &dynamic, const CollideShapeResult &result) {
    Vec3 inward = result.mPenetrationAxis;
    float deepest = SWEEP_THRESHOLD * dynamic.GetShape()->GetInnerRadius() + ONE_WAY_DEPTH;
    return -inward.GetY() > ONE_WAY_MIN_COSINE * inward.Length() &&
           result.mPenetrationDepth < deepest;
}

} // namespace

Contacts::Contacts(const SolverStep &of_step)
    : step(of_step), substeps(float(step.substeps)), dt(step.dt / substeps),
      pinned(step.body_count, false) {
    SetEmbedded();
    for (uint32_t i = 0; i < step.joint_count; i++) {
        const SolverJoint &joint = step.joints[i];
        if (!joint.collides) joined.push_back(pair_key(joint.bodies[0], joint.bodies[1]));
    }
    QuickSort(joined.begin(), joined.end());
}

SubShapeID Contacts::part_of(const SolverContact &contact, int side) const {
    SubShapeID part;
    if (step.bodies[contact.bodies[side]].shape == SOLVER_TRIANGLES)
        part.SetValue(contact.triangle);
    return part;
}

/* Jolt finds a contact by its own key, so all of them can be listed under one pair. */
void Contacts::warm_start(PhysicsSystem &system) const {
    uint32 count = 0;
    for (uint32_t i = 0; i < step.contact_count; i += points_of_contact(step, i)) count++;
    Stream stream(2 * sizeof(SolverContact) * (step.contact_count + 1));
    stream.Write(EStateRecorderState::Global | EStateRecorderState::Contacts);
    stream.Write(dt);
    stream.Write(Vec3(0, -step.gravity, 0));
    stream.Write(uint32(1));
    stream.Write(BodyPair(BodyID(), BodyID()));
    stream.Write(PairPose{});
    stream.Write(count);
    for (uint32_t i = 0; i < step.contact_count;) {
        const SolverContact &first = step.contacts[i];
        uint16 points = points_of_contact(step, i);
        stream.Write(SubShapeIDPair(BodyID(first.bodies[0]), part_of(first, 0),
                                    BodyID(first.bodies[1]), part_of(first, 1)));
        stream.Write(points);
        stream.Write(Normal{});
        for (; points > 0; points--, i++) {
            const SolverContact &point = step.contacts[i];
            stream.Write(CachedPoint{{point.points[0], point.points[1]},
                                     from_jolt(to_jolt(point.impulse) / substeps)});
        }
    }
    stream.Write(uint32(0)); /* contacts of swept bodies */
    system.RestoreState(stream);
}

Array<SolverContact> &Contacts::read_impulses(const PhysicsSystem &system) const {
    Stream stream(4 * sizeof(SolverContact) * (touches.size() + 1));
    system.SaveState(stream, EStateRecorderState::Contacts);
    auto &contacts = make<Array<SolverContact>>();
    contacts.reserve(stream.bytes.size() / sizeof(CachedPoint));
    stream.skip(sizeof(EStateRecorderState));
    for (auto pairs = stream.take<uint32>(); pairs > 0; pairs--) {
        stream.skip(sizeof(BodyPair) + sizeof(PairPose));
        for (auto manifolds = stream.take<uint32>(); manifolds > 0; manifolds--) {
            auto key = stream.take<SubShapeIDPair>();
            auto points = stream.take<uint16>();
            stream.skip(sizeof(Normal));
            SubShapeID part =
                key.GetSubShapeID1().IsEmpty() ? key.GetSubShapeID2() : key.GetSubShapeID1();
            for (; points > 0; points--) {
                auto point = stream.take<CachedPoint>();
                if (to_jolt(point.impulse) == Vec3::sZero()) continue;
                contacts.push_back({{key.GetBody1ID().GetIndex(), key.GetBody2ID().GetIndex()},
                                    part.IsEmpty() ? 0 : part.GetValue(),
                                    {point.points[0], point.points[1]},
                                    from_jolt(to_jolt(point.impulse) * substeps)});
            }
        }
    }
    return contacts;
}

bool Contacts::CanCollide(const CollisionGroup &a, const CollisionGroup &b) const {
    const SolverBody &first = step.bodies[a.GetGroupID()], &second = step.bodies[b.GetGroupID()];
    if (first.motion == SOLVER_SENSOR || second.motion == SOLVER_SENSOR) return true;
    uint32_t later = max(a.GetGroupID(), b.GetGroupID());
    uint32_t gap = later - min(a.GetGroupID(), b.GetGroupID()) - 1;
    if (gap < 32 && step.bodies[later].passes >> gap & 1) return false;
    return first.collides_with & second.layer && second.collides_with & first.layer &&
           !std::binary_search(joined.begin(), joined.end(),
                               pair_key(a.GetGroupID(), b.GetGroupID()));
}

bool Contacts::sinks_into(uint32_t soft, uint32_t other, float depth) {
    if (!step.bodies[soft].is_soft || step.bodies[other].is_soft) return false;
    float fraction = depth / step.bodies[soft].half_size.raw[0];
    if (!step.bodies[other].is_level) return pinned[soft] || fraction > SUNK_DEPTH;
    if (fraction > CRUSH_DEPTH) pinned[soft] = true;
    return false;
}

ValidateResult Contacts::OnContactValidate(const Body &dynamic, const Body &other, RVec3Arg origin,
                                           const CollideShapeResult &result) {
    const SolverBody &obstacle = step.bodies[other.GetID().GetIndex()];
    if (obstacle.motion == SOLVER_SENSOR) return ValidateResult::AcceptAllContactsForThisBodyPair;
    bool passes = (obstacle.one_way && !rests_on_top(dynamic, result)) ||
                  is_ghost(dynamic, other, obstacle.shape == SOLVER_TRIANGLES, origin, result);
    uint32_t first = dynamic.GetID().GetIndex(), second = other.GetID().GetIndex();
    passes = passes || sinks_into(first, second, result.mPenetrationDepth) ||
             sinks_into(second, first, result.mPenetrationDepth);
    return passes ? ValidateResult::RejectContact : ValidateResult::AcceptContact;
}

void Contacts::OnContactAdded(const Body &a, const Body &b, const ContactManifold &manifold,
                              ContactSettings &settings) {
    uint32_t first = a.GetID().GetIndex(), second = b.GetID().GetIndex();
    settings.mCombinedFriction = ORDINARY_FRICTION * a.GetFriction() * b.GetFriction();
    settings.mRelativeLinearSurfaceVelocity =
        to_jolt(step.bodies[second].conveyor) - to_jolt(step.bodies[first].conveyor);

    Vec3 point = Vec3::sZero(), normal = manifold.mWorldSpaceNormal;
    for (Vec3 corner : manifold.mRelativeContactPointsOn1) point += corner;
    point = manifold.mBaseOffset + point / float(manifold.mRelativeContactPointsOn1.size());
    float speed = max(0.0f, normal.Dot(a.GetPointVelocity(point) - b.GetPointVelocity(point)));
    bool meets = manifold.mPenetrationDepth + speed * dt > -TOUCH_DISTANCE;
    touches.push_back({{first, second}, from_jolt(point), from_jolt(normal), speed, meets});
}

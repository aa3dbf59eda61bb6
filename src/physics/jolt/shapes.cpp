#include "physics/jolt/shapes.h"

#include <Jolt/Physics/Collision/CastConvexVsTriangles.h>
#include <Jolt/Physics/Collision/CollideConvexVsTriangles.h>
#include <Jolt/Physics/Collision/CollisionDispatch.h>
#include <Jolt/Physics/Collision/Shape/BoxShape.h>
#include <Jolt/Physics/Collision/Shape/CapsuleShape.h>
#include <Jolt/Physics/Collision/Shape/ConvexHullShape.h>
#include <Jolt/Physics/Collision/Shape/CylinderShape.h>
#include <Jolt/Physics/Collision/Shape/OffsetCenterOfMassShape.h>
#include <Jolt/Physics/Collision/Shape/SphereShape.h>

using namespace JPH;

namespace {

/* In metres. Jolt is quickest where one of two shapes has rounded edges, and this much does not
 * show. An obstacle's stay sharp, or floors would have grooves between them. */
constexpr float EDGE_RADIUS = 0.02f;

/* A mesh or a height field, whose triangles are asked for as they are needed. A step only ever
 * collides or casts a convex shape with it, so the rest of what a shape can do is empty. */
class Triangles final : public Shape {
  public:
    Triangles(const SolverStep &of_step, uint32_t of_body)
        : Shape(EShapeType::User1, EShapeSubType::User1), step(of_step), body(of_body) {}

    /* Gait's triangles are solid from both sides, so each is turned to face `eye`. */
    template <class Visit> void visit(const AABox &box, Vec3Arg eye, Visit each) const {
        auto turn = [&](const vec3s *corners, uint32_t triangle) {
            Vec3 a = to_jolt(corners[0]), b = to_jolt(corners[1]), c = to_jolt(corners[2]);
            if ((b - a).Cross(c - a).Dot(eye - a) < 0) std::swap(b, c);
            SubShapeID id;
            id.SetValue(triangle);
            each(a, b, c, id);
        };
        auto forward = [](const vec3s *corners, uint32_t triangle, void *context) {
            (*static_cast<decltype(turn) *>(context))(corners, triangle);
        };
        step.triangles(&step, body, from_jolt(box.mMin), from_jolt(box.mMax), forward, &turn);
    }

    AABox GetLocalBounds() const override {
        Vec3 half = to_jolt(step.bodies[body].half_size);
        return {-half, half};
    }

    uint GetSubShapeIDBitsRecursive() const override { return SubShapeID::MaxBits; }
    float GetInnerRadius() const override { return 0; }
    float GetVolume() const override { return 0; }
    MassProperties GetMassProperties() const override { return {}; }
    Stats GetStats() const override { return {sizeof *this, 0}; }
    const PhysicsMaterial *GetMaterial(const SubShapeID &) const override { return nullptr; }
    Vec3 GetSurfaceNormal(const SubShapeID &, Vec3Arg) const override { return Vec3::sAxisY(); }
    void GetSubmergedVolume(Mat44Arg, Vec3Arg, const Plane &, float &, float &,
                            Vec3 &) const override {}
    bool CastRay(const RayCast &, const SubShapeIDCreator &, RayCastResult &) const override {
        return false;
    }
    void CastRay(const RayCast &, const RayCastSettings &, const SubShapeIDCreator &,
                 CastRayCollector &, const ShapeFilter &) const override {}
    void CollidePoint(Vec3Arg, const SubShapeIDCreator &, CollidePointCollector &,
                      const ShapeFilter &) const override {}
    void CollideSoftBodyVertices(Mat44Arg, Vec3Arg, const CollideSoftBodyVertexIterator &, uint,
                                 int) const override {}
    void GetTrianglesStart(GetTrianglesContext &, const AABox &, Vec3Arg, QuatArg,
                           Vec3Arg) const override {}
    int GetTrianglesNext(GetTrianglesContext &, int, Float3 *,
                         const PhysicsMaterial **) const override {
        return 0;
    }

  private:
    const SolverStep &step;
    uint32_t body;
};

/* Which edges lie inside a surface is not known. A collision takes them all to be real, and Jolt
 * then drops the contacts with those that a face covers. A cast has no such pass, and so takes the
 * normal of the face, which keeps a fast body from tripping over a flat floor. */
constexpr uint8 EVERY_EDGE = 0b111, NO_EDGE = 0;

/* That pass keeps a contact with an edge if it is within 1° of the face's normal, and a capsule
 * would roll away from there. This moves such a contact to where the face's plane would have it. */
class FaceSnapper final : public CollideShapeCollector {
  public:
    FaceSnapper(const ConvexShape &convex, CollideShapeCollector &of_next)
        : CollideShapeCollector(of_next), next(of_next) {
        ConvexShape::SupportBuffer buffer;
        radius = convex
                     .GetSupportFunction(ConvexShape::ESupportMode::ExcludeConvexRadius, buffer,
                                         Vec3::sOne())
                     ->GetConvexRadius();
        rounding = convex.GetSubType() == EShapeSubType::Capsule ? radius : 0;
    }

    void AddHit(const CollideShapeResult &found) override {
        constexpr float COSINE_OF_ONE_DEGREE = 0.9998f;
        const CollideShapeResult::Face &face = found.mShape2Face;
        Vec3 inward = (face[2] - face[0]).Cross(face[1] - face[0]).NormalizedOr(Vec3::sZero());
        Vec3 axis = found.mPenetrationAxis.NormalizedOr(inward);
        if (inward.Dot(axis) < COSINE_OF_ONE_DEGREE) return next.AddHit(found);
        CollideShapeResult result = found;
        result.mPenetrationAxis = inward;
        result.mContactPointOn1 += radius * (inward - axis);
        result.mContactPointOn2 = result.mContactPointOn1 - result.mPenetrationDepth * inward;
        for (Vec3 &corner : result.mShape1Face) corner += rounding * (inward - axis);
        next.AddHit(result);
    }

  private:
    CollideShapeCollector &next;
    float radius;   /* of the convex shape's edges */
    float rounding; /* the part of that by which its supporting face has been moved out */
};

void collide(const Shape *convex, const Shape *triangles, Vec3Arg scale, Vec3Arg triangles_scale,
             Mat44Arg pose, Mat44Arg triangles_pose, const SubShapeIDCreator &id,
             const SubShapeIDCreator &, const CollideShapeSettings &settings,
             CollideShapeCollector &collector, const ShapeFilter &) {
    FaceSnapper snapper(*static_cast<const ConvexShape *>(convex), collector);
    CollideConvexVsTriangles collider(static_cast<const ConvexShape *>(convex), scale,
                                      triangles_scale, pose, triangles_pose, id.GetID(), settings,
                                      snapper);
    Mat44 local = triangles_pose.InversedRotationTranslation() * pose;
    AABox box = convex->GetWorldSpaceBounds(local, scale);
    box.ExpandBy(Vec3::sReplicate(settings.mMaxSeparationDistance));
    static_cast<const Triangles *>(triangles)->visit(
        box, local.GetTranslation(), [&](Vec3Arg a, Vec3Arg b, Vec3Arg c, SubShapeID triangle) {
            collider.Collide(a, b, c, EVERY_EDGE, triangle);
        });
}

void cast(const ShapeCast &path, const ShapeCastSettings &settings, const Shape *triangles,
          Vec3Arg scale, const ShapeFilter &, Mat44Arg triangles_pose, const SubShapeIDCreator &id,
          const SubShapeIDCreator &, CastShapeCollector &collector) {
    CastConvexVsTriangles caster(path, settings, scale, triangles_pose, id, collector);
    AABox box = path.mShapeWorldBounds, end = box;
    end.Translate(path.mDirection);
    box.Encapsulate(end);
    static_cast<const Triangles *>(triangles)->visit(
        box, path.mCenterOfMassStart.GetTranslation(),
        [&](Vec3Arg a, Vec3Arg b, Vec3Arg c, SubShapeID triangle) {
            caster.Cast(a, b, c, NO_EDGE, triangle);
        });
}

const Shape *baked_shape(SolverBytes baked) {
    Stream stream(baked.size);
    stream.WriteBytes(baked.bytes, baked.size);
    return make<Shape::ShapeResult>(Shape::sRestoreFromBinaryState(stream)).Get();
}

const Shape *plain_shape_of(const SolverStep &step, uint32_t index) {
    const SolverBody &body = step.bodies[index];
    Vec3 half = to_jolt(body.half_size);
    float radius = half.GetX(),
          edge = body.motion == SOLVER_DYNAMIC ? min(EDGE_RADIUS, half.ReduceMin() / 4) : 0;
    switch (body.shape) {
    case SOLVER_BOX: return new BoxShape(half, edge);
    case SOLVER_CYLINDER: return new CylinderShape(half.GetY(), radius, edge);
    case SOLVER_HULL: return baked_shape(body.hull);
    case SOLVER_TRIANGLES: return new Triangles(step, index);
    case SOLVER_CAPSULE:
    case SOLVER_SPHERE: break;
    }
    if (half.GetY() > radius) return new CapsuleShape(half.GetY() - radius, radius);
    return new SphereShape(radius);
}

} // namespace

void shapes_register() {
    CollisionDispatch::sInit();
    ConvexShape::sRegister();
    ConvexHullShape::sRegister();
    OffsetCenterOfMassShape::sRegister();
    for (EShapeSubType convex : sConvexSubShapeTypes) {
        CollisionDispatch::sRegisterCollideShape(convex, EShapeSubType::User1, collide);
        CollisionDispatch::sRegisterCastShape(convex, EShapeSubType::User1, cast);
    }
}

const Shape *shape_of(const SolverStep &step, uint32_t index) {
    const Shape *shape = plain_shape_of(step, index);
    Vec3 offset = to_jolt(step.bodies[index].center_of_mass) - shape->GetCenterOfMass();
    return offset == Vec3::sZero() ? shape : new OffsetCenterOfMassShape(shape, offset);
}

SolverBytes bake_hull(const vec3s *points, size_t count) {
    ConvexHullShapeSettings settings;
    settings.mMaxConvexRadius = EDGE_RADIUS;
    AABox bounds;
    for (size_t i = 0; i < count; i++) {
        settings.mPoints.push_back(to_jolt(points[i]));
        bounds.Encapsulate(settings.mPoints.back());
    }
    /* What is too thin or too small for Jolt becomes the box round it, a little larger. */
    float margin = settings.mHullTolerance;
    while (settings.Create().HasError()) {
        bounds.ExpandBy(Vec3::sReplicate(margin *= 2));
        settings.ClearCachedResult();
        settings.mPoints.clear();
        for (uint corner = 0; corner < 8; corner++) {
            UVec4 sides(corner << 31, corner << 30, corner << 29, 0);
            settings.mPoints.push_back(Vec3::sSelect(bounds.mMin, bounds.mMax, sides));
        }
    }
    Stream &stream = make<Stream>();
    settings.Create().Get()->SaveBinaryState(stream);
    return {stream.bytes.data(), stream.bytes.size()};
}

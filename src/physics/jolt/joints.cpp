#include "physics/jolt/joints.h"

#include <Jolt/Physics/Body/Body.h>
#include <Jolt/Physics/Constraints/ConstraintPart/AxisConstraintPart.h>
#include <Jolt/Physics/Constraints/DistanceConstraint.h>
#include <Jolt/Physics/Constraints/HingeConstraint.h>
#include <Jolt/Physics/Constraints/SliderConstraint.h>
#include <Jolt/Physics/Constraints/SwingTwistConstraint.h>

using namespace JPH;

namespace {

/* Iterations for whatever has joints. With Jolt's 10 and 2, a bridge stretches under a walker. */
constexpr uint VELOCITY_STEPS = 20, POSITION_STEPS = 4;

/* Jolt enforces a limit only once it has been reached, so rounding lets a joint that rests on one
 * fall free for a moment. Within this many metres or radians, it counts as still there. */
constexpr float LIMIT_TOLERANCE = 0.002f;

/* In rad/s. Jolt damps only a spring, and this one is too weak to notice. */
constexpr float MIN_FREQUENCY = 1e-4f;

/* How many impulses follow the `enabled` flag in its saved state. The last is its limit's. A cone
 * keeps none. */
size_t impulse_count(const SolverJoint &joint) {
    return joint.kind == SOLVER_CONE ? 0 : joint.kind == SOLVER_ROPE ? 1 : SOLVER_JOINT_IMPULSES;
}

/* One end of a joint, in its body's frame and from its centre of mass. */
struct End {
    Body &body;
    Vec3 anchor, axis, normal;

    End(const SolverJoint &joint, int side, Body &of_body)
        : body(of_body), anchor(to_jolt(joint.anchors[side]) - body.GetShape()->GetCenterOfMass()),
          axis(to_jolt(joint.frames[side]).RotateAxisX()),
          normal(to_jolt(joint.frames[side]).RotateAxisY()) {}

    /* The inverse of its mass, or of its inertia about a hinge. */
    float mobility(SolverJointKind kind) const {
        if (!body.IsDynamic()) return 0;
        const MotionProperties &motion = *body.GetMotionProperties();
        if (kind != SOLVER_HINGE) return motion.GetInverseMass();
        Vec3 principal = motion.GetInertiaRotation().InverseRotate(axis);
        return 1 / (principal.Dot(principal / motion.GetInverseInertiaDiagonal()) +
                    anchor.Cross(axis).LengthSq() / motion.GetInverseMass());
    }
};

bool has_spring(const SolverJoint &joint) { return joint.frequency > 0 || joint.damping > 0; }

SpringSettings spring_of(const SolverJoint &joint, const End &first, const End &second) {
    float mass = 1 / (first.mobility(joint.kind) + second.mobility(joint.kind));
    return {ESpringMode::StiffnessAndDamping, mass * Square(max(joint.frequency, MIN_FREQUENCY)),
            mass * joint.damping};
}

template <class Settings> Settings settings_of(const End &first, const End &second) {
    Settings settings;
    settings.mSpace = EConstraintSpace::LocalToBodyCOM;
    settings.mPoint1 = first.anchor;
    settings.mPoint2 = second.anchor;
    settings.mNumVelocityStepsOverride = VELOCITY_STEPS;
    settings.mNumPositionStepsOverride = POSITION_STEPS;
    return settings;
}

/* What a hinge and a slider have in common. */
template <class Guide>
Guide *limit_and_drive(Guide *guide, const SolverJoint &joint, float now, SpringSettings spring) {
    auto held = [&](float limit) {
        return joint.impulses[SOLVER_JOINT_IMPULSES - 1] != 0 && abs(now - limit) < LIMIT_TOLERANCE
                   ? now
                   : limit;
    };
    guide->SetLimits(max(joint.min, held(joint.min)), min(joint.max, held(joint.max)));
    guide->GetMotorSettings().mSpringSettings = spring;
    if (has_spring(joint)) guide->SetMotorState(EMotorState::Position);
    return guide;
}

TwoBodyConstraint *make_hinge(const SolverJoint &joint, const End &first, const End &second) {
    auto settings = settings_of<HingeConstraintSettings>(first, second);
    settings.mHingeAxis1 = first.axis, settings.mNormalAxis1 = first.normal;
    settings.mHingeAxis2 = second.axis, settings.mNormalAxis2 = second.normal;
    auto *hinge = new HingeConstraint(first.body, second.body, settings);
    hinge->SetTargetAngle(joint.target);
    return limit_and_drive(hinge, joint, hinge->GetCurrentAngle(), spring_of(joint, first, second));
}

TwoBodyConstraint *make_slider(const SolverJoint &joint, const End &first, const End &second) {
    auto settings = settings_of<SliderConstraintSettings>(first, second);
    settings.mSliderAxis1 = first.axis, settings.mNormalAxis1 = first.normal;
    settings.mSliderAxis2 = second.axis, settings.mNormalAxis2 = second.normal;
    auto *slider = new SliderConstraint(first.body, second.body, settings);
    slider->SetTargetPosition(joint.target);
    return limit_and_drive(slider, joint, slider->GetCurrentPosition(),
                           spring_of(joint, first, second));
}

TwoBodyConstraint *make_cone(const SolverJoint &joint, const End &first, const End &second) {
    SwingTwistConstraintSettings settings;
    settings.mSpace = EConstraintSpace::LocalToBodyCOM;
    settings.mNumVelocityStepsOverride = VELOCITY_STEPS;
    settings.mNumPositionStepsOverride = POSITION_STEPS;
    settings.mPosition1 = first.anchor, settings.mPosition2 = second.anchor;
    settings.mTwistAxis1 = first.axis, settings.mPlaneAxis1 = first.axis.Cross(first.normal);
    settings.mTwistAxis2 = second.axis, settings.mPlaneAxis2 = second.axis.Cross(second.normal);
    settings.mPlaneHalfConeAngle = joint.swing[0], settings.mNormalHalfConeAngle = joint.swing[1];
    settings.mTwistMinAngle = joint.min, settings.mTwistMaxAngle = joint.max;
    settings.mMaxFrictionTorque = joint.friction;
    return new SwingTwistConstraint(first.body, second.body, settings);
}

/* Jolt's DistanceConstraint acts only once it is too long, so a bridge of them rattles. This one
 * looks ahead as a contact does: on a substep, its ends may part by no more than its slack. */
class Rope final : public TwoBodyConstraint {
  public:
    Rope(const End &first, const End &second, float of_length, SpringSettings of_spring)
        : TwoBodyConstraint(first.body, second.body,
                            settings_of<DistanceConstraintSettings>(first, second)),
          ends{first, second}, length(of_length), spring(of_spring) {}

    void SetupVelocityConstraint(float dt) override {
        float stretch = measure();
        if (!spring.HasStiffness())
            part.CalculateConstraintProperties(*mBody1, arm(0), *mBody2, arm(1), direction,
                                               min(stretch, 0.0f) / dt);
        else if (stretch > 0)
            part.CalculateConstraintPropertiesWithSettings(dt, *mBody1, arm(0), *mBody2, arm(1),
                                                           direction, 0, stretch, spring);
        else
            part.Deactivate();
    }

    void WarmStartVelocityConstraint(float ratio) override {
        if (part.IsActive()) part.WarmStart(*mBody1, *mBody2, direction, ratio);
    }

    bool SolveVelocityConstraint(float) override {
        return part.IsActive() &&
               part.SolveVelocityConstraint(*mBody1, *mBody2, direction, -FLT_MAX, 0);
    }

    bool SolvePositionConstraint(float, float baumgarte) override {
        float stretch = measure();
        if (spring.HasStiffness() || stretch <= 0) return false;
        part.CalculateConstraintProperties(*mBody1, arm(0), *mBody2, arm(1), direction);
        return part.SolvePositionConstraint(*mBody1, *mBody2, direction, stretch, baumgarte);
    }

    void SaveState(StateRecorder &stream) const override {
        TwoBodyConstraint::SaveState(stream);
        part.SaveState(stream);
    }

    void RestoreState(StateRecorder &stream) override {
        TwoBodyConstraint::RestoreState(stream);
        part.RestoreState(stream);
    }

    void ResetWarmStart() override { part.Deactivate(); }
    void NotifyShapeChanged(const BodyID &, Vec3Arg) override {}
    EConstraintSubType GetSubType() const override { return EConstraintSubType::User1; }
    Ref<ConstraintSettings> GetConstraintSettings() const override { return nullptr; }
    Mat44 GetConstraintToBody1Matrix() const override {
        return Mat44::sTranslation(ends[0].anchor);
    }
    Mat44 GetConstraintToBody2Matrix() const override {
        return Mat44::sTranslation(ends[1].anchor);
    }

  private:
    End ends[2];
    float length;
    SpringSettings spring;
    Vec3 direction = Vec3::sAxisY();
    AxisConstraintPart part;

    Vec3 arm(int end) const { return ends[end].body.GetRotation() * ends[end].anchor; }

    /* Sets `direction`, and gives how much too long it is. */
    float measure() {
        Vec3 span =
            mBody2->GetCenterOfMassPosition() - mBody1->GetCenterOfMassPosition() + arm(1) - arm(0);
        direction = span.NormalizedOr(direction);
        return span.Length() - length;
    }
};

TwoBodyConstraint *make_rope(const SolverJoint &joint, const End &first, const End &second) {
    return &make<Rope>(first, second, joint.max,
                       joint.frequency > 0 ? spring_of(joint, first, second) : SpringSettings());
}

} // namespace

TwoBodyConstraint *constraint_of(const SolverJoint &joint, float substeps, Body &first,
                                 Body &second) {
    static constexpr decltype(&make_hinge) makers[] = {make_hinge, make_slider, make_rope,
                                                       make_cone};
    TwoBodyConstraint *constraint =
        makers[joint.kind](joint, End(joint, 0, first), End(joint, 1, second));
    Stream state;
    constraint->SaveState(state);
    for (size_t i = 0; i < impulse_count(joint); i++) {
        float impulse = joint.impulses[i] / substeps;
        memcpy(&state.bytes[sizeof(bool) + i * sizeof impulse], &impulse, sizeof impulse);
    }
    constraint->RestoreState(state);
    return constraint;
}

void read_impulses(const Constraint &constraint, float substeps, SolverJoint &joint) {
    Stream state;
    constraint.SaveState(state);
    state.skip(sizeof(bool));
    for (size_t i = 0; i < impulse_count(joint); i++)
        joint.impulses[i] = state.take<float>() * substeps;
}

/* Which bodies collide, how their surfaces behave, and the impulses between them. */
#pragma once

#include "physics/jolt/common.h"

#include <Jolt/Physics/PhysicsSystem.h>

/* The fraction of its inner radius that a body may move on one substep before it is swept, and so
 * the deepest that it can get into another. */
constexpr float SWEEP_THRESHOLD = 0.25f;

/* A body's id, and its group's, are its index in the step. */
class Contacts final : public JPH::ContactListener, public JPH::GroupFilter {
  public:
    JPH::Array<SolverTouch> touches;

    explicit Contacts(const SolverStep &step);

    /* Gives the system the last tick's impulses, and the length of a substep. */
    void warm_start(JPH::PhysicsSystem &system) const;
    JPH::Array<SolverContact> &read_impulses(const JPH::PhysicsSystem &system) const;

    bool CanCollide(const JPH::CollisionGroup &a, const JPH::CollisionGroup &b) const override;
    JPH::ValidateResult OnContactValidate(const JPH::Body &dynamic, const JPH::Body &other,
                                          JPH::RVec3Arg origin,
                                          const JPH::CollideShapeResult &result) override;
    void OnContactAdded(const JPH::Body &a, const JPH::Body &b,
                        const JPH::ContactManifold &manifold,
                        JPH::ContactSettings &settings) override;
    void OnContactPersisted(const JPH::Body &a, const JPH::Body &b,
                            const JPH::ContactManifold &manifold,
                            JPH::ContactSettings &settings) override {
        OnContactAdded(a, b, manifold, settings);
    }

  private:
    const SolverStep &step;
    float substeps, dt;          /* the length of one */
    JPH::Array<uint64_t> joined; /* the pairs that a joint keeps from colliding, in order */
    JPH::Array<bool> pinned;     /* the soft bodies that have been pressed into the level */

    bool sinks_into(uint32_t soft, uint32_t other, float depth);
    JPH::SubShapeID part_of(const SolverContact &contact, int side) const;
};

// Poses a crowd with ozz-animation, as its blending sample does: a sampling job for each clip, with
// a context that each character keeps, then a blending job and a local-to-model job.
#include "../rig.h"

#include <algorithm>
#include <array>
#include <lua.hpp>
#include <new>
#include <ozz/animation/offline/animation_builder.h>
#include <ozz/animation/offline/animation_optimizer.h>
#include <ozz/animation/offline/raw_animation.h>
#include <ozz/animation/offline/raw_skeleton.h>
#include <ozz/animation/offline/skeleton_builder.h>
#include <ozz/animation/runtime/animation.h>
#include <ozz/animation/runtime/blending_job.h>
#include <ozz/animation/runtime/local_to_model_job.h>
#include <ozz/animation/runtime/sampling_job.h>
#include <ozz/animation/runtime/skeleton.h>
#include <ozz/base/containers/vector.h>
#include <ozz/base/maths/soa_transform.h>
#include <string>

namespace {

using namespace ozz::animation;

constexpr const char *CROWD = "bench.ozz";

// Metres, for its optimiser, which drops the keys that matter less. Its default of 1 mm would use
// up the whole of the difference that is allowed between the two libraries.
constexpr float TOLERANCE = 2e-4f;

struct Member {
    std::array<SamplingJob::Context, BENCH_CLIPS> contexts;
    ozz::vector<ozz::math::Float4x4> matrices;
};

struct Crowd {
    ozz::unique_ptr<Skeleton> skeleton;
    std::array<ozz::unique_ptr<Animation>, BENCH_CLIPS> clips;
    ozz::vector<int> sources; // for each of its joints, which it has reordered, the rig's
    // Shared by all, so that they stay in the cache.
    std::array<ozz::vector<ozz::math::SoaTransform>, BENCH_CLIPS> sampled;
    ozz::vector<ozz::math::SoaTransform> blended;
    ozz::vector<Member> members;

    explicit Crowd(size_t count) : members(count) {}
};

// Each is named by its index.
void add_children(const BenchRig &rig, int parent,
                  offline::RawSkeleton::Joint::Children &children) {
    for (int i = parent + 1; i < rig.joint_count; i++) {
        if (rig.parents[i] != parent) continue;
        children.emplace_back();
        children.back().name = std::to_string(i).c_str();
        children.back().transform = ozz::math::Transform::identity();
        add_children(rig, i, children.back().children);
    }
}

ozz::unique_ptr<Animation> build_clip(const Crowd &crowd, const BenchClip &clip) {
    offline::RawAnimation raw, optimised;
    raw.duration = clip.end - clip.start;
    for (int source : crowd.sources) {
        offline::RawAnimation::JointTrack &keys = raw.tracks.emplace_back();
        for (int path = 0; path < BENCH_PATHS; path++) {
            const BenchTrack &track = clip.tracks[source][path];
            for (size_t key = 0; key < track.key_count; key++) {
                float time = std::max(track.times[key] - clip.start, 0.0f);
                const float *v = track.values + key * (path == BENCH_ROTATION ? 4 : 3);
                if (path == BENCH_ROTATION)
                    keys.rotations.push_back({time, {v[0], v[1], v[2], v[3]}});
                else if (path == BENCH_SCALE)
                    keys.scales.push_back({time, {v[0], v[1], v[2]}});
                else
                    keys.translations.push_back({time, {v[0], v[1], v[2]}});
            }
        }
    }
    offline::AnimationOptimizer optimiser;
    optimiser.setting.tolerance = TOLERANCE;
    return optimiser(raw, *crowd.skeleton, &optimised) ? offline::AnimationBuilder()(optimised)
                                                       : nullptr;
}

bool build(Crowd &crowd, const BenchRig &rig) {
    offline::RawSkeleton raw;
    add_children(rig, -1, raw.roots);
    crowd.skeleton = offline::SkeletonBuilder()(raw);
    if (!crowd.skeleton) return false;
    for (const char *name : crowd.skeleton->joint_names()) crowd.sources.push_back(std::stoi(name));
    for (int i = 0; i < BENCH_CLIPS; i++) {
        crowd.clips[i] = build_clip(crowd, rig.clips[i]);
        if (!crowd.clips[i]) return false;
        crowd.sampled[i].resize(crowd.skeleton->num_soa_joints());
    }
    crowd.blended.resize(crowd.skeleton->num_soa_joints());
    for (Member &member : crowd.members) {
        for (SamplingJob::Context &context : member.contexts) context.Resize(rig.joint_count);
        member.matrices.resize(rig.joint_count);
    }
    return true;
}

bool pose(Crowd &crowd, Member &member, float phase, float second_weight) {
    std::array<BlendingJob::Layer, BENCH_CLIPS> layers;
    for (int i = 0; i < BENCH_CLIPS; i++) {
        SamplingJob sampling;
        sampling.animation = crowd.clips[i].get();
        sampling.context = &member.contexts[i];
        sampling.ratio = phase;
        sampling.output = ozz::make_span(crowd.sampled[i]);
        if (!sampling.Run()) return false;
        layers[i].transform = ozz::make_span(crowd.sampled[i]);
        layers[i].weight = i ? second_weight : 1 - second_weight;
    }
    BlendingJob blending;
    blending.layers = {layers.data(), layers.size()};
    blending.rest_pose = crowd.skeleton->joint_rest_poses();
    blending.output = ozz::make_span(crowd.blended);
    LocalToModelJob model_space;
    model_space.skeleton = crowd.skeleton.get();
    model_space.input = ozz::make_span(crowd.blended);
    model_space.output = ozz::make_span(member.matrices);
    return blending.Run() && model_space.Run();
}

Crowd &check_crowd(lua_State *L) { return *static_cast<Crowd *>(luaL_checkudata(L, 1, CROWD)); }

// open(a BenchRig, characters) -> a crowd
int l_open(lua_State *L) {
    luaL_checktype(L, 1, LUA_TUSERDATA);
    const auto *rig = static_cast<const BenchRig *>(lua_touserdata(L, 1));
    auto count = static_cast<size_t>(luaL_checkinteger(L, 2));
    auto *crowd = new (lua_newuserdatauv(L, sizeof(Crowd), 0)) Crowd(count);
    luaL_setmetatable(L, CROWD);
    return build(*crowd, *rig) ? 1 : luaL_error(L, "ozz has refused the rig");
}

int l_close(lua_State *L) {
    check_crowd(L).~Crowd();
    return 0;
}

// crowd:pose(a packed float for each character's phase, the second clip's weight)
int l_pose(lua_State *L) {
    Crowd &crowd = check_crowd(L);
    size_t size;
    const auto *phases = reinterpret_cast<const float *>(luaL_checklstring(L, 2, &size));
    luaL_argcheck(L, size == crowd.members.size() * sizeof(float), 2, "one for each");
    auto weight = static_cast<float>(luaL_checknumber(L, 3));
    for (Member &member : crowd.members)
        if (!pose(crowd, member, *phases++, weight)) return luaL_error(L, "a job has failed");
    return 0;
}

// crowd:positions(index) -> three packed floats for each joint of that character, in the rig's
// order
int l_positions(lua_State *L) {
    const Crowd &crowd = check_crowd(L);
    auto index = static_cast<size_t>(luaL_checkinteger(L, 2)) - 1;
    luaL_argcheck(L, index < crowd.members.size(), 2, "no such character");
    float positions[BENCH_MAX_JOINTS][3];
    for (size_t i = 0; i < crowd.sources.size(); i++)
        ozz::math::Store3PtrU(crowd.members[index].matrices[i].cols[3],
                              positions[crowd.sources[i]]);
    lua_pushlstring(L, reinterpret_cast<const char *>(positions),
                    crowd.sources.size() * sizeof *positions);
    return 1;
}

} // namespace

extern "C" __attribute__((visibility("default"))) int luaopen_ozz_driver(lua_State *L) {
    static const luaL_Reg methods[] = {
        {"pose", l_pose}, {"positions", l_positions}, {"__gc", l_close}, {nullptr, nullptr}};
    luaL_newmetatable(L, CROWD);
    luaL_setfuncs(L, methods, 0);
    lua_pushvalue(L, -1);
    lua_setfield(L, -2, "__index");
    lua_pushcfunction(L, l_open);
    return 1;
}

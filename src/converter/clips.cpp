/* Animations, with each node's pivots folded into its keys. */
#include "converter/glb.h"

#include <algorithm>
#include <cmath>
#include <stdexcept>

namespace {

/* A node that turns about a pivot moves on an arc. Chords of this angle stay within 0.2 mm of an
 * arc whose radius is a metre. */
constexpr double max_swing_per_key = 2 * radians_per_degree;

struct Keys {
    std::vector<float> times, translations, rotations, scales;
};

void add_key(Keys &keys, double time, const Trs &transform) {
    const auto &[translation, rotation, scale] = transform;
    keys.times.push_back(float(time));
    for (unsigned i = 0; i < 3; i++) {
        keys.translations.push_back(float(translation[i]));
        keys.scales.push_back(float(scale[i]));
    }
    for (double part : {rotation.x, rotation.y, rotation.z, rotation.w})
        keys.rotations.push_back(float(part));
}

/* For a node without pivots, assimp keys all three parts at the same times. */
Trs key_of(const aiNodeAnim &channel, unsigned index) {
    const aiQuaternion &rotation = channel.mRotationKeys[index].mValue;
    return {channel.mPositionKeys[index].mValue,
            Quaternion(rotation.w, rotation.x, rotation.y, rotation.z).Normalize(),
            channel.mScalingKeys[index].mValue};
}

Trs between(const Trs &from, const Trs &to, double fraction) {
    Quaternion rotation;
    Quaternion::Interpolate(rotation, from.rotation, to.rotation, fraction);
    return {from.translation + (to.translation - from.translation) * fraction, rotation.Normalize(),
            from.scale + (to.scale - from.scale) * fraction};
}

int steps_of_swing(Quaternion from, const Quaternion &to) {
    double angle = 2 * std::acos(std::fmin(std::fabs((from.Conjugate() * to).w), 1));
    return int(std::ceil(angle / max_swing_per_key));
}

Keys read_keys(const Conversion &conversion, const aiNodeAnim &channel, int index,
               double ticks_per_second) {
    const Node &node = conversion.nodes.list[index];
    const Spaces &spaces = conversion.spaces;
    Keys keys;
    auto add = [&](double ticks, const Trs &local) {
        add_key(
            keys, ticks / ticks_per_second,
            convert_transform(node.pivots.apply(local), spaces.of(node.parent), spaces.of(index)));
    };
    add(channel.mPositionKeys[0].mTime, key_of(channel, 0));
    for (unsigned i = 1; i < channel.mNumPositionKeys; i++) {
        Trs from = key_of(channel, i - 1), to = key_of(channel, i);
        double start = channel.mPositionKeys[i - 1].mTime, end = channel.mPositionKeys[i].mTime;
        int steps = node.pivots.swings() ? steps_of_swing(from.rotation, to.rotation) : 1;
        for (int step = 1; step < steps; step++)
            add(start + (end - start) * step / steps, between(from, to, double(step) / steps));
        add(end, to);
    }
    return keys;
}

void add_tracks(Glb &glb, const Keys &keys, int node, tinygltf::Animation &clip) {
    int times = add_floats(glb, keys.times, TINYGLTF_TYPE_SCALAR);
    auto add = [&](const char *path, const std::vector<float> &values, int type) {
        tinygltf::AnimationChannel &channel = clip.channels.emplace_back();
        channel.sampler = int(clip.samplers.size());
        channel.target_node = node;
        channel.target_path = path;
        tinygltf::AnimationSampler &sampler = clip.samplers.emplace_back();
        sampler.input = times;
        sampler.output = add_floats(glb, values, type);
    };
    add("translation", keys.translations, TINYGLTF_TYPE_VEC3);
    add("rotation", keys.rotations, TINYGLTF_TYPE_VEC4);
    add("scale", keys.scales, TINYGLTF_TYPE_VEC3);
}

} // namespace

void add_clips(const Conversion &conversion) {
    for (unsigned i = 0; i < conversion.scene.mNumAnimations; i++) {
        const aiAnimation &source = *conversion.scene.mAnimations[i];
        tinygltf::Animation clip;
        clip.name = as_utf8(source.mName.C_Str());
        for (unsigned k = 0; k < source.mNumChannels; k++) {
            const aiNodeAnim &channel = *source.mChannels[k];
            auto node = conversion.nodes.by_name.find(channel.mNodeName.C_Str());
            if (node == conversion.nodes.by_name.end() || channel.mNumPositionKeys == 0) continue;
            if (channel.mNumRotationKeys != channel.mNumPositionKeys ||
                channel.mNumScalingKeys != channel.mNumPositionKeys)
                throw std::runtime_error("clip '" + clip.name + "' has keys that do not line up");
            add_tracks(conversion.glb,
                       read_keys(conversion, channel, node->second, source.mTicksPerSecond),
                       node->second, clip);
        }
        if (!clip.channels.empty()) conversion.glb.animations.push_back(std::move(clip));
    }
}

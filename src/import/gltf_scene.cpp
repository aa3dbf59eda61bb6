/* Nodes, skins and animations. */
#include "import/gltf.h"

#include <algorithm>
#include <cstring>

namespace gltf {
namespace {

void copy_numbers(const std::vector<double> &numbers, size_t count, float *out) {
    if (numbers.empty()) return;
    if (numbers.size() != count)
        throw std::runtime_error("a node's transform has the wrong number of values");
    std::copy_n(numbers.begin(), count, out);
}

mat4s matrix_of(const float *numbers) {
    mat4s matrix;
    std::memcpy(&matrix, numbers, sizeof matrix);
    return matrix;
}

Transform node_transform(const tinygltf::Node &node) {
    if (!node.matrix.empty()) {
        float numbers[16];
        copy_numbers(node.matrix, 16, numbers);
        return transform_from_matrix(matrix_of(numbers));
    }
    Transform transform = transform_identity();
    copy_numbers(node.translation, 3, transform.translation.raw);
    copy_numbers(node.rotation, 4, transform.rotation.raw);
    copy_numbers(node.scale, 3, transform.scale.raw);
    return transform;
}

class SceneReader {
  public:
    SceneReader(Importer *into, const tinygltf::Model &from)
        : importer(into), file(from), joints(from.nodes.size(), NO_JOINT) {}

    void read() {
        read_materials(importer, file);
        std::vector<int> shown = add_nodes(scene_roots());
        /* A skin's joints may stand outside the scene. */
        if (!file.skins.empty()) add_nodes(loose_roots());
        for (const tinygltf::Skin &skin : file.skins) skins.push_back(add_skin(skin));
        for (int node : shown)
            if (file.nodes[node].mesh >= 0) add_mesh(file.nodes[node], joints[node]);
        for (const tinygltf::Animation &animation : file.animations) add_clip(animation);
    }

  private:
    Importer *importer;
    const tinygltf::Model &file;
    std::vector<int32_t> joints; /* by node */
    std::vector<Skin> skins;

    /* Nodes with no parent that have not been added. */
    std::vector<int> loose_roots() const {
        std::vector<bool> is_child(file.nodes.size());
        for (const tinygltf::Node &node : file.nodes)
            for (int child : node.children)
                if (size_t(child) < is_child.size()) is_child[child] = true;
        std::vector<int> roots;
        for (size_t i = 0; i < is_child.size(); i++)
            if (!is_child[i] && joints[i] == NO_JOINT) roots.push_back(int(i));
        return roots;
    }

    std::vector<int> scene_roots() const {
        if (file.scenes.empty()) return loose_roots();
        return item(file.scenes, std::max(file.defaultScene, 0), "scene").nodes;
    }

    /* Depth first, without recursion: a file may nest nodes as deeply as it likes. */
    std::vector<int> add_nodes(const std::vector<int> &roots) {
        std::vector<int> added;
        std::vector<std::pair<int, int32_t>> waiting;
        for (auto root = roots.rbegin(); root != roots.rend(); ++root)
            waiting.emplace_back(*root, 0);
        while (!waiting.empty()) {
            auto [index, parent] = waiting.back();
            waiting.pop_back();
            const tinygltf::Node &node = item(file.nodes, index, "node");
            if (joints[index] != NO_JOINT)
                throw std::runtime_error("node " + std::to_string(index) +
                                         " has two parents, or is its own ancestor");
            joints[index] = int32_t(importer->model->rig.skeleton.count);
            Transform rest = node_transform(node);
            const char *extras = node.extras.IsObject() ? node.extras_json_string.c_str() : nullptr;
            require(import_add_joint(importer, node.name.c_str(), extras, parent, &rest));
            added.push_back(index);
            for (auto child = node.children.rbegin(); child != node.children.rend(); ++child)
                waiting.emplace_back(*child, joints[index]);
        }
        return added;
    }

    Skin add_skin(const tinygltf::Skin &skin) {
        if (skin.joints.empty() || skin.joints.size() > MODEL_MAX_BINDINGS)
            throw std::runtime_error("a skin must have from 1 to 256 joints");
        std::vector<float> matrices;
        if (skin.inverseBindMatrices >= 0) {
            matrices = Accessor(file, skin.inverseBindMatrices, 16).floats();
            if (matrices.size() < 16 * skin.joints.size())
                throw std::runtime_error("a skin has fewer matrices than joints");
        }
        Skin added = {int32_t(importer->model->bindings.count), int32_t(skin.joints.size())};
        for (size_t i = 0; i < skin.joints.size(); i++) {
            int32_t joint = item(joints, skin.joints[i], "node");
            if (joint == NO_JOINT) throw std::runtime_error("a skin's joint is its own ancestor");
            mat4s inverse_bind =
                matrices.empty() ? glms_mat4_identity() : matrix_of(&matrices[16 * i]);
            require(import_add_binding(importer, joint, &inverse_bind));
        }
        return added;
    }

    void add_mesh(const tinygltf::Node &node, int32_t joint) {
        for (const auto &primitive : item(file.meshes, node.mesh, "mesh").primitives) {
            if (!primitive.attributes.count("POSITION")) continue;
            bool skinned = node.skin >= 0 && primitive.attributes.count("JOINTS_0");
            Skin skin = skinned ? item(skins, node.skin, "skin") : Skin{NO_SKIN, 0};
            Geometry geometry = read_geometry(file, primitive, skin.count);
            PartDef part = {geometry.vertices.data(),
                            geometry.vertices.size(),
                            geometry.indices.data(),
                            geometry.indices.size(),
                            geometry.flat,
                            joint,
                            std::max(primitive.material, -1),
                            skin};
            require(import_add_part(importer, &part));
        }
    }

    void add_track(const tinygltf::AnimationSampler &sampler, int32_t joint, TrackPath path) {
        static const std::map<std::string, Interpolation> interpolations = {
            {"STEP", INTERPOLATE_STEP},
            {"LINEAR", INTERPOLATE_LINEAR},
            {"CUBICSPLINE", INTERPOLATE_CUBIC}};
        if (!interpolations.count(sampler.interpolation))
            throw std::runtime_error("'" + sampler.interpolation + "' is not an interpolation");
        Track track = {joint, path, interpolations.at(sampler.interpolation), 0, nullptr, nullptr};
        auto times = Accessor(file, sampler.input, 1).floats();
        auto values = Accessor(file, sampler.output, track_width(&track)).floats();
        track.key_count = times.size();
        track.times = times.data();
        track.values = values.data();
        if (values.size() != track_value_count(&track))
            throw std::runtime_error("an animation's times and values differ in number");
        require(import_add_track(importer, &track));
    }

    /* Morph targets are not played, nor is what a pointer names. */
    void add_clip(const tinygltf::Animation &animation) {
        static const std::map<std::string, TrackPath> paths = {{"translation", TRACK_TRANSLATION},
                                                               {"rotation", TRACK_ROTATION},
                                                               {"scale", TRACK_SCALE}};
        require(import_add_clip(importer, animation.name.c_str()));
        for (const tinygltf::AnimationChannel &channel : animation.channels) {
            const std::string &path = channel.target_path;
            if (path == "weights" || path == "pointer") continue;
            if (!paths.count(path))
                throw std::runtime_error("an animation moves '" + path +
                                         "', not translation, rotation, scale or weights");
            int32_t joint = item(joints, channel.target_node, "node");
            if (joint != NO_JOINT)
                add_track(item(animation.samplers, channel.sampler, "sampler"), joint,
                          paths.at(path));
        }
    }
};

} // namespace

void read_scene(Importer *importer, const tinygltf::Model &file) {
    SceneReader(importer, file).read();
}

} // namespace gltf

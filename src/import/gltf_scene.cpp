/* Nodes, skins and animations. */
#include "import/gltf.h"

#include <algorithm>
#include <cstring>
#include <set>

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
        : importer(into), file(from), joints(from.nodes.size(), NO_JOINT),
          parents(from.nodes.size(), -1) {
        for (size_t i = 0; i < file.nodes.size(); i++)
            for (int child : file.nodes[i].children)
                if (size_t(child) < parents.size()) parents[child] = int(i);
    }

    void read() {
        read_materials(importer, file);
        std::vector<int> shown = add_nodes(scene_roots());
        importer->model->nodes_outside_scene = add_skeletons(shown);
        /* VRM 0 faces -Z, where glTF and later VRM face +Z. */
        if (file.extensions.count("VRM"))
            importer->model->rig.skeleton.items[0].rest.rotation = {{0, 1, 0, 0}};
        read_vrm_joints(importer, file, joints);
        for (int node : shown)
            if (file.nodes[node].mesh >= 0) add_mesh(file.nodes[node], joints[node]);
        for (const tinygltf::Animation &animation : file.animations) add_clip(animation);
    }

  private:
    Importer *importer;
    const tinygltf::Model &file;
    std::vector<int32_t> joints;                     /* by node */
    std::vector<int> parents;                        /* by node; -1 for none */
    std::map<int, std::vector<float>> inverse_binds; /* by skin; 16 numbers for each joint */

    std::vector<int> all_roots() const {
        std::vector<int> roots;
        for (size_t i = 0; i < parents.size(); i++)
            if (parents[i] < 0) roots.push_back(int(i));
        return roots;
    }

    std::vector<int> scene_roots() const {
        if (file.scenes.empty()) return all_roots();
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

    /* Adds the whole tree that a node is in, unless the node is there already. */
    void add_tree_of(int node) {
        if (item(joints, node, "node") != NO_JOINT) return;
        for (size_t steps = 0; parents[node] >= 0; steps++) {
            if (steps == parents.size())
                throw std::runtime_error("a skin's joint is its own ancestor");
            node = parents[node];
        }
        add_nodes({node});
    }

    /* Takes the skins that the scene shows or has a joint of, or all of them if it is empty. Their
     * joints may stand outside it: gives the number of nodes that this adds. */
    size_t add_skeletons(const std::vector<int> &shown) {
        Skeleton &skeleton = importer->model->rig.skeleton;
        size_t scene_size = skeleton.count;
        std::set<int> worn;
        for (int node : shown) worn.insert(file.nodes[node].skin);
        auto is_shown = [&](int node) { return size_t(item(joints, node, "node")) < scene_size; };
        for (int i = 0; size_t(i) < file.skins.size(); i++) {
            const tinygltf::Skin &skin = file.skins[i];
            if (!shown.empty() && !worn.count(i) &&
                std::none_of(skin.joints.begin(), skin.joints.end(), is_shown))
                continue;
            for (int node : skin.joints) {
                add_tree_of(node);
                skeleton.items[joints[node]].bone = true;
            }
            if (skin.joints.empty()) throw std::runtime_error("a skin has no joints");
            if (skin.inverseBindMatrices < 0) continue;
            inverse_binds[i] = Accessor(file, skin.inverseBindMatrices, 16).floats();
            if (inverse_binds[i].size() < 16 * skin.joints.size())
                throw std::runtime_error("a skin has fewer matrices than joints");
        }
        return skeleton.count - scene_size;
    }

    Skin bind(int skin, const std::vector<size_t> &used) {
        if (used.empty()) return {NO_SKIN, 0};
        Skin added = {int32_t(importer->model->bindings.count), int32_t(used.size())};
        const std::vector<float> &matrices = inverse_binds[skin];
        for (size_t i : used) {
            mat4s inverse_bind =
                matrices.empty() ? glms_mat4_identity() : matrix_of(&matrices[16 * i]);
            require(
                import_add_binding(importer, joints[file.skins[skin].joints[i]], &inverse_bind));
        }
        return added;
    }

    void add_mesh(const tinygltf::Node &node, int32_t joint) {
        for (const auto &primitive : item(file.meshes, node.mesh, "mesh").primitives) {
            if (!primitive.attributes.count("POSITION")) continue;
            bool skinned = node.skin >= 0 && primitive.attributes.count("JOINTS_0");
            size_t joint_count = skinned ? item(file.skins, node.skin, "skin").joints.size() : 0;
            Geometry geometry = read_geometry(file, primitive, joint_count);
            PartDef part = {geometry.vertices.data(),
                            geometry.vertices.size(),
                            geometry.indices.data(),
                            geometry.indices.size(),
                            geometry.flat,
                            joint,
                            std::max(primitive.material, -1),
                            bind(node.skin, geometry.joints)};
            require(import_add_part(importer, &part));
            for (size_t i = 0; i < geometry.edges.size(); i += 2) {
                ModelEdge edge = {{geometry.vertices[geometry.edges[i]].position,
                                   geometry.vertices[geometry.edges[i + 1]].position},
                                  joint};
                require(model_add_edge(importer->model, edge) || import_out_of_memory(importer));
            }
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

#include "converter/glb.h"

#include <cmath>
#include <stdexcept>

namespace {

constexpr size_t max_buffer_size = size_t(3) << 30; /* a GLB's length has 32 bits */

bool is_utf8(const std::string &text) {
    int owed = 0; /* continuation bytes */
    for (unsigned char byte : text) {
        bool continues = (byte & 0xC0) == 0x80;
        if (continues != (owed > 0)) return false;
        owed = continues ? owed - 1 : (byte >= 0xC0) + (byte >= 0xE0) + (byte >= 0xF0);
    }
    return owed == 0;
}

/* FBX's angles are in degrees, and its quarter turns come back with the error of a float. */
double without_noise(double number) {
    constexpr double noise = 2e-7;
    double whole = std::round(number);
    return std::fabs(number - whole) < noise ? whole : number;
}

void set_transform(tinygltf::Node &node, const Trs &local) {
    const auto &[translation, rotation, scale] = local;
    if (!std::isfinite(translation.SquareLength() + scale.SquareLength() + rotation.w))
        throw std::runtime_error("the transform of node '" + node.name + "' is not finite");
    node.translation = {translation.x, translation.y, translation.z};
    node.rotation = {rotation.x, rotation.y, rotation.z, rotation.w};
    node.scale = {scale.x, scale.y, scale.z};
    for (double &part : node.rotation) part = without_noise(part);
}

} // namespace

Glb empty_glb(size_t node_count) {
    Glb glb;
    glb.nodes.resize(node_count);
    glb.asset.version = "2.0";
    glb.buffers.emplace_back();
    glb.scenes.emplace_back();
    glb.defaultScene = 0;
    return glb;
}

int add_view(Glb &glb, const void *data, size_t size, size_t stride) {
    std::vector<unsigned char> &buffer = glb.buffers[0].data;
    if (buffer.size() + size > max_buffer_size)
        throw std::runtime_error("its meshes and clips come to more than 3 GiB");
    tinygltf::BufferView &view = glb.bufferViews.emplace_back();
    view.buffer = 0;
    view.byteOffset = buffer.size();
    view.byteLength = size;
    view.byteStride = stride;
    const auto *bytes = static_cast<const unsigned char *>(data);
    buffer.insert(buffer.end(), bytes, bytes + size);
    buffer.resize((buffer.size() + 3) / 4 * 4);
    return int(glb.bufferViews.size()) - 1;
}

int add_accessor(Glb &glb, int view, size_t offset, size_t count, int type, int component) {
    tinygltf::Accessor &accessor = glb.accessors.emplace_back();
    accessor.bufferView = view;
    accessor.byteOffset = offset;
    accessor.count = count;
    accessor.type = type;
    accessor.componentType = component;
    return int(glb.accessors.size()) - 1;
}

int add_floats(Glb &glb, const std::vector<float> &floats, int type) {
    return add_accessor(glb, add_view(glb, floats.data(), floats.size() * sizeof(float)), 0,
                        floats.size() / tinygltf::GetNumComponentsInType(type), type,
                        TINYGLTF_COMPONENT_TYPE_FLOAT);
}

void write_glb(Glb &glb, std::ostream &out) {
    if (glb.buffers[0].data.empty()) throw std::runtime_error("it holds no triangles and no clips");
    tinygltf::TinyGLTF writer;
    writer.SetImageWriter(nullptr, nullptr);
    writer.WriteGltfSceneToStream(&glb, out, false, true);
}

std::string as_utf8(const std::string &text) {
    if (is_utf8(text)) return text;
    std::string converted;
    for (unsigned char byte : text) {
        if (byte >= 0x80) converted += char(0xC0 | byte >> 6);
        converted += char(byte >= 0x80 ? byte & 0xBF : byte);
    }
    return converted;
}

void add_nodes(const Conversion &conversion, const Pose &rest) {
    Glb &glb = conversion.glb;
    std::vector<Matrix> worlds;
    for (const Node &node : conversion.nodes.list) {
        int index = int(worlds.size());
        Matrix above = node.parent == no_parent ? Matrix() : worlds[node.parent];
        Trs local = rest.count(index)
                        ? decompose(inverse(above) * rest.at(index))
                        : convert_transform(node.rest, conversion.spaces.of(node.parent),
                                            conversion.spaces.of(index));
        worlds.push_back(above * matrix_of(local));

        tinygltf::Node &made = glb.nodes[index];
        made.name = as_utf8(node.fbx->name);
        set_transform(made, local);
        made.extras = user_properties(node.fbx->properties);
        (node.parent == no_parent ? glb.scenes[0].nodes : glb.nodes[node.parent].children)
            .push_back(index);
    }
}

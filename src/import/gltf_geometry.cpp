/* Accessors, primitives and materials. */
#include "import/gltf.h"

#include <algorithm>
#include <cstring>
#include <limits>
#include <numeric>

namespace gltf {
namespace {

template <typename Number> double number_at(const unsigned char *bytes, bool normalised) {
    Number number;
    std::memcpy(&number, bytes, sizeof number);
    if (!normalised) return number;
    return std::max(-1.0, double(number) / std::numeric_limits<Number>::max());
}

double component_at(const unsigned char *bytes, int type, bool normalised) {
    switch (type) {
    case TINYGLTF_COMPONENT_TYPE_BYTE: return number_at<int8_t>(bytes, normalised);
    case TINYGLTF_COMPONENT_TYPE_UNSIGNED_BYTE: return number_at<uint8_t>(bytes, normalised);
    case TINYGLTF_COMPONENT_TYPE_SHORT: return number_at<int16_t>(bytes, normalised);
    case TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT: return number_at<uint16_t>(bytes, normalised);
    case TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT: return number_at<uint32_t>(bytes, normalised);
    case TINYGLTF_COMPONENT_TYPE_FLOAT: return number_at<float>(bytes, false);
    default: throw std::runtime_error("an accessor has an unknown component type");
    }
}

struct Layout {
    size_t count, width;
    int type;
    bool normalised;
};

std::vector<double> read_view(const tinygltf::Model &file, int view, size_t offset, Layout layout) {
    Span bytes = view_bytes(file, view);
    size_t component = std::max(1, tinygltf::GetComponentSizeInBytes(layout.type));
    size_t element = component * layout.width;
    size_t stride = file.bufferViews[view].byteStride ? file.bufferViews[view].byteStride : element;
    if (layout.count > bytes.size || offset > bytes.size ||
        (layout.count > 0 && (layout.count - 1) * stride + element > bytes.size - offset))
        throw std::runtime_error("an accessor runs past the end of buffer view " +
                                 std::to_string(view));
    std::vector<double> numbers(layout.count * layout.width);
    for (size_t i = 0; i < layout.count; i++)
        for (size_t k = 0; k < layout.width; k++)
            numbers[i * layout.width + k] = component_at(
                bytes.data + offset + i * stride + k * component, layout.type, layout.normalised);
    return numbers;
}

size_t checked_index(double index, size_t count, const char *what) {
    if (!(index >= 0 && index < double(count)))
        throw std::runtime_error(std::string(what) + " is out of range");
    return size_t(index);
}

void apply_sparse(const tinygltf::Model &file, const tinygltf::Accessor &accessor, Layout layout,
                  std::vector<double> &numbers) {
    const auto &sparse = accessor.sparse;
    layout.count = size_t(sparse.count);
    auto values = read_view(file, sparse.values.bufferView, sparse.values.byteOffset, layout);
    auto indices = read_view(file, sparse.indices.bufferView, sparse.indices.byteOffset,
                             {layout.count, 1, sparse.indices.componentType, false});
    for (size_t i = 0; i < layout.count; i++) {
        size_t index = checked_index(indices[i], accessor.count, "a sparse index");
        std::copy_n(&values[i * layout.width], layout.width, &numbers[index * layout.width]);
    }
}

/* Empty if the primitive has no such attribute. */
std::vector<double> read_attribute(const tinygltf::Model &file,
                                   const tinygltf::Primitive &primitive, const std::string &name,
                                   size_t width, size_t vertex_count) {
    auto found = primitive.attributes.find(name);
    if (found == primitive.attributes.end()) return {};
    auto numbers = read_accessor(file, found->second, width);
    if (numbers.size() != width * vertex_count)
        throw std::runtime_error(name + " and POSITION differ in length");
    return numbers;
}

void read_colors(const tinygltf::Model &file, const tinygltf::Primitive &primitive,
                 std::vector<ModelVertex> &vertices) {
    auto found = primitive.attributes.find("COLOR_0");
    if (found == primitive.attributes.end()) return;
    bool has_alpha = item(file.accessors, found->second, "accessor").type == TINYGLTF_TYPE_VEC4;
    size_t width = has_alpha ? 4 : 3;
    auto colors = read_attribute(file, primitive, "COLOR_0", width, vertices.size());
    for (size_t i = 0; i < colors.size(); i++)
        vertices[i / width].color[i % width] = color_byte(float(colors[i]));
}

void read_weights(const tinygltf::Model &file, const tinygltf::Primitive &primitive,
                  size_t joint_count, std::vector<ModelVertex> &vertices) {
    for (int set = 0;; set++) {
        std::string suffix = std::to_string(set);
        auto joints = read_attribute(file, primitive, "JOINTS_" + suffix, 4, vertices.size());
        auto weights = read_attribute(file, primitive, "WEIGHTS_" + suffix, 4, vertices.size());
        if (joints.empty() || weights.empty()) return;
        for (size_t i = 0; i < joints.size(); i++)
            if (weights[i] > 0)
                vertex_add_weight(&vertices[i / 4],
                                  checked_index(joints[i], joint_count, "a vertex's joint"),
                                  float(weights[i]));
    }
}

std::vector<uint32_t> read_triangles(const tinygltf::Model &file,
                                     const tinygltf::Primitive &primitive, size_t vertex_count) {
    std::vector<uint32_t> order;
    if (primitive.indices < 0) {
        order.resize(vertex_count);
        std::iota(order.begin(), order.end(), 0);
    } else {
        for (double index : read_accessor(file, primitive.indices, 1))
            order.push_back(checked_index(index, vertex_count, "a triangle's vertex"));
    }
    if (primitive.mode == TINYGLTF_MODE_TRIANGLES) {
        order.resize(order.size() / 3 * 3);
        return order;
    }
    std::vector<uint32_t> triangles;
    for (size_t i = 0; i + 2 < order.size(); i++) {
        if (primitive.mode == TINYGLTF_MODE_TRIANGLE_STRIP)
            triangles.insert(triangles.end(),
                             {order[i], order[i + 1 + i % 2], order[i + 2 - i % 2]});
        else if (primitive.mode == TINYGLTF_MODE_TRIANGLE_FAN)
            triangles.insert(triangles.end(), {order[i + 1], order[i + 2], order[0]});
    }
    return triangles;
}

int texture_source(const tinygltf::Texture &texture) {
    auto webp = texture.extensions.find("EXT_texture_webp");
    if (webp == texture.extensions.end() || !webp->second.Has("source")) return texture.source;
    return webp->second.Get("source").GetNumberAsInt();
}

/* `images` holds those that have been added, by their number in the file. */
int32_t read_image(Importer *importer, const tinygltf::Model &file, int texture,
                   std::map<int, int32_t> &images) {
    if (texture < 0) return NO_IMAGE;
    try {
        int source = texture_source(item(file.textures, texture, "texture"));
        if (images.count(source)) return images[source];
        const tinygltf::Image &image = item(file.images, source, "image");
        Span bytes = image.bufferView < 0 ? Span{image.image.data(), image.image.size()}
                                          : view_bytes(file, image.bufferView);
        return images[source] = import_add_image(importer, bytes.data, bytes.size);
    } catch (const std::runtime_error &) {
        return NO_IMAGE;
    }
}

} // namespace

Span view_bytes(const tinygltf::Model &file, int view) {
    const tinygltf::BufferView &range = item(file.bufferViews, view, "buffer view");
    const auto &buffer = item(file.buffers, range.buffer, "buffer").data;
    if (range.byteOffset > buffer.size() || range.byteLength > buffer.size() - range.byteOffset)
        throw std::runtime_error("buffer view " + std::to_string(view) +
                                 " runs past the end of its buffer");
    return {buffer.data() + range.byteOffset, range.byteLength};
}

std::vector<double> read_accessor(const tinygltf::Model &file, int accessor, size_t width) {
    const tinygltf::Accessor &about = item(file.accessors, accessor, "accessor");
    std::string name = "accessor " + std::to_string(accessor);
    if (size_t(tinygltf::GetNumComponentsInType(about.type)) != width)
        throw std::runtime_error(name + " is of the wrong type");
    if (about.count > IMPORT_MAX_VERTICES) throw std::runtime_error(name + " is too long");
    Layout layout{about.count, width, about.componentType, about.normalized};
    auto numbers = about.bufferView < 0
                       ? std::vector<double>(about.count * width)
                       : read_view(file, about.bufferView, about.byteOffset, layout);
    if (about.sparse.isSparse) apply_sparse(file, about, layout, numbers);
    return numbers;
}

Geometry read_geometry(const tinygltf::Model &file, const tinygltf::Primitive &primitive,
                       size_t joint_count) {
    auto positions = read_accessor(file, primitive.attributes.at("POSITION"), 3);
    size_t count = positions.size() / 3;
    auto normals = read_attribute(file, primitive, "NORMAL", 3, count);
    int uv_set = primitive.material < 0 ? 0
                                        : item(file.materials, primitive.material, "material")
                                              .pbrMetallicRoughness.baseColorTexture.texCoord;
    auto uvs = read_attribute(file, primitive, "TEXCOORD_" + std::to_string(uv_set), 2, count);

    std::vector<ModelVertex> vertices(count, vertex_default());
    for (size_t i = 0; i < positions.size(); i++)
        vertices[i / 3].position.raw[i % 3] = float(positions[i]);
    for (size_t i = 0; i < normals.size(); i++)
        vertices[i / 3].normal.raw[i % 3] = float(normals[i]);
    for (size_t i = 0; i < uvs.size(); i++) vertices[i / 2].uv[i % 2] = float(uvs[i]);
    read_colors(file, primitive, vertices);
    if (joint_count > 0) read_weights(file, primitive, joint_count, vertices);
    return {std::move(vertices), read_triangles(file, primitive, count), !normals.empty()};
}

void read_materials(Importer *importer, const tinygltf::Model &file) {
    std::map<int, int32_t> images;
    for (const tinygltf::Material &source : file.materials) {
        const tinygltf::PbrMetallicRoughness &surface = source.pbrMetallicRoughness;
        ModelMaterial material = {{1, 1, 1, 1}, NO_IMAGE, source.doubleSided, false};
        if (surface.baseColorFactor.size() == 4)
            std::copy_n(surface.baseColorFactor.begin(), 4, material.color);
        material.image = read_image(importer, file, surface.baseColorTexture.index, images);
        material.cut_out = source.alphaMode == "MASK" || source.alphaMode == "BLEND";
        require(import_add_material(importer, &material));
    }
}

} // namespace gltf

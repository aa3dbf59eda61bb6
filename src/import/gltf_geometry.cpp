/* A primitive's vertices and triangles. */
#include "import/gltf.h"

#include <algorithm>
#include <numeric>
#include <optional>

namespace gltf {
namespace {

using Indices = std::vector<uint32_t>;

/* The corners of its triangles, lines or points, in order. */
Indices read_corners(const tinygltf::Model &file, const tinygltf::Primitive &primitive,
                     size_t vertex_count) {
    if (primitive.indices < 0) {
        Indices corners(vertex_count);
        std::iota(corners.begin(), corners.end(), 0);
        return corners;
    }
    Accessor indices(file, primitive.indices, 1);
    Indices corners(indices.count());
    for (size_t i = 0; i < indices.count(); i++)
        corners[i] = checked_index(indices.at(i, 0), vertex_count, "a triangle's vertex");
    return corners;
}

/* Many primitives may share one accessor, each using a little of it. Returns the vertices that
 * these corners use, and makes the corners count among those. */
Indices renumber(Indices &corners) {
    Indices used;
    if (corners.empty()) return used;
    auto [min, max] = std::minmax_element(corners.begin(), corners.end());
    uint32_t lowest = *min;
    Indices numbers(*max - lowest + 1); /* from 1; 0 for a vertex not yet met */
    for (uint32_t &corner : corners) {
        uint32_t &number = numbers[corner - lowest];
        if (number == 0) {
            used.push_back(corner);
            number = used.size();
        }
        corner = number - 1;
    }
    return used;
}

Indices triangles_of(Indices corners, int mode) {
    if (mode == TINYGLTF_MODE_TRIANGLES) {
        corners.resize(corners.size() / 3 * 3);
        return corners;
    }
    Indices triangles;
    for (size_t i = 0; i + 2 < corners.size(); i++) {
        if (mode == TINYGLTF_MODE_TRIANGLE_STRIP)
            triangles.insert(triangles.end(),
                             {corners[i], corners[i + 1 + i % 2], corners[i + 2 - i % 2]});
        else if (mode == TINYGLTF_MODE_TRIANGLE_FAN)
            triangles.insert(triangles.end(), {corners[i + 1], corners[i + 2], corners[0]});
    }
    return triangles;
}

Indices edges_of(const Indices &corners, int mode) {
    Indices edges;
    if (mode != TINYGLTF_MODE_LINE && mode != TINYGLTF_MODE_LINE_STRIP &&
        mode != TINYGLTF_MODE_LINE_LOOP)
        return edges;
    size_t ends = corners.size() + (mode == TINYGLTF_MODE_LINE_LOOP);
    for (size_t i = 0; i + 1 < ends; i += mode == TINYGLTF_MODE_LINE ? 2 : 1)
        edges.insert(edges.end(), {corners[i], corners[(i + 1) % corners.size()]});
    return edges;
}

class Attributes {
  public:
    Attributes(const tinygltf::Model &from, const tinygltf::Primitive &of, size_t skin_size)
        : file(from), primitive(of), joint_count(skin_size),
          positions(from, of.attributes.at("POSITION"), 3) {
        normals = find("NORMAL", 3);
        if (primitive.material >= 0)
            texture = color_texture(item(file.materials, primitive.material, "material"));
        uvs = find("TEXCOORD_" + std::to_string(texture.uv_set), 2);
        colors = find("COLOR_0", has_alpha() ? 4 : 3);
        for (int set = 0; joint_count > 0; set++) {
            auto joints = find("JOINTS_" + std::to_string(set), 4);
            auto weights = find("WEIGHTS_" + std::to_string(set), 4);
            if (!joints || !weights) break;
            influences.emplace_back(*joints, *weights);
        }
    }

    size_t count() const { return positions.count(); }
    bool has_normals() const { return normals.has_value(); }
    const std::vector<size_t> &joints_used() const { return bound_joints; }

    ModelVertex vertex(size_t index) {
        ModelVertex made = vertex_default();
        positions.copy(index, made.position.raw);
        if (normals) normals->copy(index, made.normal.raw);
        if (uvs) uvs->copy(index, made.uv);
        transform_uv(texture, made.uv);
        for (size_t i = 0; colors && i < colors->width(); i++)
            made.color[i] = color_byte(float(colors->at(index, i)));
        if (joint_count > 0) add_weights(index, made);
        return made;
    }

  private:
    const tinygltf::Model &file;
    const tinygltf::Primitive &primitive;
    size_t joint_count;
    Accessor positions;
    std::optional<Accessor> normals, uvs, colors;
    std::vector<std::pair<Accessor, Accessor>> influences; /* four joints, and their weights */
    std::vector<size_t> bound_joints;
    ColorTexture texture;

    std::optional<Accessor> find(const std::string &name, size_t width) const {
        auto found = primitive.attributes.find(name);
        if (found == primitive.attributes.end()) return {};
        Accessor accessor(file, found->second, width);
        if (accessor.count() != count())
            throw std::runtime_error(name + " and POSITION differ in length");
        return accessor;
    }

    uint8_t binding_of(size_t joint) {
        auto found = std::find(bound_joints.begin(), bound_joints.end(), joint);
        size_t binding = found - bound_joints.begin();
        if (binding == MODEL_MAX_BINDINGS)
            throw std::runtime_error("the vertices of a mesh follow more than " +
                                     std::to_string(MODEL_MAX_BINDINGS) + " joints");
        if (found == bound_joints.end()) bound_joints.push_back(joint);
        return binding;
    }

    /* A vertex with no weight at all follows the skin's first joint. */
    void add_weights(size_t index, ModelVertex &made) {
        for (const auto &[joints, weights] : influences)
            for (size_t i = 0; i < 4; i++)
                if (weights.at(index, i) > 0)
                    vertex_add_weight(&made,
                                      binding_of(checked_index(joints.at(index, i), joint_count,
                                                               "a vertex's joint")),
                                      float(weights.at(index, i)));
        if (made.weights[0] == 0) vertex_add_weight(&made, binding_of(0), 1);
    }

    bool has_alpha() const {
        auto found = primitive.attributes.find("COLOR_0");
        return found != primitive.attributes.end() &&
               item(file.accessors, found->second, "accessor").type == TINYGLTF_TYPE_VEC4;
    }
};

} // namespace

Geometry read_geometry(const tinygltf::Model &file, const tinygltf::Primitive &primitive,
                       size_t joint_count) {
    Attributes attributes(file, primitive, joint_count);
    Indices corners = read_corners(file, primitive, attributes.count());
    Indices used = renumber(corners);
    Indices edges = edges_of(corners, primitive.mode);
    Geometry geometry{{},
                      triangles_of(std::move(corners), primitive.mode),
                      !attributes.has_normals(),
                      {},
                      std::move(edges)};
    geometry.vertices.reserve(used.size());
    for (uint32_t index : used) geometry.vertices.push_back(attributes.vertex(index));
    geometry.joints = attributes.joints_used();
    return geometry;
}

} // namespace gltf

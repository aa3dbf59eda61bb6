/* glTF goes through tinygltf, which leaves the file as it is. assimp loses STEP and CUBICSPLINE,
 * and knows joints only by names that need not be unique. */
#pragma once

#define CGLM_USE_ANONYMOUS_STRUCT 1 /* as it is in C */

#include <cglm/struct/mat4.h>
#include <stdexcept>
#include <tiny_gltf.h>

extern "C" {
#include "import/importer.h"
}

namespace gltf {

/* Thrown where an import_ call has failed and written its own message. */
struct Reported {};

inline void require(bool succeeded) {
    if (!succeeded) throw Reported{};
}

template <typename Item>
const Item &item(const std::vector<Item> &items, int index, const char *kind) {
    if (index < 0 || size_t(index) >= items.size())
        throw std::runtime_error(std::string("it refers to ") + kind + " " + std::to_string(index) +
                                 ", which is not there");
    return items[index];
}

struct Span {
    const unsigned char *data;
    size_t size;
};

Span view_bytes(const tinygltf::Model &file, int view);

/* An accessor's elements, `width` numbers each: strided, sparse or normalised as it says. */
std::vector<double> read_accessor(const tinygltf::Model &file, int accessor, size_t width);

/* Adds the default scene, and the clips that move it. */
void read_scene(Importer *importer, const tinygltf::Model &file);

struct Geometry {
    std::vector<ModelVertex> vertices;
    std::vector<uint32_t> indices;
    bool has_normals;
};

/* `joint_count` is that of the node's skin, or 0. */
Geometry read_geometry(const tinygltf::Model &file, const tinygltf::Primitive &primitive,
                       size_t joint_count);

void read_materials(Importer *importer, const tinygltf::Model &file);

} // namespace gltf

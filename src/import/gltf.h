/* glTF, through tinygltf, which leaves keys, names and node numbers as the file has them. */
#pragma once

#include "import/importer_cxx.h"

#include <tiny_gltf.h>

namespace gltf {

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

constexpr const char *draco_extension = "KHR_draco_mesh_compression";
constexpr const char *meshopt_extensions[] = {"EXT_meshopt_compression", "KHR_meshopt_compression"};

/* What the parser is given. Its JSON calls a GLB's binary chunk by `binary_chunk_uri`. */
struct Source {
    std::string json;
    Span binary;
};
constexpr const char *binary_chunk_uri = "<binary chunk>";

Source read_source(Bytes file);

/* Each leaves the file as if it had never been compressed. */
void decode_draco(Importer *importer, tinygltf::Model &file);
void decode_meshopt(tinygltf::Model &file, const char *extension_name);

/* The parts of an extension. What is not there is a null value, which has no members itself. */
const tinygltf::Value &extension(const tinygltf::ExtensionMap &extensions, const char *name);
const tinygltf::Value &member(const tinygltf::Value &object, const char *key);
double number_or(const tinygltf::Value &value, double otherwise);
int index_or_none(const tinygltf::Value &value); /* -1 for none */

Span view_bytes(const tinygltf::Model &file, int view);

/* Throws, naming `what`, unless the index is below `count`. */
size_t checked_index(double index, size_t count, const char *what);

struct Layout {
    size_t count, width; /* elements, and numbers in each */
    int type;            /* of a number */
    bool normalised;
};

/* A run of elements that is known to lie within its buffer view. With no view, all are zero. */
class Elements {
  public:
    Elements() = default;
    Elements(const tinygltf::Model &file, int view, size_t offset, Layout layout);
    double at(size_t element, size_t component) const;

  private:
    const unsigned char *first = nullptr;
    size_t stride = 0, component_size = 0;
    int type = 0;
    bool normalised = false;
};

/* An accessor's elements: strided, sparse or normalised as it says. It points into the file. */
class Accessor {
  public:
    /* Throws unless each element has `width` numbers. */
    Accessor(const tinygltf::Model &file, int accessor, size_t width);
    size_t count() const { return layout.count; }
    size_t width() const { return layout.width; }
    double at(size_t element, size_t component) const;
    void copy(size_t element, float *out) const;
    std::vector<float> floats() const;

  private:
    Layout layout;
    Elements dense, sparse;
    std::map<size_t, size_t> replaced; /* an element's place in `sparse` */
};

/* Adds the default scene, and the clips that move it. */
void read_scene(Importer *importer, const tinygltf::Model &file);

/* `joints` has the joint of each node, or NO_JOINT. */
void read_vrm_joints(Importer *importer, const tinygltf::Model &file,
                     const std::vector<int32_t> &joints);

struct Geometry {
    std::vector<ModelVertex> vertices;
    std::vector<uint32_t> indices;
    bool flat;                   /* it has no normals */
    std::vector<size_t> joints;  /* the skin's joint for each binding that its vertices use */
    std::vector<uint32_t> edges; /* two vertices for each */
};

/* `joint_count` is that of the node's skin, or 0. */
Geometry read_geometry(const tinygltf::Model &file, const tinygltf::Primitive &primitive,
                       size_t joint_count);

/* The texture of a material's base colour, and how it lies on the surface. */
struct ColorTexture {
    int texture = -1, uv_set = 0;
    float offset[2] = {0, 0}, scale[2] = {1, 1}, sine = 0, cosine = 1;
};

ColorTexture color_texture(const tinygltf::Material &material);
void transform_uv(const ColorTexture &place, float *uv);

void read_materials(Importer *importer, const tinygltf::Model &file);

} // namespace gltf

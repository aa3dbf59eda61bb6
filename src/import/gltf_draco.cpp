/* Primitives that Draco has compressed. */
#include "import/gltf.h"

#ifdef GAIT_HAS_DRACO
#include <draco/compression/decode.h>

namespace gltf {
namespace {

int component_type(draco::DataType type) {
    switch (type) {
    case draco::DT_INT8: return TINYGLTF_COMPONENT_TYPE_BYTE;
    case draco::DT_UINT8: return TINYGLTF_COMPONENT_TYPE_UNSIGNED_BYTE;
    case draco::DT_INT16: return TINYGLTF_COMPONENT_TYPE_SHORT;
    case draco::DT_UINT16: return TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT;
    case draco::DT_UINT32: return TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT;
    case draco::DT_FLOAT32: return TINYGLTF_COMPONENT_TYPE_FLOAT;
    default: throw std::runtime_error("a Draco attribute has an unknown component type");
    }
}

/* Returns it a buffer and a view of its own, and gives its number. */
int add_accessor(tinygltf::Model &file, tinygltf::Accessor accessor,
                 std::vector<unsigned char> data) {
    accessor.bufferView = int(file.bufferViews.size());
    accessor.byteOffset = 0;
    tinygltf::BufferView &view = file.bufferViews.emplace_back();
    view.buffer = int(file.buffers.size());
    view.byteLength = data.size();
    file.buffers.emplace_back().data = std::move(data);
    file.accessors.push_back(std::move(accessor));
    return int(file.accessors.size()) - 1;
}

int add_attribute(tinygltf::Model &file, int declared, const draco::Mesh &mesh, uint32_t id) {
    tinygltf::Accessor accessor = item(file.accessors, declared, "accessor");
    const draco::PointAttribute *values = mesh.GetAttributeByUniqueId(id);
    if (!values || values->num_components() != tinygltf::GetNumComponentsInType(accessor.type))
        throw std::runtime_error("accessor " + std::to_string(declared) +
                                 " does not match its Draco data");
    accessor.componentType = component_type(values->data_type());
    accessor.count = mesh.num_points();
    size_t size = values->byte_stride();
    std::vector<unsigned char> data(accessor.count * size);
    for (draco::PointIndex i(0); i < mesh.num_points(); ++i)
        values->GetMappedValue(i, &data[i.value() * size]);
    return add_accessor(file, std::move(accessor), std::move(data));
}

int add_indices(tinygltf::Model &file, const draco::Mesh &mesh) {
    tinygltf::Accessor accessor;
    accessor.type = TINYGLTF_TYPE_SCALAR;
    accessor.componentType = TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT;
    accessor.count = 3 * size_t(mesh.num_faces());
    std::vector<unsigned char> data(accessor.count * sizeof(uint32_t));
    for (size_t i = 0; i < accessor.count; i++) {
        uint32_t index = mesh.face(draco::FaceIndex(i / 3))[i % 3].value();
        std::memcpy(&data[i * sizeof index], &index, sizeof index);
    }
    return add_accessor(file, std::move(accessor), std::move(data));
}

/* Returns the number of its triangles. */
size_t decode_primitive(tinygltf::Model &file, tinygltf::Primitive &primitive,
                        const tinygltf::Value &about) {
    int view = index_or_none(member(about, "bufferView"));
    Span packed = view_bytes(file, view);
    draco::DecoderBuffer buffer;
    buffer.Init(reinterpret_cast<const char *>(packed.data), packed.size);
    auto decoded = draco::Decoder().DecodeMeshFromBuffer(&buffer);
    if (!decoded.ok())
        throw std::runtime_error("the Draco data of buffer view " + std::to_string(view) +
                                 " is damaged: " + decoded.status().error_msg_string());
    const draco::Mesh &mesh = *decoded.value();
    for (auto &[name, accessor] : primitive.attributes) {
        int id = index_or_none(member(member(about, "attributes"), name.c_str()));
        if (id >= 0) accessor = add_attribute(file, accessor, mesh, id);
    }
    primitive.indices = add_indices(file, mesh);
    primitive.mode = TINYGLTF_MODE_TRIANGLES;
    return mesh.num_faces();
}

} // namespace

void decode_draco(Importer *importer, tinygltf::Model &file) {
    size_t triangle_count = 0;
    for (tinygltf::Mesh &mesh : file.meshes)
        for (tinygltf::Primitive &primitive : mesh.primitives) {
            const tinygltf::Value &about = extension(primitive.extensions, draco_extension);
            if (about.IsObject()) triangle_count += decode_primitive(file, primitive, about);
            require(import_check_triangle_count(importer, triangle_count));
        }
}

} // namespace gltf
#else
void gltf::decode_draco(Importer *, tinygltf::Model &) {
    throw std::runtime_error("it is compressed with Draco, which this build of Gait was made "
                             "without; export it uncompressed, or with meshopt");
}
#endif

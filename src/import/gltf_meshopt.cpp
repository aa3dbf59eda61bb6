/* Buffer views that meshoptimizer has compressed, as gltfpack does. */
#include "import/gltf.h"

#include <meshoptimizer.h>

namespace gltf {
namespace {

using Data = std::vector<unsigned char>;

/* No codec packs this many bytes into one. A file that claims more is refused before it costs any
 * memory. */
constexpr size_t max_ratio = 4096;
constexpr size_t max_vertex_size = 256;

size_t size_member(const tinygltf::Value &about, const char *key) {
    return checked_index(number_or(member(about, key), 0), MODEL_MAX_FILE_BYTES, key);
}

std::string text_member(const tinygltf::Value &about, const char *key) {
    return member(about, key).IsString() ? member(about, key).Get<std::string>() : "";
}

/* The library asserts that the sizes suit the mode, and the filter. */
bool decode(const std::string &mode, Span from, size_t count, size_t stride, Data &to) {
    bool is_index_size = stride == 2 || stride == 4;
    if (mode == "ATTRIBUTES" && stride % 4 == 0 && stride <= max_vertex_size)
        return meshopt_decodeVertexBuffer(to.data(), count, stride, from.data, from.size) == 0;
    if (mode == "TRIANGLES" && is_index_size && count % 3 == 0)
        return meshopt_decodeIndexBuffer(to.data(), count, stride, from.data, from.size) == 0;
    return mode == "INDICES" && is_index_size &&
           meshopt_decodeIndexSequence(to.data(), count, stride, from.data, from.size) == 0;
}

bool unfilter(const std::string &filter, size_t count, size_t stride, Data &data) {
    if (filter == "OCTAHEDRAL" && (stride == 4 || stride == 8))
        meshopt_decodeFilterOct(data.data(), count, stride);
    else if (filter == "QUATERNION" && stride == 8)
        meshopt_decodeFilterQuat(data.data(), count, stride);
    else if (filter == "EXPONENTIAL" && stride % 4 == 0)
        meshopt_decodeFilterExp(data.data(), count, stride);
    else
        return filter.empty() || filter == "NONE";
    return true;
}

/* Leaves the view on a new buffer, and gives its size. */
size_t decode_view(tinygltf::Model &file, int index, const tinygltf::Value &about, size_t room) {
    tinygltf::BufferView &view = file.bufferViews[index];
    view.buffer = int(size_member(about, "buffer"));
    view.byteOffset = size_member(about, "byteOffset");
    view.byteLength = size_member(about, "byteLength");
    Span packed = view_bytes(file, index);
    size_t count = size_member(about, "count"), stride = size_member(about, "byteStride");
    if (stride > 0 && count > room / stride)
        throw std::runtime_error("it is larger than 1 GiB when decompressed");

    bool is_plausible = count > 0 && stride > 0 && count * stride / max_ratio < packed.size;
    Data data(is_plausible ? count * stride : 0);
    if (!is_plausible || !decode(text_member(about, "mode"), packed, count, stride, data) ||
        !unfilter(text_member(about, "filter"), count, stride, data))
        throw std::runtime_error("the meshopt data of buffer view " + std::to_string(index) +
                                 " is damaged, or of a later version than this build reads; "
                                 "gltfpack's -c and -cc write one that it does");
    view.byteOffset = 0;
    view.byteLength = data.size();
    view.buffer = int(file.buffers.size());
    file.buffers.emplace_back().data = std::move(data);
    return view.byteLength;
}

} // namespace

void decode_meshopt(tinygltf::Model &file, const char *name) {
    size_t room = MODEL_MAX_FILE_BYTES;
    for (size_t i = 0; i < file.bufferViews.size(); i++) {
        const tinygltf::Value &about = extension(file.bufferViews[i].extensions, name);
        if (about.IsObject()) room -= decode_view(file, int(i), about, room);
    }
}

} // namespace gltf

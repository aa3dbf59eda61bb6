/* Reads numbers where they lie in the file's buffers. */
#include "import/gltf.h"

#include <algorithm>
#include <cstring>
#include <limits>

namespace gltf {
namespace {

template <typename Number> double number_at(const unsigned char *bytes, bool normalised) {
    Number number;
    std::memcpy(&number, bytes, sizeof number);
    if (!normalised) return number;
    return std::max(-1.0, double(number) / std::numeric_limits<Number>::max());
}

std::runtime_error accessor_fault(int accessor, const char *cause) {
    return std::runtime_error("accessor " + std::to_string(accessor) + " " + cause);
}

} // namespace

size_t checked_index(double index, size_t count, const char *what) {
    if (!(index >= 0 && index < double(count)))
        throw std::runtime_error(std::string(what) + " is out of range");
    return size_t(index);
}

Span view_bytes(const tinygltf::Model &file, int view) {
    const tinygltf::BufferView &range = item(file.bufferViews, view, "buffer view");
    const auto &buffer = item(file.buffers, range.buffer, "buffer").data;
    if (range.byteOffset > buffer.size() || range.byteLength > buffer.size() - range.byteOffset)
        throw std::runtime_error("buffer view " + std::to_string(view) +
                                 " runs past the end of its buffer");
    return {buffer.data() + range.byteOffset, range.byteLength};
}

Elements::Elements(const tinygltf::Model &file, int view, size_t offset, Layout layout)
    : component_size(std::max(1, tinygltf::GetComponentSizeInBytes(layout.type))),
      type(layout.type), normalised(layout.normalised) {
    Span bytes = view_bytes(file, view);
    size_t size = component_size * layout.width;
    stride = file.bufferViews[view].byteStride ? file.bufferViews[view].byteStride : size;
    if (layout.count > bytes.size || offset > bytes.size ||
        (layout.count > 0 && (layout.count - 1) * stride + size > bytes.size - offset))
        throw std::runtime_error("an accessor runs past the end of buffer view " +
                                 std::to_string(view));
    first = bytes.data + offset;
}

double Elements::at(size_t element, size_t component) const {
    if (!first) return 0;
    const unsigned char *bytes = first + element * stride + component * component_size;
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

Accessor::Accessor(const tinygltf::Model &file, int accessor, size_t width) {
    const tinygltf::Accessor &about = item(file.accessors, accessor, "accessor");
    if (size_t(tinygltf::GetNumComponentsInType(about.type)) != width)
        throw accessor_fault(accessor, "is of the wrong type");
    if (about.count > IMPORT_MAX_VERTICES) throw accessor_fault(accessor, "is too long");
    layout = {about.count, width, about.componentType, about.normalized};
    if (about.bufferView >= 0) dense = Elements(file, about.bufferView, about.byteOffset, layout);
    if (!about.sparse.isSparse) return;

    const auto &values = about.sparse.values;
    const auto &indices = about.sparse.indices;
    size_t changes = about.sparse.count;
    sparse = Elements(file, values.bufferView, values.byteOffset,
                      {changes, width, layout.type, layout.normalised});
    Elements places(file, indices.bufferView, indices.byteOffset,
                    {changes, 1, indices.componentType, false});
    for (size_t i = 0; i < changes; i++)
        replaced[checked_index(places.at(i, 0), count(), "a sparse index")] = i;
}

double Accessor::at(size_t element, size_t component) const {
    auto found = replaced.find(element);
    return found == replaced.end() ? dense.at(element, component)
                                   : sparse.at(found->second, component);
}

void Accessor::copy(size_t element, float *out) const {
    for (size_t i = 0; i < width(); i++) out[i] = float(at(element, i));
}

std::vector<float> Accessor::floats() const {
    std::vector<float> numbers(count() * width());
    for (size_t i = 0; i < count(); i++) copy(i, &numbers[i * width()]);
    return numbers;
}

} // namespace gltf

/* Materials, and the images of their base colours. */
#include "import/gltf.h"

#include <algorithm>

namespace gltf {
namespace {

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

void read_materials(Importer *importer, const tinygltf::Model &file) {
    std::map<int, int32_t> images;
    for (const tinygltf::Material &source : file.materials) {
        const tinygltf::PbrMetallicRoughness &surface = source.pbrMetallicRoughness;
        ModelMaterial material = {
            {1, 1, 1, 1}, NO_IMAGE, source.doubleSided, ALPHA_OPAQUE, float(source.alphaCutoff)};
        if (surface.baseColorFactor.size() == 4)
            std::copy_n(surface.baseColorFactor.begin(), 4, material.color);
        material.image = read_image(importer, file, surface.baseColorTexture.index, images);
        if (source.alphaMode == "MASK") material.alpha_mode = ALPHA_MASK;
        if (source.alphaMode == "BLEND") material.alpha_mode = ALPHA_BLEND;
        require(import_add_material(importer, &material));
    }
}

} // namespace gltf

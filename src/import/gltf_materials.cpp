/* Materials, and the images of their base colours. */
#include "import/gltf.h"

#include <algorithm>

namespace gltf {
namespace {

/* The older way to describe a surface. Where a file has both, the newer is its fallback. */
constexpr const char *specular_glossiness = "KHR_materials_pbrSpecularGlossiness";

/* What is left of a surface that lets all light through, so that glass can still be seen. */
constexpr float glass_opacity = 0.25f;

void copy_numbers(const tinygltf::Value &list, size_t count, float *out) {
    for (size_t i = 0; i < count && i < list.ArrayLen(); i++)
        out[i] = float(number_or(list.Get(int(i)), out[i]));
}

int texture_source(const tinygltf::Texture &texture) {
    int webp = index_or_none(member(extension(texture.extensions, "EXT_texture_webp"), "source"));
    return webp < 0 ? texture.source : webp;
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

void read_color(const tinygltf::Material &source, float *color) {
    const tinygltf::Value &older = extension(source.extensions, specular_glossiness);
    const std::vector<double> &base = source.pbrMetallicRoughness.baseColorFactor;
    std::fill_n(color, 4, 1.0f);
    if (older.IsObject())
        copy_numbers(member(older, "diffuseFactor"), 4, color);
    else if (base.size() == 4)
        std::copy_n(base.begin(), 4, color);
}

void read_opacity(const tinygltf::Material &source, ModelMaterial &material) {
    if (source.alphaMode == "MASK") material.alpha_mode = ALPHA_MASK;
    if (source.alphaMode == "BLEND") material.alpha_mode = ALPHA_BLEND;
    if (material.alpha_mode == ALPHA_OPAQUE) material.color[3] = 1;
    material.alpha_cutoff = float(source.alphaCutoff);

    const tinygltf::Value &glass = extension(source.extensions, "KHR_materials_transmission");
    double transmission = std::min(number_or(member(glass, "transmissionFactor"), 0), 1.0);
    if (transmission <= 0) return;
    material.alpha_mode = ALPHA_BLEND;
    material.color[3] *= 1 - (1 - glass_opacity) * float(transmission);
}

} // namespace

ColorTexture color_texture(const tinygltf::Material &material) {
    const tinygltf::Value &older = extension(material.extensions, specular_glossiness);
    const tinygltf::Value &diffuse = member(older, "diffuseTexture");
    const tinygltf::TextureInfo &base = material.pbrMetallicRoughness.baseColorTexture;
    const tinygltf::Value &transform =
        older.IsObject() ? member(member(diffuse, "extensions"), "KHR_texture_transform")
                         : extension(base.extensions, "KHR_texture_transform");
    ColorTexture found;
    found.texture = older.IsObject() ? index_or_none(member(diffuse, "index")) : base.index;
    found.uv_set = index_or_none(member(transform, "texCoord"));
    if (found.uv_set < 0)
        found.uv_set = older.IsObject() ? std::max(index_or_none(member(diffuse, "texCoord")), 0)
                                        : base.texCoord;
    copy_numbers(member(transform, "offset"), 2, found.offset);
    copy_numbers(member(transform, "scale"), 2, found.scale);
    double radians = number_or(member(transform, "rotation"), 0);
    found.sine = float(exact_sin(radians));
    found.cosine = float(exact_cos(radians));
    return found;
}

void transform_uv(const ColorTexture &place, float *uv) {
    float u = uv[0] * place.scale[0], v = uv[1] * place.scale[1];
    uv[0] = place.cosine * u + place.sine * v + place.offset[0];
    uv[1] = place.cosine * v - place.sine * u + place.offset[1];
}

void read_materials(Importer *importer, const tinygltf::Model &file) {
    std::map<int, int32_t> images;
    for (const tinygltf::Material &source : file.materials) {
        ModelMaterial material = material_default();
        read_color(source, material.color);
        read_opacity(source, material);
        material.double_sided = source.doubleSided;
        material.image = read_image(importer, file, color_texture(source).texture, images);
        require(import_add_material(importer, &material));
    }
}

} // namespace gltf

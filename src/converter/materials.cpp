/* Materials, and the images of their diffuse colours. */
#include "converter/glb.h"

#include <algorithm>
#include <cstdio>

namespace {

std::string percent_encoded(const std::string &path) {
    std::string uri;
    for (unsigned char byte : path) {
        char escape[4];
        std::snprintf(escape, sizeof escape, "%%%02X", byte);
        uri += escape;
    }
    return uri;
}

/* An image that is not embedded is left for the library to find. Returns a texture's index. */
int add_texture(const Conversion &conversion, const aiString &name) {
    Glb &glb = conversion.glb;
    tinygltf::Image image;
    const aiTexture *embedded = conversion.scene.GetEmbeddedTexture(name.C_Str());
    if (embedded && embedded->mHeight == 0 && embedded->mWidth > 0)
        image.bufferView = add_view(conversion.glb, embedded->pcData, embedded->mWidth);
    else
        image.uri = percent_encoded(as_utf8(name.C_Str()));
    glb.textures.emplace_back().source = int(glb.images.size());
    glb.images.push_back(image);
    return int(glb.textures.size()) - 1;
}

double fraction_of(double number) { return number > 0 ? std::min(number, 1.0) : 0; }

} // namespace

void add_materials(const Conversion &conversion) {
    std::map<std::string, int> textures;
    for (unsigned i = 0; i < conversion.scene.mNumMaterials; i++) {
        const aiMaterial &source = *conversion.scene.mMaterials[i];
        tinygltf::Material &material = conversion.glb.materials.emplace_back();
        aiColor3D color(0.6f);
        ai_real opacity = 1;
        source.Get(AI_MATKEY_COLOR_DIFFUSE, color);
        source.Get(AI_MATKEY_OPACITY, opacity);
        material.pbrMetallicRoughness.baseColorFactor = {
            fraction_of(color.r), fraction_of(color.g), fraction_of(color.b), fraction_of(opacity)};
        if (opacity < 1) material.alphaMode = "BLEND";
        material.doubleSided = true;

        aiString name;
        if (source.GetTexture(aiTextureType_DIFFUSE, 0, &name) != aiReturn_SUCCESS || !name.length)
            continue;
        auto [texture, is_new] = textures.emplace(name.C_Str(), 0);
        if (is_new) texture->second = add_texture(conversion, name);
        material.pbrMetallicRoughness.baseColorTexture.index = texture->second;
    }
}

/* Opens a glTF or GLB file, and refuses what it could only misread. */
#include "import/gltf.h"

#include <algorithm>

namespace gltf {
namespace {

const tinygltf::Value &nothing() {
    static const tinygltf::Value null;
    return null;
}

bool is_required(const tinygltf::Model &file, const char *name) {
    return std::count(file.extensionsRequired.begin(), file.extensionsRequired.end(), name) > 0;
}

/* Those that change only how a surface looks can be skipped, as can what VRM says of an avatar.
 */
void check_extensions(const tinygltf::Model &file) {
    static const char *const known[] = {
        draco_extension, meshopt_extensions[0], meshopt_extensions[1],
        "VRM",           "KHR_materials_",      "KHR_texture_",
        "EXT_texture_",  "KHR_lights_",         "KHR_mesh_quantization"};
    for (const std::string &name : file.extensionsRequired)
        if (std::none_of(std::begin(known), std::end(known),
                         [&](const char *prefix) { return name.rfind(prefix, 0) == 0; }))
            throw std::runtime_error("it needs the extension " + name +
                                     ", which Gait does not read; export it without that");
    for (const tinygltf::Node &node : file.nodes)
        if (node.extensions.count("EXT_mesh_gpu_instancing"))
            throw std::runtime_error("it uses the extension EXT_mesh_gpu_instancing, which Gait "
                                     "does not read; export it without that");
}

struct Files {
    Importer *importer;
    Span binary_chunk;
};

bool read_beside(std::vector<unsigned char> *out, std::string *error, const std::string &name,
                 void *context) {
    const Files &files = *static_cast<Files *>(context);
    if (name == binary_chunk_uri) {
        out->assign(files.binary_chunk.data, files.binary_chunk.data + files.binary_chunk.size);
        return true;
    }
    Bytes bytes;
    const char *fault = import_read_asset(files.importer, name.c_str(), &bytes);
    if (fault) {
        *error = fault;
        return false;
    }
    BytesOwner owner(bytes.data, memory_free);
    out->assign(bytes.data, bytes.data + bytes.size);
    return true;
}

/* An image in a buffer view is read later, once the view has been checked. */
bool keep_encoded(tinygltf::Image *image, int, std::string *, std::string *, int, int,
                  const unsigned char *bytes, int size, void *) {
    if (image->bufferView < 0) image->image.assign(bytes, bytes + size);
    return true;
}

std::string one_line(std::string text) {
    std::replace(text.begin(), text.end(), '\n', ' ');
    text.erase(text.find_last_not_of(' ') + 1);
    return text.empty() ? "it is not valid glTF" : text;
}

tinygltf::Model parse(Importer *importer, Bytes bytes) {
    Source source = read_source(bytes);
    Files files = {importer, source.binary};
    tinygltf::TinyGLTF parser;
    parser.SetStoreOriginalJSONForExtrasAndExtensions(true);
    parser.SetImageLoader(keep_encoded, nullptr);
    parser.SetFsCallbacks({[](const std::string &, void *) { return true; },
                           [](const std::string &name, void *) { return name; }, read_beside,
                           nullptr, &files});
    tinygltf::Model file;
    std::string error, warning;
    bool parsed = parser.LoadASCIIFromString(&file, &error, &warning, source.json.data(),
                                             source.json.size(), "");
    check_extensions(file);
    /* A channel with no path is reported, but then left out as if all were well. */
    if (!parsed || error.find("'path' property") != std::string::npos)
        throw std::runtime_error(one_line(error));
    if (file.asset.version.rfind("2.", 0) != 0)
        throw std::runtime_error("it is glTF " + file.asset.version + ", and Gait reads glTF 2");
    /* A file that does not require its compression has the plain data too. */
    for (const char *name : meshopt_extensions)
        if (is_required(file, name)) decode_meshopt(file, name);
    if (is_required(file, draco_extension)) decode_draco(importer, file);
    return file;
}

} // namespace

const tinygltf::Value &extension(const tinygltf::ExtensionMap &extensions, const char *name) {
    auto found = extensions.find(name);
    return found == extensions.end() ? nothing() : found->second;
}

const tinygltf::Value &member(const tinygltf::Value &object, const char *key) {
    return object.Has(key) ? object.Get(key) : nothing();
}

double number_or(const tinygltf::Value &value, double otherwise) {
    return value.IsNumber() ? value.GetNumberAsDouble() : otherwise;
}

int index_or_none(const tinygltf::Value &value) {
    double number = number_or(value, -1);
    return number >= 0 && number <= INT32_MAX ? int(number) : -1;
}

} // namespace gltf

bool read_gltf(Importer *importer, Bytes file) {
    return import_catching(importer,
                           [&] { gltf::read_scene(importer, gltf::parse(importer, file)); });
}

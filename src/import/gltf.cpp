/* Opens a glTF or GLB file, and refuses what it could only misread. */
#include "import/gltf.h"

#include <algorithm>
#include <cstring>
#include <string_view>

namespace gltf {
namespace {

/* The parser recurses once for each level. */
constexpr int max_json_depth = 200;
constexpr size_t glb_header_size = 20;

/* Gives what is between the quotes, and leaves `at` on the closing one. */
std::string_view take_string(std::string_view json, size_t &at) {
    size_t start = ++at;
    for (; at < json.size() && json[at] != '"'; at++) at += json[at] == '\\';
    return json.substr(start, at - start);
}

/* The parser takes a list that starts with no number as no list at all. NaN is written as null. */
void check_node_list(std::string_view key, std::string_view rest) {
    bool is_transform =
        key == "translation" || key == "rotation" || key == "scale" || key == "matrix";
    if (is_transform && rest.find_first_of("-0123456789") != rest.find_first_not_of(" \t\r\n"))
        throw std::runtime_error("a node's " + std::string(key) + " is not a list of numbers");
}

/* Looks for what the parser would crash on or misread. Faults of syntax are left to it. */
void check_json(const unsigned char *text, size_t size) {
    std::string_view json(reinterpret_cast<const char *>(text), size), last_string, section;
    int depth = 0;
    for (size_t at = 0; at < size; at++) {
        char c = json[at];
        if (c == '"') last_string = take_string(json, at);
        if (c == ']' || c == '}') depth--;
        if (c != '[' && c != '{') continue;
        if (++depth > max_json_depth) throw std::runtime_error("its JSON is nested too deeply");
        if (depth == 2) section = last_string;
        if (depth == 4 && section == "nodes") check_node_list(last_string, json.substr(at + 1));
    }
}

/* The parser trusts the chunks' lengths a few bytes too far. */
void check_glb(Bytes bytes) {
    uint32_t length = 0, json_size = 0, binary_size = 0;
    if (bytes.size >= glb_header_size) {
        std::memcpy(&length, bytes.data + 8, 4);
        std::memcpy(&json_size, bytes.data + 12, 4);
    }
    size_t end = glb_header_size + json_size;
    if (end + 8 <= bytes.size && end < length) {
        std::memcpy(&binary_size, bytes.data + end, 4);
        end += 8 + size_t(binary_size);
    }
    if (end > bytes.size || length > bytes.size) throw std::runtime_error("the file is cut short");
    check_json(bytes.data + glb_header_size, json_size);
}

/* Those that change only how a surface looks can be passed over. */
void check_extensions(const tinygltf::Model &file) {
    static const char *const harmless[] = {"KHR_materials_", "KHR_texture_", "EXT_texture_",
                                           "KHR_lights_", "KHR_mesh_quantization"};
    for (const std::string &name : file.extensionsRequired)
        if (std::none_of(std::begin(harmless), std::end(harmless),
                         [&](const char *prefix) { return name.rfind(prefix, 0) == 0; }))
            throw std::runtime_error("it needs the extension " + name +
                                     ", which Gait does not read; export it without that");
    for (const tinygltf::Node &node : file.nodes)
        if (node.extensions.count("EXT_mesh_gpu_instancing"))
            throw std::runtime_error("it uses the extension EXT_mesh_gpu_instancing, which Gait "
                                     "does not read; export it without that");
}

bool read_beside(std::vector<unsigned char> *out, std::string *error, const std::string &name,
                 void *importer) {
    Bytes bytes;
    const char *fault = import_read_beside(static_cast<Importer *>(importer), name.c_str(), &bytes);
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
    if (text.rfind("[json.exception", 0) == 0) text.erase(0, text.find("] ") + 2);
    std::replace(text.begin(), text.end(), '\n', ' ');
    text.erase(text.find_last_not_of(' ') + 1);
    return text.empty() ? "it is not valid glTF" : text;
}

tinygltf::Model parse(Importer *importer, Bytes bytes) {
    tinygltf::TinyGLTF parser;
    parser.SetStoreOriginalJSONForExtrasAndExtensions(true);
    parser.SetImageLoader(keep_encoded, nullptr);
    parser.SetFsCallbacks({[](const std::string &, void *) { return true; },
                           [](const std::string &name, void *) { return name; }, read_beside,
                           nullptr, importer});
    tinygltf::Model file;
    std::string error, warning;
    bool parsed;
    if (bytes.size >= 4 && std::memcmp(bytes.data, "glTF", 4) == 0) {
        check_glb(bytes);
        parsed = parser.LoadBinaryFromMemory(&file, &error, &warning, bytes.data, bytes.size);
    } else {
        check_json(bytes.data, bytes.size);
        parsed = parser.LoadASCIIFromString(&file, &error, &warning,
                                            reinterpret_cast<char *>(bytes.data), bytes.size, "");
    }
    check_extensions(file);
    /* A channel with no path is complained of, but then left out as if all were well. */
    if (!parsed || error.find("'path' property") != std::string::npos)
        throw std::runtime_error(one_line(error));
    if (file.asset.version.rfind("2.", 0) != 0)
        throw std::runtime_error("it is glTF " + file.asset.version + ", and Gait reads glTF 2");
    return file;
}

} // namespace
} // namespace gltf

bool read_gltf(Importer *importer, Bytes file) {
    return import_catching(importer,
                           [&] { gltf::read_scene(importer, gltf::parse(importer, file)); });
}

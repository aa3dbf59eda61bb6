/* Takes the JSON out of a file, and rewrites what the parser would refuse, crash on or misread. */
#include "import/gltf.h"

#include <algorithm>
#include <cstring>
#include <nlohmann/json.hpp>
#include <string_view>

namespace gltf {
namespace {

using Json = nlohmann::json;

/* The parser recurses once for each level. */
constexpr int max_json_depth = 200;
constexpr const char *plain_data_uri = "data:application/octet-stream";

void check_depth(Span json) {
    int depth = 0;
    bool in_string = false;
    for (size_t at = 0; at < json.size; at++) {
        unsigned char c = json.data[at];
        in_string ^= c == '"';
        if (in_string) {
            at += c == '\\';
            continue;
        }
        if (c == ']' || c == '}') depth--;
        if ((c == '[' || c == '{') && ++depth > max_json_depth)
            throw std::runtime_error("its JSON is nested too deeply");
    }
}

Span take(Span &rest, size_t size) {
    if (size > rest.size) throw std::runtime_error("the file is cut short");
    Span taken = {rest.data, size};
    rest = {rest.data + size, rest.size - size};
    return taken;
}

uint32_t take_word(Span &rest) {
    uint32_t word;
    std::memcpy(&word, take(rest, sizeof word).data, sizeof word);
    return word;
}

/* A chunk is its size, its type and its data. */
Span take_chunk(Span &rest) {
    uint32_t size = take_word(rest);
    take_word(rest);
    return take(rest, size);
}

/* The members of a list that are objects. Faults of form are left to the parser. */
std::vector<Json *> objects(Json &owner, const char *list) {
    std::vector<Json *> found;
    if (owner.contains(list))
        for (Json &member : owner[list])
            if (member.is_object()) found.push_back(&member);
    return found;
}

bool has_extension(const Json &owner, const char *name) {
    return owner.contains("extensions") && owner["extensions"].contains(name);
}

/* The parser takes a list that starts with no number as no list at all. NaN is written as null. */
void check_transforms(const Json &node) {
    auto is_number = [](const Json &value) { return value.is_number(); };
    for (const char *key : {"translation", "rotation", "scale", "matrix"})
        if (node.contains(key) && (!node[key].is_array() || node[key].empty() ||
                                   !std::all_of(node[key].begin(), node[key].end(), is_number)))
            throw std::runtime_error("a node's " + std::string(key) + " is not a list of numbers");
}

/* The parser knows only a few media types, and takes any other URI for the name of a file. */
void drop_media_type(Json &owner) {
    auto *uri = owner.contains("uri") ? owner["uri"].get_ptr<std::string *>() : nullptr;
    size_t data = uri && uri->rfind("data:", 0) == 0 ? uri->find(";base64,") : std::string::npos;
    if (data != std::string::npos) uri->replace(0, data, plain_data_uri);
}

/* A buffer with no URI is a GLB's binary chunk, unless it only stands for what meshopt decodes. */
void locate_buffers(Json &json, Source &source) {
    bool has_compressed_views = false, is_chunk_taken = source.binary.size == 0;
    for (const Json *view : objects(json, "bufferViews"))
        for (const char *name : meshopt_extensions)
            has_compressed_views |= has_extension(*view, name);
    for (Json *buffer : objects(json, "buffers")) {
        drop_media_type(*buffer);
        if (buffer->contains("uri")) continue;
        if (!is_chunk_taken) {
            source.binary = take(source.binary, buffer->value("byteLength", size_t(0)));
            (*buffer)["uri"] = binary_chunk_uri;
            is_chunk_taken = true;
        } else if (has_compressed_views) {
            *buffer = {{"uri", std::string(plain_data_uri) + ";base64,AA=="}, {"byteLength", 1}};
        }
    }
}

/* The parser refuses indices that have no buffer view. Draco's come with its vertices. */
void drop_draco_indices(Json &json) {
    Json required = json.value("extensionsRequired", Json::array());
    if (std::find(required.begin(), required.end(), draco_extension) == required.end()) return;
    for (Json *mesh : objects(json, "meshes"))
        for (Json *primitive : objects(*mesh, "primitives"))
            if (has_extension(*primitive, draco_extension)) primitive->erase("indices");
}

} // namespace

Source read_source(Bytes file) {
    Source source = {};
    Span text = {file.data, file.size};
    if (file.size >= 4 && std::memcmp(file.data, "glTF", 4) == 0) {
        Span whole = text;
        take(text, 8); /* that word, and the version */
        Span rest = take(whole, take_word(text));
        take(rest, 12);
        text = take_chunk(rest);
        if (rest.size >= 8) source.binary = take_chunk(rest);
    }
    check_depth(text);
    try {
        Json json = Json::parse(text.data, text.data + text.size);
        for (const Json *node : objects(json, "nodes")) check_transforms(*node);
        for (Json *image : objects(json, "images")) drop_media_type(*image);
        locate_buffers(json, source);
        drop_draco_indices(json);
        source.json = json.dump();
    } catch (const Json::exception &fault) {
        std::string_view text_with_code = fault.what();
        throw std::runtime_error(std::string(text_with_code.substr(text_with_code.find("] ") + 2)));
    }
    return source;
}

} // namespace gltf

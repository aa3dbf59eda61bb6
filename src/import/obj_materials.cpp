/* MTL files. They change only how a surface looks, so a value that is no number is skipped. */
#include "import/obj.h"

#include <algorithm>
#include <cmath>

namespace obj {
namespace {

Text unquoted(Text name) {
    bool quoted = name.size() > 1 && name.front() == '"' && name.back() == '"';
    return quoted ? name.substr(1, name.size() - 2) : name;
}

/* Takes up to three. Words are set apart by spaces, so a comma can only be a decimal one. */
std::vector<float> take_numbers(Statements &statement) {
    std::vector<float> numbers;
    while (numbers.size() < 3) {
        std::string word(Statements(statement).take_word());
        std::replace(word.begin(), word.end(), ',', '.');
        std::optional<float> number = number_of(word);
        if (!number || !std::isfinite(*number)) break;
        numbers.push_back(*number);
        statement.take_word();
    }
    return numbers;
}

std::optional<float> take_fraction(Statements &statement) {
    std::vector<float> numbers = take_numbers(statement);
    if (numbers.empty()) return {};
    return std::clamp(numbers[0], 0.0f, 1.0f);
}

/* One number is a grey. */
void read_color(Statements &statement, float *color) {
    std::vector<float> numbers = take_numbers(statement);
    if (numbers.size() == 1) numbers.resize(3, numbers[0]);
    for (size_t i = 0; i < numbers.size(); i++) color[i] = std::max(numbers[i], 0.0f);
}

/* Options come first, each with numbers or with one word. The rest is the file's name. */
void read_map(Statements &statement, Material &material) {
    while (statement.rest().substr(0, 1) == "-" && statement.rest().find(' ') != Text::npos) {
        Text option = statement.take_word();
        std::vector<float> numbers = take_numbers(statement);
        if (numbers.empty()) statement.take_word();
        for (size_t i = 0; i < std::min<size_t>(numbers.size(), 2); i++) {
            if (option == "-s") material.uv_scale.raw[i] = numbers[i];
            if (option == "-o") material.uv_offset.raw[i] = numbers[i];
        }
    }
    material.image = unquoted(statement.rest());
}

/* Returns the name of the last material. */
Text read_statements(Statements statement, Materials &materials) {
    Text name;
    Material unnamed, *material = &unnamed;
    while (statement.next()) {
        Text keyword = statement.keyword();
        if (keyword == "newmtl") {
            auto entry = materials.try_emplace(std::string(statement.rest())).first;
            name = entry->first;
            material = &entry->second;
        }
        if (keyword == "kd") read_color(statement, material->surface.color);
        if (keyword == "d") material->opacity = take_fraction(statement);
        if (keyword == "tr") material->transparency = take_fraction(statement);
        if (keyword == "map_kd") read_map(statement, *material);
        if (keyword == "map_d") material->has_alpha_map = true;
    }
    return name;
}

Text read_library(Importer *importer, const std::string &name, Materials &materials) {
    Bytes file;
    if (import_read_asset(importer, name.c_str(), &file)) return {};
    BytesOwner owner(file.data, memory_free);
    try {
        return read_statements(Statements(file), materials);
    } catch (const std::runtime_error &fault) {
        throw std::runtime_error(name + ": " + fault.what());
    }
}

/* Some exporters write `Tr 1` for an opaque surface, and nobody models a wholly clear one so. */
float opacity_of(const Material &material) {
    float transparency = material.transparency.value_or(0);
    return material.opacity.value_or(transparency < 1 ? 1 - transparency : 1);
}

} // namespace

/* The format has spaces between names, but exporters leave them inside a name too. An OBJ that was
 * renamed together with its MTL still gives the old name. */
Text read_libraries(Importer *importer, Text names, Materials &materials) {
    Text last = read_library(importer, std::string(unquoted(names)), materials);
    if (!last.empty()) return last;
    for (size_t start = 0, end = 0; end != Text::npos; start = end + 1) {
        end = names.find(' ', start);
        Text read =
            read_library(importer, std::string(names.substr(start, end - start)), materials);
        if (!read.empty()) last = read;
    }
    if (!last.empty()) return last;
    Text path = importer->path, name = path.substr(path.find_last_of("/\\") + 1);
    return read_library(importer, std::string(name.substr(0, name.rfind('.'))) + ".mtl", materials);
}

void add_material(Importer *importer, const Material &material) {
    ModelMaterial surface = material.surface;
    if (!material.image.empty())
        surface.image = import_add_named_image(importer, material.image.c_str());
    /* In this format an image takes the colour's place. */
    if (surface.image != NO_IMAGE) std::fill_n(surface.color, 3, 1.0f);
    surface.color[3] = opacity_of(material);
    if (surface.color[3] < 1 || material.has_alpha_map) surface.alpha_mode = ALPHA_BLEND;
    surface.double_sided = true;
    require(import_add_material(importer, &surface));
}

} // namespace obj

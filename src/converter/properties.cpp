/* Users' own properties, which become a node's extras. */
#include "converter/glb.h"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <sstream>

namespace {

using tinygltf::Value;

constexpr double fbx_ticks_per_second = 46186158000;

/* Maya and 3ds Max flag a few of their own as the user's. Most of those are also flagged hidden. */
bool is_users(const std::string &name, const Property &property) {
    return property.flags.find('U') != std::string::npos &&
           property.flags.find('H') == std::string::npos && name != "currentUVSet" &&
           name != "lockInfluenceWeights" && name.rfind("mr ", 0) != 0;
}

Value number_value(double number) {
    if (!std::isfinite(number)) return Value(0);
    bool is_int = std::fabs(number) <= INT32_MAX && number == std::floor(number);
    return is_int ? Value(int(number)) : Value(number);
}

/* Undoes the escapes that text files use. */
std::string unescape(std::string_view text) {
    static const std::pair<std::string_view, char> escapes[] = {
        {"&quot;", '"'}, {"&cr;", '\r'}, {"&lf;", '\n'}};
    std::string plain;
    while (!text.empty()) {
        const auto *escape = std::find_if(std::begin(escapes), std::end(escapes), [&](auto pair) {
            return text.substr(0, pair.first.size()) == pair.first;
        });
        bool found = escape != std::end(escapes);
        plain += found ? escape->second : text[0];
        text.remove_prefix(found ? escape->first.size() : 1);
    }
    return as_utf8(plain);
}

Value value_of(const Property &property) {
    const std::vector<double> &numbers = property.numbers;
    if (numbers.empty()) return Value(unescape(property.text));
    if (property.type == "bool" || property.type == "Bool") return Value(numbers[0] != 0);
    if (property.type == "KTime") return number_value(numbers[0] / fbx_ticks_per_second);
    /* An animatable number may be followed by its range. */
    if (numbers.size() == 1 || property.type == "Number" || property.type == "Integer" ||
        property.type == "double" || property.type == "int" || property.type == "Float")
        return number_value(numbers[0]);
    Value::Array array;
    std::transform(numbers.begin(), numbers.end(), std::back_inserter(array), number_value);
    return Value(std::move(array));
}

std::string trimmed(const std::string &text) {
    size_t first = text.find_first_not_of(" \t\r");
    if (first == std::string::npos) return "";
    return text.substr(first, text.find_last_not_of(" \t\r") + 1 - first);
}

Value parse_value(const std::string &text) {
    if (text == "true" || text == "false") return Value(text == "true");
    double number = 0;
    const char *end = text.data() + text.size();
    auto parsed = std::from_chars(text.data(), end, number);
    return parsed.ec == std::errc() && parsed.ptr == end ? number_value(number) : Value(text);
}

/* 3ds Max keeps all of an object's in one text, with NAME = VALUE on each line. */
void add_lines(const std::string &text, Value::Object &object) {
    std::istringstream lines(text);
    for (std::string line; std::getline(lines, line);) {
        size_t equals = line.find('=');
        if (equals != std::string::npos)
            object[trimmed(line.substr(0, equals))] = parse_value(trimmed(line.substr(equals + 1)));
    }
}

} // namespace

Value user_properties(const Properties &properties) {
    Value::Object object;
    for (const auto &[name, property] : properties) {
        if (name == "UDP3DSMAX")
            add_lines(unescape(property.text), object);
        else if (is_users(name, property) && property.type != "Compound")
            object[as_utf8(name)] = value_of(property);
    }
    return object.empty() ? Value() : Value(std::move(object));
}

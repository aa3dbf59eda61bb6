#include "converter/records.h"

#include <algorithm>
#include <charconv>
#include <cstdint>
#include <cstring>
#include <stb/stb_image.h>

namespace {

using Visit = std::function<void(const Record &)>;

constexpr std::string_view binary_signature = "Kaydara FBX Binary";
constexpr size_t version_offset = 23;
constexpr uint32_t first_64_bit_version = 7500;

/* Past the end of the bytes, these give nothing, or zero. */
std::string_view take(std::string_view &bytes, size_t count) {
    std::string_view taken = bytes.substr(0, count);
    bytes.remove_prefix(taken.size());
    return taken;
}

template <typename Number> Number take_number(std::string_view &bytes) {
    Number number = 0;
    std::string_view taken = take(bytes, sizeof number);
    if (taken.size() == sizeof number) std::memcpy(&number, taken.data(), sizeof number);
    return number;
}

void read_matrix(std::string_view array, Record &record) {
    if (take_number<uint32_t>(array) != matrix_size) return;
    bool is_deflated = take_number<uint32_t>(array) != 0;
    std::string_view bytes = take(array, take_number<uint32_t>(array));
    char inflated[matrix_size * sizeof(double)] = {};
    if (is_deflated) {
        stbi_zlib_decode_buffer(inflated, sizeof inflated, bytes.data(), int(bytes.size()));
        bytes = {inflated, sizeof inflated};
    }
    for (size_t i = 0; i < matrix_size; i++) record.numbers.push_back(take_number<double>(bytes));
}

void read_binary_values(std::string_view values, Record &record) {
    while (!values.empty()) {
        switch (take_number<char>(values)) {
        case 'C': record.numbers.push_back(take_number<uint8_t>(values)); break;
        case 'Y': record.numbers.push_back(take_number<int16_t>(values)); break;
        case 'I': record.numbers.push_back(take_number<int32_t>(values)); break;
        case 'L':
            record.ids.push_back(take_number<int64_t>(values));
            record.numbers.push_back(double(record.ids.back()));
            break;
        case 'd': read_matrix(values, record); return;
        case 'F': record.numbers.push_back(take_number<float>(values)); break;
        case 'D': record.numbers.push_back(take_number<double>(values)); break;
        case 'S': record.strings.push_back(take(values, take_number<uint32_t>(values))); break;
        default: return;
        }
    }
}

void walk_binary(std::string_view file, const Visit &visit) {
    std::string_view rest = file;
    take(rest, version_offset);
    bool is_64_bit = take_number<uint32_t>(rest) >= first_64_bit_version;
    auto take_size = [&]() -> uint64_t {
        return is_64_bit ? take_number<uint64_t>(rest) : take_number<uint32_t>(rest);
    };
    std::vector<uint64_t> ends; /* of the records that are open */
    while (!rest.empty()) {
        while (!ends.empty() && ends.back() <= file.size() - rest.size()) ends.pop_back();
        uint64_t end = take_size();
        take_size(); /* the number of values */
        uint64_t values_size = take_size();
        Record record = {take(rest, take_number<uint8_t>(rest)), int(ends.size()), {}, {}, {}};
        /* An empty record closes its parent, or the file. */
        if (end == 0 && ends.empty()) return;
        if (end == 0) continue;
        read_binary_values(take(rest, values_size), record);
        visit(record);
        ends.push_back(end);
    }
}

template <typename Number> void parse_into(std::vector<Number> &numbers, std::string_view word) {
    Number number = 0;
    if (std::from_chars(word.data(), word.data() + word.size(), number).ec == std::errc())
        numbers.push_back(number);
}

void read_word(std::string_view word, Record &record) {
    if (word.empty() || record.numbers.size() == matrix_size) return;
    if (word[0] == '+') word.remove_prefix(1);
    parse_into(record.numbers, word);
    parse_into(record.ids, word);
}

void walk_text(std::string_view rest, const Visit &visit) {
    constexpr std::string_view separators = " \t\r\n,;:{}\"";
    Record record;
    int depth = 0;
    while (!rest.empty()) {
        std::string_view word = take(rest, rest.find_first_of(separators));
        char separator = take_number<char>(rest);
        if (separator == ':' && word != "a") { /* which only starts an array's numbers */
            visit(record);
            record = {word, depth, {}, {}, {}};
        } else {
            read_word(word, record);
        }
        depth += (separator == '{') - (separator == '}');
        if (separator == ';') take(rest, rest.find_first_of("\r\n"));
        if (separator == '"') {
            record.strings.push_back(take(rest, rest.find('"')));
            take(rest, 1);
        }
    }
    visit(record);
}

} // namespace

void for_each_record(std::string_view file, const Visit &visit) {
    if (file.substr(0, binary_signature.size()) == binary_signature)
        walk_binary(file, visit);
    else
        walk_text(file, visit);
}

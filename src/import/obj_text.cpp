/* Lines, words and numbers. */
#include "import/obj.h"

#include <algorithm>
#include <cstring>

namespace obj {
namespace {

size_t line_break_size(const char *text) {
    if (text[0] == '\r') return text[1] == '\n' ? 2 : 1;
    return text[0] == '\n';
}

/* Of a space, a tab, a no-break space, or a byte-order mark, as where files were joined. */
size_t blank_size(const char *text) {
    if (*text == '\xC2' && text[1] == '\xA0') return 2;
    if (*text == '\xEF' && text[1] == '\xBB' && text[2] == '\xBF') return 3;
    return *text == ' ' || *text == '\t';
}

/* Of a backslash that ends its line, with the line's break; or 0. */
size_t continuation_size(const char *text) {
    if (*text != '\\') return 0;
    size_t size = 1 + std::strspn(text + 1, " \t");
    return line_break_size(text + size) ? size + line_break_size(text + size) : 0;
}

bool take(Text &text, char wanted) {
    bool found = !text.empty() && text.front() == wanted;
    text.remove_prefix(found);
    return found;
}

/* True for a minus. */
bool take_sign(Text &text) { return !take(text, '+') && take(text, '-'); }

Text take_digits(Text &text) {
    size_t count = 0;
    while (count < text.size() && text[count] >= '0' && text[count] <= '9') count++;
    Text digits = text.substr(0, count);
    text.remove_prefix(count);
    return digits;
}

double value_of(Text digits) {
    double value = 0;
    for (char digit : digits) value = 10 * value + (digit - '0');
    return value;
}

double power_of_ten(double exponent) {
    constexpr double past_any_float = 50;
    double power = 1;
    for (int i = 0; i < std::min(exponent, past_any_float); i++) power *= 10;
    return power;
}

} // namespace

Statements::Statements(Bytes file) : in(reinterpret_cast<char *>(file.data)) {
    if (std::strlen(in) != file.size) throw std::runtime_error("it is not UTF-8 text");
}

bool Statements::next() {
    if (!*in) return false;
    char *start = in, *out = in;
    first_line = ++lines_read;
    while (*in && !line_break_size(in)) {
        bool after_space = out == start || out[-1] == ' ';
        size_t continuation = continuation_size(in), gap = continuation + blank_size(in);
        lines_read += continuation > 0;
        if (gap > 0) {
            in += gap;
            if (!after_space) *out++ = ' ';
        } else if (*in == '#' && after_space) {
            in += std::strcspn(in, "\r\n");
        } else {
            *out++ = *in++;
        }
    }
    in += line_break_size(in);
    if (out > start && out[-1] == ' ') out--;
    words = Text(start, out - start);
    first_word = take_word();
    for (char *letter = start; letter < start + first_word.size(); letter++)
        if (*letter >= 'A' && *letter <= 'Z') *letter += 'a' - 'A';
    return true;
}

Text Statements::take_word() {
    Text word = words.substr(0, words.find(' '));
    words.remove_prefix(std::min(word.size() + 1, words.size()));
    return word;
}

/* The whole part, the fraction and the power are each rounded to a float, which can leave the
 * result a bit or two from the nearest. Stored snapshots depend on those bits. */
std::optional<float> number_of(Text word) {
    constexpr size_t decimals_read = 15;
    bool negative = take_sign(word);
    Text whole = take_digits(word);
    Text fraction = take(word, '.') ? take_digits(word).substr(0, decimals_read) : Text();
    if (whole.empty() && fraction.empty()) return {};
    float number = float(value_of(whole)) +
                   float(value_of(fraction) * (1 / power_of_ten(double(fraction.size()))));
    if (take(word, 'e') || take(word, 'E')) {
        bool divides = take_sign(word);
        Text exponent = take_digits(word);
        if (exponent.empty()) return {};
        double power = power_of_ten(value_of(exponent));
        number *= float(divides ? 1 / power : power);
    }
    if (!word.empty()) return {};
    return negative ? -number : number;
}

} // namespace obj

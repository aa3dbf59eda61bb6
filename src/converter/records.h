/* An FBX file, binary or text, as a flat list of its records. Long arrays are left to assimp. */
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

constexpr size_t matrix_size = 16;

/* The views point into the file. */
struct Record {
    std::string_view key;
    int depth = 0; /* 0 at the top of the file */
    std::vector<std::string_view> strings;
    std::vector<double> numbers; /* no more than a matrix has */
    std::vector<int64_t> ids;    /* the whole numbers again, with all of their 64 bits */
};

/* In the file's order. It stops quietly where the file is damaged, which assimp then reports. */
void for_each_record(std::string_view file, const std::function<void(const Record &)> &visit);

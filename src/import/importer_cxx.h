/* The importer for readers in C++, which throw where a file is at fault. */
#pragma once

#define CGLM_USE_ANONYMOUS_STRUCT 1 /* as it is in C */

#include <cglm/struct/mat4.h>
#include <memory>
#include <stdexcept>

extern "C" {
#include "import/importer.h"
#include "import/polygon.h"
#include "math/exact.h"
}

/* Thrown where an import_ call has failed and written its own message. */
struct Reported {};

inline void require(bool succeeded) {
    if (!succeeded) throw Reported{};
}

/* Holds the data of `Bytes`. */
using BytesOwner = std::unique_ptr<unsigned char, void (*)(void *)>;

/* Turns what `read` throws into the importer's failure. */
template <typename Read> bool import_catching(Importer *importer, Read read) {
    try {
        read();
        return true;
    } catch (const Reported &) {
        return false;
    } catch (const std::bad_alloc &) {
        return import_out_of_memory(importer);
    } catch (const std::exception &fault) {
        return import_fail(importer, GAIT_BAD_DATA, "%s", fault.what());
    }
}

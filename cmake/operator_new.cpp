/* Gives the importers' C++ the host's memory. The shared library has a C++ runtime of its own and
 * exports none of it, so this replaces nothing of the host's. The other forms call these.
 *
 * The JSON library allocates in its destructors, where an exception would end the process. So what
 * the host refuses is borrowed from the C library, until the import is over. */
#include "platform/memory.h"

#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <new>

namespace {

struct alignas(std::max_align_t) Header {
    bool borrowed;
};

} // namespace

void *operator new(std::size_t size) {
    if (size > PTRDIFF_MAX) throw std::bad_alloc();
    void *hosts = memory_alloc(sizeof(Header) + size);
    void *block = hosts ? hosts : std::malloc(sizeof(Header) + size);
    if (!block) throw std::bad_alloc();
    return new (block) Header{!hosts} + 1;
}

void operator delete(void *block) noexcept {
    if (!block) return;
    Header *header = static_cast<Header *>(block) - 1;
    (header->borrowed ? std::free : memory_free)(header);
}

void operator delete(void *block, std::size_t) noexcept { operator delete(block); }

/* Gives the importers' C++ the host's memory. The shared library has a C++ runtime of its own and
 * exports none of it, so this replaces nothing of the host's. The other forms call these. */
#include "platform/memory.h"

#include <new>

void *operator new(std::size_t size) {
    void *block = memory_alloc(size);
    if (!block) throw std::bad_alloc();
    return block;
}

void operator delete(void *block) noexcept { memory_free(block); }
void operator delete(void *block, std::size_t) noexcept { memory_free(block); }

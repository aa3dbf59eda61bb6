/* What Recast and Detour get in place of their own allocators, and of qsort.
 *
 * Recast does not check all of its allocations. So what the host refuses is borrowed from the C
 * library, as in operator_new.cpp. */
#include "platform/memory.h"

#include <DetourAlloc.h>
#include <RecastAlloc.h>
#include <algorithm>
#include <cstddef>

namespace {

struct alignas(std::max_align_t) Header {
    bool borrowed;
};

} // namespace

void *rcAlloc(size_t size, rcAllocHint) {
    void *hosts = memory_alloc(sizeof(Header) + size);
    Header *header = static_cast<Header *>(hosts ? hosts : std::malloc(sizeof(Header) + size));
    if (!header) return nullptr;
    header->borrowed = !hosts;
    return header + 1;
}

void rcFree(void *block) {
    if (!block) return;
    Header *header = static_cast<Header *>(block) - 1;
    (header->borrowed ? std::free : memory_free)(header);
}

void *dtAlloc(size_t size, dtAllocHint) { return rcAlloc(size, RC_ALLOC_PERM); }
void dtFree(void *block) { rcFree(block); }

/* Shellsort, which needs no memory. The lists are a tile's polygons, and so are short. */
void recast_sort(void *items, size_t count, size_t size,
                 int (*compare)(const void *, const void *)) {
    char *first = static_cast<char *>(items);
    size_t gap = 1;
    while (gap < count / 3) gap = 3 * gap + 1;
    for (; gap; gap /= 3) {
        size_t stride = gap * size;
        for (char *next = first + stride; next < first + count * size; next += size)
            for (char *item = next; item >= first + stride && compare(item - stride, item) > 0;
                 item -= stride)
                std::swap_ranges(item, item + size, item - stride);
    }
}

#include "base/array.h"

#include <string.h>

bool array_grow(void *items, size_t *capacity, size_t wanted, size_t item_size) {
    size_t grown = *capacity * 2 > wanted ? *capacity * 2 : wanted;
    void *memory;
    memcpy(&memory, items, sizeof memory);
    memory = memory_realloc_array(memory, grown, item_size);
    if (!memory) return false;
    memcpy(items, &memory, sizeof memory);
    *capacity = grown;
    return true;
}

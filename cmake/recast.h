/* Comes first in each source file of Recast and Detour. The C library's qsort puts equal items in
 * an order of its own, which would give each system another mesh. */
#pragma once

#include <cmath>
#include <cstdlib>
#include <stdlib.h>

void recast_sort(void *items, size_t count, size_t size,
                 int (*compare)(const void *, const void *));

#define qsort recast_sort

/* A row of numbers, all zero at first. Few characters use more than the first few, so room for the
 * rest is found only when one of them is set. */
#pragma once

#include <stdbool.h>

#define MAX_NUMBERS 64
#define FIRST_NUMBERS 8

typedef struct Numbers {
    float first[FIRST_NUMBERS];
    float *rest; /* NULL, or from malloc */
} Numbers;

static inline float numbers_get(const Numbers *numbers, int index) {
    if (index < FIRST_NUMBERS) return numbers->first[index];
    return numbers->rest ? numbers->rest[index - FIRST_NUMBERS] : 0;
}

/* Minus zero is stored as zero, which a snapshot leaves out. False when memory runs out. */
bool numbers_set(Numbers *numbers, int index, float value);

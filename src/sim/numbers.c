#include "sim/numbers.h"

#include <stdlib.h>
#include <string.h>

void numbers_copy(const Numbers *numbers, int count, float *out) {
    size_t rest_size = (size_t)(count - FIRST_NUMBERS) * sizeof(float);
    memcpy(out, numbers->first, sizeof numbers->first);
    if (numbers->rest)
        memcpy(out + FIRST_NUMBERS, numbers->rest, rest_size);
    else
        memset(out + FIRST_NUMBERS, 0, rest_size);
}

bool numbers_set(Numbers *numbers, int index, float value) {
    if (value == numbers_get(numbers, index)) return true;
    if (value == 0) value = 0;
    if (index < FIRST_NUMBERS) {
        numbers->first[index] = value;
        return true;
    }
    if (!numbers->rest) numbers->rest = calloc(MAX_NUMBERS - FIRST_NUMBERS, sizeof(float));
    if (numbers->rest) numbers->rest[index - FIRST_NUMBERS] = value;
    return numbers->rest != NULL;
}

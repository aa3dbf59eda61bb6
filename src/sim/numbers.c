#include "sim/numbers.h"

#include <stdlib.h>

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

#include "base/names.h"

#include <string.h>

/* Where `text` is, or belongs, in the alphabetical order. */
static size_t rank_of(const Names *names, const char *text, bool *found) {
    size_t low = 0, high = names->sorted.count;
    while (low < high) {
        size_t middle = (low + high) / 2;
        int order = strcmp(text, names_text(names, names->sorted.items[middle]));
        *found = order == 0;
        if (*found) return middle;
        if (order < 0)
            high = middle;
        else
            low = middle + 1;
    }
    return low;
}

int names_find(const Names *names, const char *text) {
    bool found = false;
    size_t rank = rank_of(names, text, &found);
    return found ? names->sorted.items[rank] : NO_NAME;
}

int names_find_cached(Names *names, const char *text) {
    uint16_t *guess = &names->guesses[(uintptr_t)text % NAME_CACHE_SIZE];
    if (*guess < names->texts.count && strcmp(text, names_text(names, *guess)) == 0) return *guess;
    int index = names_find(names, text);
    if (index != NO_NAME) *guess = (uint16_t)index;
    return index;
}

int names_add(Names *names, const char *text) {
    bool found = false;
    size_t rank = rank_of(names, text, &found), count = names->texts.count;
    if (found) return names->sorted.items[rank];
    if (count >= names->limit || strlen(text) > MAX_NAME_LENGTH) return NO_NAME;
    if (!array_reserve(&names->texts, count + 1) || !array_reserve(&names->sorted, count + 1))
        return NO_NAME;
    char *copy = memory_strdup(text);
    if (!copy) return NO_NAME;
    names->texts.items[names->texts.count++] = copy;
    int *place = &names->sorted.items[rank];
    memmove(place + 1, place, (names->sorted.count++ - rank) * sizeof *place);
    return *place = (int)count;
}

bool names_init(Names *names, size_t limit, const char *const *texts, size_t count) {
    *names = (Names){.limit = limit};
    for (size_t i = 0; i < count; i++)
        if (names_add(names, texts[i]) == NO_NAME) return false;
    return true;
}

void names_truncate(Names *names, size_t count) {
    while (names->texts.count > count) memory_free(names->texts.items[--names->texts.count]);
    size_t kept = 0;
    for (size_t i = 0; i < names->sorted.count; i++)
        if ((size_t)names->sorted.items[i] < count)
            names->sorted.items[kept++] = names->sorted.items[i];
    names->sorted.count = kept;
}

void names_free(Names *names) {
    names_truncate(names, 0);
    memory_free(names->texts.items);
    memory_free(names->sorted.items);
}

#include "base/names.h"

#include <string.h>

/* Where `text` is, or belongs, in the alphabetical order. */
static size_t lower_bound_of(const Names *names, const char *text, bool *found) {
    const int *sorted = names->sorted.items;
    size_t count = names->sorted.count;
    size_t at = LOWER_BOUND(i, count, strcmp(names_text(names, sorted[i]), text) < 0);
    *found = at < count && strcmp(names_text(names, sorted[at]), text) == 0;
    return at;
}

int names_find(const Names *names, const char *text) {
    bool found;
    size_t at = lower_bound_of(names, text, &found);
    return found ? names->sorted.items[at] : NO_NAME;
}

int names_find_cached(Names *names, const char *text) {
    uint16_t *guess = &names->guesses[(uintptr_t)text % NAME_CACHE_SIZE];
    if (*guess < names->texts.count && strcmp(text, names_text(names, *guess)) == 0) return *guess;
    int index = names_find(names, text);
    if (index != NO_NAME) *guess = (uint16_t)index;
    return index;
}

int names_add(Names *names, const char *text) {
    bool found;
    size_t at = lower_bound_of(names, text, &found), count = names->texts.count;
    if (found) return names->sorted.items[at];
    if (count >= names->limit || strlen(text) > MAX_NAME_LENGTH) return NO_NAME;
    if (!array_reserve(&names->texts, count + 1) || !array_reserve(&names->sorted, count + 1))
        return NO_NAME;
    char *copy = memory_strdup(text);
    if (!copy) return NO_NAME;
    names->texts.items[names->texts.count++] = copy;
    int *place = &names->sorted.items[at];
    memmove(place + 1, place, (names->sorted.count++ - at) * sizeof *place);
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

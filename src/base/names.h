/* Returns each distinct name a small index. The order depends on what was loaded first, so nothing
 * that is saved or hashed may depend on an index. */
#pragma once

#include "base/array.h"

#include <stdint.h>

#define NO_NAME (-1)
#define MAX_NAME_LENGTH 255
#define NAME_CACHE_SIZE 61

typedef struct Names {
    ARRAY(char *) texts;
    ARRAY(int) sorted; /* the indices, in alphabetical order */
    size_t limit;
    uint16_t guesses[NAME_CACHE_SIZE]; /* by a text's address: the index that it had last time */
} Names;

int names_find(const Names *names, const char *text);

/* As names_find, and quicker for a text that stays at one address, as a script's constants do. */
int names_find_cached(Names *names, const char *text);

/* Adds the name if it is new. NO_NAME if it is too long, the table is full or memory runs out. */
int names_add(Names *names, const char *text);

/* Starts a table whose first indices are those of `texts`. */
bool names_init(Names *names, size_t limit, const char *const *texts, size_t count);

/* Forgets all but the first `count`, to which nothing may still refer. */
void names_truncate(Names *names, size_t count);
void names_free(Names *names);

static inline const char *names_text(const Names *names, int index) {
    return names->texts.items[index];
}

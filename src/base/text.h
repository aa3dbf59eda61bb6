/* Messages for people. */
#pragma once

#include "base/array.h"

#include <stdarg.h>

/* All zero is empty. What there is no memory for is left out. */
typedef ARRAY(char) Text;

#define PRINTF_LIKE(format_place, first_value)                                                     \
    __attribute__((format(printf, format_place, first_value)))

PRINTF_LIKE(2, 3) void text_add(Text *text, const char *format, ...);
void text_add_list(Text *text, const char *format, va_list values);

static inline const char *text_of(const Text *text) { return text->count ? text->items : ""; }

/* For ASCII alone, whatever the locale. */
static inline char lower_case(char letter) {
    return letter >= 'A' && letter <= 'Z' ? (char)(letter - 'A' + 'a') : letter;
}

/* The search for what was meant by a word that is unknown. Start it with only the word. */
typedef struct Suggestion {
    const char *word, *nearest;
    int distance;
} Suggestion;

void suggestion_consider(Suggestion *suggestion, const char *name);

#define SUGGESTION_FORMAT "; did you mean '%s'?"

/* Adds that, unless no name was considered. */
void text_add_suggestion(Text *text, const Suggestion *suggestion);

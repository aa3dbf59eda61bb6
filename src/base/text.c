#include "base/text.h"

#include <stdio.h>
#include <string.h>

enum { MAX_COMPARED_LENGTH = 64, MAX_WORD_LENGTH = 8000 };

void text_add_list(Text *text, const char *format, va_list values) {
    va_list again;
    va_copy(again, values);
    int length = vsnprintf(NULL, 0, format, again);
    va_end(again);
    if (length < 0 || !array_reserve(text, text->count + (size_t)length + 1)) return;
    text->count += (size_t)vsnprintf(text->items + text->count, (size_t)length + 1, format, values);
}

void text_add(Text *text, const char *format, ...) {
    va_list values;
    va_start(values, format);
    text_add_list(text, format, values);
    va_end(values);
}

static int min(int a, int b) { return a < b ? a : b; }

/* Insertions, deletions, replacements and swaps of neighbours, without regard to case. */
static int edit_distance(const char *a, const char *b) {
    int rows = (int)strnlen(a, MAX_COMPARED_LENGTH), columns = (int)strnlen(b, MAX_COMPARED_LENGTH);
    int cost[MAX_COMPARED_LENGTH + 1][MAX_COMPARED_LENGTH + 1];
    for (int i = 0; i <= rows; i++) {
        for (int j = 0; j <= columns; j++) {
            cost[i][j] = i + j;
            if (i == 0 || j == 0) continue;
            bool same = lower_case(a[i - 1]) == lower_case(b[j - 1]);
            cost[i][j] = min(cost[i - 1][j - 1] + !same, min(cost[i - 1][j], cost[i][j - 1]) + 1);
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
                cost[i][j] = min(cost[i][j], cost[i - 2][j - 2] + 1);
        }
    }
    return cost[rows][columns];
}

/* In half edits. A name that contains the word, as max_slope does slope, is within two and a half.
 */
static int distance_between(const char *word, const char *name) {
    int distance = 2 * edit_distance(word, name);
    bool contains =
        strlen(word) > 2 && strlen(name) > 2 && (strstr(name, word) || strstr(word, name));
    return contains ? min(distance, 5) : distance;
}

void suggestion_consider(Suggestion *suggestion, const char *name) {
    if (strnlen(suggestion->word, MAX_WORD_LENGTH) == MAX_WORD_LENGTH) return;
    int distance = distance_between(suggestion->word, name);
    if (!suggestion->nearest || distance < suggestion->distance ||
        (distance == suggestion->distance && strcmp(name, suggestion->nearest) < 0))
        *suggestion = (Suggestion){suggestion->word, name, distance};
}

void text_add_suggestion(Text *text, const Suggestion *suggestion) {
    if (suggestion->nearest) text_add(text, SUGGESTION_FORMAT, suggestion->nearest);
}

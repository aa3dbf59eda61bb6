#include "collision/tree/entry_list.h"

#include <string.h>

size_t entry_list_index(const EntryList *list, BodyId id) {
    return LOWER_BOUND(i, list->count, entry_list_at(list, i)->body.id < id);
}

static void move_gap(EntryList *list, size_t to) {
    size_t spare = list->capacity - list->count, from = list->gap;
    if (to < from)
        memmove(list->items + to + spare, list->items + to, (from - to) * sizeof(Entry *));
    if (to > from)
        memmove(list->items + from, list->items + from + spare, (to - from) * sizeof(Entry *));
    list->gap = to;
}

bool entry_list_reserve(EntryList *list) {
    if (list->count == list->capacity) list->gap = list->count;
    return array_reserve(list, list->count + 1);
}

void entry_list_insert(EntryList *list, size_t index, Entry *entry) {
    move_gap(list, index);
    list->items[list->gap++] = entry;
    list->count++;
}

void entry_list_remove(EntryList *list, size_t index) {
    move_gap(list, index);
    list->count--;
}

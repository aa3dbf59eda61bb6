/* A space's entries in order of id.
 *
 * It is a gap buffer: the spare room is kept where the last change was made, so a run of
 * changes at any one place in the order is as cheap as a run at its end. */
#pragma once

#include "collision/tree/entry.h"

/* All zero is empty. */
typedef struct EntryList {
    Entry **items;
    size_t count, capacity;
    size_t gap; /* how many come before the spare room */
} EntryList;

static inline Entry *entry_list_at(const EntryList *list, size_t index) {
    return list->items[index < list->gap ? index : index + (list->capacity - list->count)];
}

/* Of the first entry whose id is not below this one. */
size_t entry_list_index(const EntryList *list, BodyId id);

/* Makes room for one more. False if memory runs out. */
bool entry_list_reserve(EntryList *list);

void entry_list_insert(EntryList *list, size_t index, Entry *entry);
void entry_list_remove(EntryList *list, size_t index);

/* Structs as stored data. The names and types of a table's fields, its layout, are written once
 * ahead of its records, so that a later release can add fields and drop them. */
#pragma once

#include "base/archive.h"
#include "base/field.h"

#define MAX_RECORD_FIELDS 128

typedef struct StoredField {
    const Field *field; /* the current one; NULL where there is no longer such a field */
    FieldType type;
    uint32_t length;
} StoredField;

/* How the stored fields of a table match the current ones. */
typedef struct Layout {
    size_t count;
    StoredField stored[MAX_RECORD_FIELDS];
} Layout;

void write_layout(Writer *writer, FieldTable table);
void read_layout(Reader *reader, FieldTable table, Layout *layout);

void write_record(Writer *writer, FieldTable table, const Names *layers, const void *object);

/* Fields that were not stored keep their values. Fails if any that was is out of range. */
void read_record(Reader *reader, const Layout *layout, Names *layers, void *object);

/* Whether they would be written as the same bytes. */
bool records_equal(FieldTable table, const void *a, const void *b);

/* The bytes of a snapshot: little-endian numbers, texts, and records of named, typed fields. */
#pragma once

#include "base/field.h"
#include "sim/names.h"

#include <string.h>

#define MAX_RECORD_FIELDS 128

/* Once a write has failed for want of memory, `failed` stays set and later ones do nothing. */
typedef struct Writer {
    ARRAY(uint8_t) bytes;
    bool failed;
} Writer;

/* Once a read has run off the end or met nonsense, `failed` stays set and reads give zeros. */
typedef struct Reader {
    const uint8_t *next, *end;
    bool failed;
} Reader;

/* Empties it for another use, keeping its memory. */
static inline void writer_clear(Writer *writer) {
    writer->bytes.count = 0;
    writer->failed = false;
}

static inline void write_bytes(Writer *writer, const void *bytes, size_t size) {
    if (writer->failed || size == 0) return;
    writer->failed = !array_reserve(&writer->bytes, writer->bytes.count + size);
    if (writer->failed) return;
    memcpy(writer->bytes.items + writer->bytes.count, bytes, size);
    writer->bytes.count += size;
}

static inline void write_u8(Writer *writer, uint8_t value) {
    write_bytes(writer, &value, sizeof value);
}

static inline void write_u32(Writer *writer, uint32_t value) {
    write_bytes(writer, &value, sizeof value);
}

/* Gives the next `size` bytes where they lie, or NULL. */
static inline const uint8_t *read_span(Reader *reader, size_t size) {
    reader->failed |= size > (size_t)(reader->end - reader->next);
    if (reader->failed) return NULL;
    reader->next += size;
    return reader->next - size;
}

static inline void read_bytes(Reader *reader, void *bytes, size_t size) {
    const uint8_t *span = read_span(reader, size);
    if (span)
        memcpy(bytes, span, size);
    else
        memset(bytes, 0, size);
}

static inline uint8_t read_u8(Reader *reader) {
    uint8_t value;
    read_bytes(reader, &value, sizeof value);
    return value;
}

static inline uint32_t read_u32(Reader *reader) {
    uint32_t value;
    read_bytes(reader, &value, sizeof value);
    return value;
}

void write_name(Writer *writer, const char *name);
void read_name(Reader *reader, char name[MAX_NAME_LENGTH + 1]);

/* A count of things that each take at least a byte, so never more than are left. */
uint32_t read_count(Reader *reader);

/* Reads a name and gives its index in `names`, adding it if need be. 0 on failure. */
int read_name_index(Reader *reader, Names *names);

/* The names and types of a table's fields are written once, ahead of its records. */
void write_layout(Writer *writer, FieldTable table);
void write_record(Writer *writer, FieldTable table, const Names *layers, const void *object);

/* For records that are one of each table, end to end. Such a layout, and each of its records, is
 * read once for either table, which passes over the other's fields. */
void write_joint_layout(Writer *writer, FieldTable first, FieldTable second);

typedef struct StoredField {
    const Field *field; /* today's; NULL where there is no longer such a field */
    FieldType type;
    uint32_t length;
} StoredField;

/* How the stored fields of a table match today's. */
typedef struct Layout {
    FieldTable table;
    size_t count;
    StoredField stored[MAX_RECORD_FIELDS];
} Layout;

void read_layout(Reader *reader, FieldTable table, Layout *layout);

/* Fields that were not stored keep their values. Fails if any is out of range. */
void read_record(Reader *reader, const Layout *layout, Names *layers, void *object);

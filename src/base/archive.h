/* The bytes of stored data: little-endian numbers, names and values. */
#pragma once

#include "base/names.h"
#include "base/value.h"

/* Once a write has failed for want of memory, `failed` stays set and later ones do nothing. */
typedef struct Writer {
    ARRAY(uint8_t) bytes;
    bool failed;
    /* The character whose record this is, or 0. write_value stores a handle of it as id 0, which
     * read_value takes for whichever character is being restored. Keys are left as they are. */
    uint32_t own;
} Writer;

/* Once a read has run off the end or met nonsense, `failed` stays set and reads give zeros. */
typedef struct Reader {
    const uint8_t *next, *end;
    bool failed;
    uint32_t own; /* as a Writer's */
} Reader;

/* Empties it for another use, keeping its memory. */
static inline void writer_clear(Writer *writer) {
    writer->bytes.count = 0;
    writer->failed = false;
}

/* Returns the next `size` bytes to be filled in, or NULL. */
static inline uint8_t *write_span(Writer *writer, size_t size) {
    writer->failed = writer->failed || !array_reserve(&writer->bytes, writer->bytes.count + size);
    if (writer->failed) return NULL;
    writer->bytes.count += size;
    return writer->bytes.items + writer->bytes.count - size;
}

static inline void write_bytes(Writer *writer, const void *bytes, size_t size) {
    uint8_t *span = size ? write_span(writer, size) : NULL;
    if (span) memcpy(span, bytes, size);
}

static inline Reader reader_of(const void *bytes, size_t size) {
    return (Reader){bytes, size ? (const uint8_t *)bytes + size : bytes, false, 0};
}

static inline size_t reader_left(const Reader *reader) {
    return (size_t)(reader->end - reader->next);
}

/* Returns the next `size` bytes where they lie, or NULL. */
static inline const uint8_t *read_span(Reader *reader, size_t size) {
    reader->failed |= size > reader_left(reader);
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

#define ARCHIVED_NUMBER(name, type)                                                                \
    static inline void write_##name(Writer *writer, type number) {                                 \
        write_bytes(writer, &number, sizeof number);                                               \
    }                                                                                              \
    static inline type read_##name(Reader *reader) {                                               \
        type number;                                                                               \
        read_bytes(reader, &number, sizeof number);                                                \
        return number;                                                                             \
    }

ARCHIVED_NUMBER(u8, uint8_t)
ARCHIVED_NUMBER(u32, uint32_t)
ARCHIVED_NUMBER(u64, uint64_t)

/* A count of things that each take at least a byte, so never more than are left. */
uint32_t read_count(Reader *reader);

/* A section has its length in front, so that a reader can pass over it. Beginning one gives what
 * ending it takes. */
size_t write_section_begin(Writer *writer);
void write_section_end(Writer *writer, size_t start);
Reader read_section(Reader *reader);

void write_name(Writer *writer, const char *name);
void read_name(Reader *reader, char name[MAX_NAME_LENGTH + 1]);

/* Reads a name and gives its index in `names`, adding it if need be. 0 on failure. */
int read_name_index(Reader *reader, Names *names);

/* A value is a head, and after a table's head come its items, and then its keys and their values.
 * Only the counts of a table's head are used. A string's text lies in the reader's bytes. */
void write_head(Writer *writer, const Value *value);

/* Scripts' state can hold one table twice. It is then written as its number: they count from 1, in
 * the order of their heads. Reading such a head gives that number, and any other gives 0. */
void write_repeated_table(Writer *writer, uint32_t number);
uint32_t read_head(Reader *reader, Value *head);

void write_value(Writer *writer, const Value *value);

/* Returns an owned value, which is nil on failure. No table may be repeated. */
Value read_value(Reader *reader);

/* Fails unless the value is whole, each key is one, and each repeated table has been met. */
void skip_value(Reader *reader);

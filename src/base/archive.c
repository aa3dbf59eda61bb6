#include "base/archive.h"

#include "base/spline_def.h"

#include <math.h>

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "stored data is little-endian");

/* The first byte of a head. They are stored: append only. */
typedef enum Tag {
    TAG_NIL,
    TAG_FALSE,
    TAG_TRUE,
    TAG_INTEGER,
    TAG_NUMBER,
    TAG_STRING,
    TAG_VEC,
    TAG_QUAT,
    TAG_HANDLE,
    TAG_TABLE,
    TAG_REPEATED_TABLE,
    TAG_SPLINE,
} Tag;

/* Of a spline, and stored too. */
enum { FLAG_CLOSED = 1, FLAG_STRAIGHT = 2 };

uint32_t read_count(Reader *reader) {
    uint32_t count = read_u32(reader);
    reader->failed |= count > reader_left(reader);
    return reader->failed ? 0 : count;
}

size_t write_section_begin(Writer *writer) {
    write_u32(writer, 0);
    return writer->bytes.count;
}

void write_section_end(Writer *writer, size_t start) {
    uint32_t size = (uint32_t)(writer->bytes.count - start);
    writer->failed |= size != writer->bytes.count - start;
    if (!writer->failed) memcpy(writer->bytes.items + start - sizeof size, &size, sizeof size);
}

Reader read_section(Reader *reader) {
    uint32_t size = read_count(reader);
    const uint8_t *bytes = read_span(reader, size);
    return bytes ? reader_of(bytes, size) : (Reader){.failed = true};
}

void write_name(Writer *writer, const char *name) {
    size_t length = strlen(name);
    write_u8(writer, (uint8_t)length);
    write_bytes(writer, name, length);
}

void read_name(Reader *reader, char name[MAX_NAME_LENGTH + 1]) {
    uint8_t length = read_u8(reader);
    read_bytes(reader, name, length);
    name[length] = '\0';
}

int read_name_index(Reader *reader, Names *names) {
    char name[MAX_NAME_LENGTH + 1];
    read_name(reader, name);
    int index = reader->failed ? NO_NAME : names_add(names, name);
    reader->failed |= index == NO_NAME;
    return reader->failed ? 0 : index;
}

static void write_tagged(Writer *writer, Tag tag, const void *bytes, size_t size) {
    write_u8(writer, tag);
    write_bytes(writer, bytes, size);
}

void write_head(Writer *writer, const Value *value) {
    switch (value->type) {
    case GAIT_TYPE_NIL: write_u8(writer, TAG_NIL); return;
    case GAIT_TYPE_BOOLEAN: write_u8(writer, TAG_FALSE + value->boolean); return;
    case GAIT_TYPE_INTEGER: write_tagged(writer, TAG_INTEGER, &value->integer, 8); return;
    case GAIT_TYPE_NUMBER:
        /* Processors differ in the NaNs that they make. */
        write_tagged(writer, TAG_NUMBER, &(double){isnan(value->number) ? NAN : value->number}, 8);
        return;
    case GAIT_TYPE_STRING:
        write_tagged(writer, TAG_STRING, &(uint32_t){(uint32_t)value->string.length}, 4);
        write_bytes(writer, value->string.text, value->string.length);
        return;
    case GAIT_TYPE_VEC: write_tagged(writer, TAG_VEC, &value->vec, sizeof value->vec); return;
    case GAIT_TYPE_QUAT: {
        GaitQuat q = value->quat;
        float parts[] = {(float)q.x, (float)q.y, (float)q.z, (float)q.w};
        write_tagged(writer, TAG_QUAT, parts, sizeof parts);
        return;
    }
    case GAIT_TYPE_TABLE:
        write_tagged(writer, TAG_TABLE, &(uint32_t){(uint32_t)value->table.length}, 4);
        write_u32(writer, (uint32_t)value->table.count);
        return;
    case GAIT_TYPE_SPLINE:
        write_tagged(writer, TAG_SPLINE, &(uint32_t){(uint32_t)value->spline.count}, 4);
        write_u8(writer, (value->spline.closed ? FLAG_CLOSED : 0) |
                             (value->spline.straight ? FLAG_STRAIGHT : 0));
        write_bytes(writer, value->spline.points, spline_def_bytes(&value->spline));
        return;
    default:
        write_tagged(writer, TAG_HANDLE, &value->handle.id, 4);
        write_u8(writer, (uint8_t)(value->type - GAIT_TYPE_WORLD));
        write_u8(writer, !value->handle.removed);
    }
}

void write_repeated_table(Writer *writer, uint32_t number) {
    write_tagged(writer, TAG_REPEATED_TABLE, &number, sizeof number);
}

static Value read_quat(Reader *reader) {
    float q[4];
    read_bytes(reader, q, sizeof q);
    reader->failed |= !(fabsf(q[0] * q[0] + q[1] * q[1] + q[2] * q[2] + q[3] * q[3] - 1) < 1e-3f);
    return gait_quat((GaitQuat){q[0], q[1], q[2], q[3]});
}

static Value read_handle(Reader *reader) {
    Value handle = gait_body(read_u32(reader));
    handle.type = (GaitType)(GAIT_TYPE_WORLD + read_u8(reader));
    handle.handle.removed = !read_u8(reader);
    reader->failed |= handle.type > GAIT_TYPE_CAMERA;
    return handle;
}

static Value read_spline(Reader *reader) {
    SplineDef def = {.count = read_count(reader)};
    uint8_t flags = read_u8(reader);
    def.closed = flags & FLAG_CLOSED;
    def.straight = flags & FLAG_STRAIGHT;
    def.points = (const void *)read_span(reader, spline_def_bytes(&def));
    reader->failed |= flags > (FLAG_CLOSED | FLAG_STRAIGHT) || !spline_def_is_valid(&def);
    return gait_spline(def);
}

uint32_t read_head(Reader *reader, Value *head) {
    uint8_t tag = read_u8(reader);
    uint32_t repeated = 0;
    switch (tag) {
    case TAG_NIL: *head = NIL; break;
    case TAG_FALSE:
    case TAG_TRUE: *head = gait_boolean(tag == TAG_TRUE); break;
    case TAG_INTEGER:
    case TAG_NUMBER:
        head->type = tag == TAG_INTEGER ? GAIT_TYPE_INTEGER : GAIT_TYPE_NUMBER;
        read_bytes(reader, &head->integer, sizeof head->integer);
        break;
    case TAG_STRING:
        head->type = GAIT_TYPE_STRING;
        head->string.length = read_count(reader);
        head->string.text = (const char *)read_span(reader, head->string.length);
        break;
    case TAG_VEC:
        head->type = GAIT_TYPE_VEC;
        read_bytes(reader, &head->vec, sizeof head->vec);
        break;
    case TAG_QUAT: *head = read_quat(reader); break;
    case TAG_SPLINE: *head = read_spline(reader); break;
    case TAG_HANDLE: *head = read_handle(reader); break;
    case TAG_TABLE:
        *head = gait_table((GaitTable){.length = read_count(reader)});
        head->table.count = read_count(reader);
        break;
    case TAG_REPEATED_TABLE:
        *head = gait_table((GaitTable){0});
        repeated = read_u32(reader);
        reader->failed |= repeated == 0;
        break;
    default: reader->failed = true;
    }
    if (reader->failed) *head = NIL;
    return reader->failed ? 0 : repeated;
}

static bool is_of_character(const Value *value, uint32_t id) {
    return (value->type == GAIT_TYPE_CHARACTER || value->type == GAIT_TYPE_CAMERA) &&
           !value->handle.removed && value->handle.id == id;
}

void write_value(Writer *writer, const Value *value) {
    Value head = *value;
    if (is_of_character(value, writer->own)) head.handle.id = 0;
    write_head(writer, &head);
    FOR_EACH_ITEM(item, value) write_value(writer, item);
    FOR_EACH_ENTRY(entry, value) {
        write_head(writer, &entry->key);
        write_value(writer, &entry->value);
    }
}

/* `room` is how many more values may be read. */
static void read_within(Reader *reader, Value *value, int depth, size_t *room) {
    Value head;
    reader->failed |= read_head(reader, &head) || (depth > 0 && value_is_nil(&head));
    if (is_of_character(&head, 0)) head.handle.id = reader->own;
    if (head.type != GAIT_TYPE_TABLE) {
        reader->failed |= value_copy(&head, value) != GAIT_OK;
        return;
    }
    size_t length = head.table.length, count = head.table.count;
    reader->failed |= depth >= VALUE_MAX_DEPTH || length > *room || count > *room - length;
    if (reader->failed) return;
    *room -= length + count;
    Value *items = length ? memory_calloc(length, sizeof *items) : NULL;
    GaitEntry *entries = count ? memory_calloc(count, sizeof *entries) : NULL;
    *value = gait_table((GaitTable){items, length, entries, count});
    reader->failed |= (length && !items) || (count && !entries);
    for (size_t i = 0; !reader->failed && i < length; i++)
        read_within(reader, &items[i], depth + 1, room);
    for (size_t i = 0; !reader->failed && i < count; i++) {
        read_within(reader, &entries[i].key, depth + 1, room);
        read_within(reader, &entries[i].value, depth + 1, room);
        reader->failed |= !value_is_key(&entries[i].key) ||
                          (i > 0 && value_compare_keys(&entries[i - 1].key, &entries[i].key) >= 0);
    }
}

Value read_value(Reader *reader) {
    size_t room = VALUE_MAX_ITEMS;
    Value value = NIL;
    read_within(reader, &value, 0, &room);
    if (reader->failed) value_free(&value);
    return value;
}

static void skip_within(Reader *reader, int depth, uint32_t *tables) {
    Value head, key;
    uint32_t repeated = read_head(reader, &head);
    reader->failed |= repeated > *tables;
    if (repeated || head.type != GAIT_TYPE_TABLE) return;
    reader->failed |= depth > VALUE_MAX_DEPTH;
    ++*tables;
    for (size_t i = 0; !reader->failed && i < head.table.length; i++)
        skip_within(reader, depth + 1, tables);
    for (size_t i = 0; !reader->failed && i < head.table.count; i++) {
        read_head(reader, &key);
        reader->failed |= !value_is_key(&key);
        skip_within(reader, depth + 1, tables);
    }
}

void skip_value(Reader *reader) { skip_within(reader, 0, &(uint32_t){0}); }

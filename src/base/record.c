#include "base/record.h"

static const size_t sizes[] = {
    [FIELD_BOOL] = 1,  [FIELD_INT] = 4,    [FIELD_U32] = 4,  [FIELD_U64] = 8,    [FIELD_LAYERS] = 4,
    [FIELD_FLOAT] = 4, [FIELD_DOUBLE] = 8, [FIELD_VEC] = 12, [FIELD_POINT] = 24, [FIELD_QUAT] = 16};

static uint32_t length_of(const Field *field) {
    return field->length ? (uint32_t)field->length : 1;
}

/* A memcpy of a size that is known is a move or two, where any other is a call. */
static inline void copy_element(void *to, const void *from, size_t size) {
    switch (size) {
    case 1: memcpy(to, from, 1); break;
    case 4: memcpy(to, from, 4); break;
    case 8: memcpy(to, from, 8); break;
    case 12: memcpy(to, from, 12); break;
    default: memcpy(to, from, size);
    }
}

/* A mask is stored as "all but" or "only" a list of names, as another world has other bits. */
static void write_layers(Writer *writer, const Names *layers, uint32_t mask) {
    bool all_but = mask >> 31;
    uint32_t listed = (all_but ? ~mask : mask) & ((1u << layers->texts.count) - 1);
    write_u8(writer, all_but);
    write_u8(writer, (uint8_t)__builtin_popcount(listed));
    for (size_t i = 0; i < layers->sorted.count && listed; i++)
        if (listed >> layers->sorted.items[i] & 1)
            write_name(writer, names_text(layers, layers->sorted.items[i]));
}

static uint32_t read_layers(Reader *reader, Names *layers) {
    bool all_but = read_u8(reader);
    uint32_t listed = 0;
    for (int left = read_u8(reader); left > 0; left--)
        listed |= 1u << read_name_index(reader, layers);
    return all_but ? ~listed : listed;
}

void write_layout(Writer *writer, FieldTable table) {
    write_u32(writer, (uint32_t)table.count);
    FOR_EACH_FIELD(field, table) {
        write_name(writer, field->name);
        write_u8(writer, (uint8_t)field->type);
        write_u32(writer, length_of(field));
    }
}

void read_layout(Reader *reader, FieldTable table, Layout *layout) {
    uint32_t count = read_u32(reader);
    reader->failed |= count > MAX_RECORD_FIELDS;
    for (layout->count = 0; layout->count < count && !reader->failed;) {
        char name[MAX_NAME_LENGTH + 1];
        read_name(reader, name);
        uint8_t type = read_u8(reader);
        uint32_t length = read_u32(reader);
        const Field *field = fields_find(table, name);
        reader->failed |= type >= COUNT_OF(sizes);
        if (!reader->failed)
            layout->stored[layout->count++] =
                (StoredField){field && field->type == type ? field : NULL, (FieldType)type, length};
    }
}

void write_record(Writer *writer, FieldTable table, const Names *layers, const void *object) {
    FOR_EACH_FIELD(field, table) {
        const char *member = (const char *)object + field->offset;
        size_t size = sizes[field->type];
        for (uint32_t left = length_of(field); left > 0; left--, member += field->stride) {
            uint8_t *span = field->type == FIELD_LAYERS ? NULL : write_span(writer, size);
            if (span) copy_element(span, member, size);
            if (field->type == FIELD_LAYERS)
                write_layers(writer, layers, *(const uint32_t *)member);
        }
    }
}

void read_record(Reader *reader, const Layout *layout, Names *layers, void *object) {
    for (const StoredField *stored = layout->stored; stored < layout->stored + layout->count;
         stored++) {
        const Field *field = stored->field;
        size_t size = sizes[stored->type];
        for (uint32_t i = 0; i < stored->length && !reader->failed; i++) {
            uint32_t mask = stored->type == FIELD_LAYERS ? read_layers(reader, layers) : 0;
            const void *from =
                stored->type == FIELD_LAYERS ? &mask : (void *)read_span(reader, size);
            if (!from || !field || i >= length_of(field)) continue;
            char *member = (char *)object + field->offset + i * field->stride;
            copy_element(member, from, size);
            if (field_accepts(field, member)) continue;
            /* A bool that is neither true nor false must not be left for anything to read. */
            memset(member, 0, size);
            reader->failed = true;
        }
    }
}

bool records_equal(FieldTable table, const void *a, const void *b) {
    FOR_EACH_FIELD(field, table) {
        for (size_t i = 0; i < length_of(field); i++) {
            size_t at = field->offset + i * field->stride;
            if (memcmp((const char *)a + at, (const char *)b + at, sizes[field->type]) != 0)
                return false;
        }
    }
    return true;
}

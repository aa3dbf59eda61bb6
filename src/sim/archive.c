#include "sim/archive.h"

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "snapshots are little-endian");

void write_name(Writer *writer, const char *name) {
    write_u8(writer, (uint8_t)strlen(name));
    write_bytes(writer, name, strlen(name));
}

void read_name(Reader *reader, char name[MAX_NAME_LENGTH + 1]) {
    uint8_t length = read_u8(reader);
    read_bytes(reader, name, length);
    name[length] = '\0';
}

uint32_t read_count(Reader *reader) {
    uint32_t count = read_u32(reader);
    reader->failed |= count > (size_t)(reader->end - reader->next);
    return reader->failed ? 0 : count;
}

int read_name_index(Reader *reader, Names *names) {
    char name[MAX_NAME_LENGTH + 1];
    read_name(reader, name);
    int index = reader->failed ? NO_NAME : names_add(names, name);
    reader->failed |= index == NO_NAME;
    return reader->failed ? 0 : index;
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

static uint32_t length_of(const Field *field) {
    return field->length ? (uint32_t)field->length : 1;
}

static void write_headings(Writer *writer, FieldTable table) {
    for (const Field *field = table.fields; field < table.fields + table.count; field++) {
        write_name(writer, field->name);
        write_u8(writer, (uint8_t)field->type);
        write_u32(writer, length_of(field));
    }
}

void write_layout(Writer *writer, FieldTable table) {
    write_u32(writer, (uint32_t)table.count);
    write_headings(writer, table);
}

void write_joint_layout(Writer *writer, FieldTable first, FieldTable second) {
    write_u32(writer, (uint32_t)(first.count + second.count));
    write_headings(writer, first);
    write_headings(writer, second);
}

void write_record(Writer *writer, FieldTable table, const Names *layers, const void *object) {
    for (const Field *field = table.fields; field < table.fields + table.count; field++) {
        const char *value = (const char *)object + field->offset;
        size_t size = field_type_size(field->type);
        for (uint32_t left = length_of(field); left > 0; left--, value += field->stride) {
            if (field->type == FIELD_LAYERS)
                write_layers(writer, layers, *(const uint32_t *)value);
            else
                write_bytes(writer, value, size);
        }
    }
}

/* Unless the table has changed since the snapshot was made, each is in the place where it was. */
static const Field *field_named(FieldTable table, const char *name, size_t place) {
    bool is_there = place < table.count && strcmp(table.fields[place].name, name) == 0;
    return is_there ? &table.fields[place] : fields_find(table, name);
}

void read_layout(Reader *reader, FieldTable table, Layout *layout) {
    uint32_t count = read_u32(reader);
    reader->failed |= count > MAX_RECORD_FIELDS;
    layout->table = table;
    for (layout->count = 0; layout->count < count && !reader->failed; layout->count++) {
        char name[MAX_NAME_LENGTH + 1];
        read_name(reader, name);
        uint8_t type = read_u8(reader);
        reader->failed |= type >= FIELD_TYPE_COUNT;
        const Field *field = field_named(table, name, layout->count);
        if (field && field->type != type) field = NULL;
        layout->stored[layout->count] = (StoredField){field, (FieldType)type, read_u32(reader)};
    }
}

static void read_field(Reader *reader, const StoredField *stored, Names *layers, void *object) {
    const Field *field = stored->field;
    size_t size = field_type_size(stored->type);
    for (uint32_t i = 0; i < stored->length && !reader->failed; i++) {
        uint32_t mask;
        const void *value = &mask;
        if (stored->type == FIELD_LAYERS)
            mask = read_layers(reader, layers);
        else
            value = read_span(reader, size);
        if (value && field && i < length_of(field))
            memcpy((char *)object + field->offset + i * field->stride, value, size);
    }
}

void read_record(Reader *reader, const Layout *layout, Names *layers, void *object) {
    for (size_t i = 0; i < layout->count; i++)
        read_field(reader, &layout->stored[i], layers, object);
    reader->failed |= fields_first_invalid(layout->table, object) != NULL;
}

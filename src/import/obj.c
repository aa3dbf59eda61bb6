/* Tidies OBJ text for assimp, which passes over a line that is indented or short of numbers, and
 * so would silently renumber every vertex after it. */
#include "import/importer.h"

#include <stdlib.h>
#include <string.h>

typedef struct Tidier {
    Importer *importer;
    char *in, *out; /* `out` never overtakes `in` */
    size_t line, lines_read;
    long vertex_count;
    long highest_index;
    size_t highest_line;
    bool has_faces;
} Tidier;

static size_t line_break_size(const char *text) {
    if (text[0] == '\r') return text[1] == '\n' ? 2 : 1;
    return text[0] == '\n';
}

/* Copies one statement, joining continued lines, with single spaces and no trailing comment. */
static void copy_statement(Tidier *tidier) {
    char *in = tidier->in, *start = tidier->out, *out = start;
    tidier->line = ++tidier->lines_read;
    while (*in && !line_break_size(in)) {
        bool after_space = out == start || out[-1] == ' ';
        if (*in == '#' && after_space) {
            in += strcspn(in, "\r\n");
            break;
        }
        char next = *in++;
        size_t blanks = next == '\\' ? strspn(in, " \t") : 0;
        if (next == '\\' && line_break_size(in + blanks)) {
            in += blanks + line_break_size(in + blanks);
            tidier->lines_read++;
            next = ' ';
        }
        if (next == '\t') next = ' ';
        if (next != ' ' || !after_space) *out++ = next;
    }
    tidier->in = in + line_break_size(in);
    if (out > start && out[-1] == ' ') out--;
    *out = 0;
    tidier->out = out;
}

static bool fail_at(Tidier *tidier, const char *cause) {
    return import_fail(tidier->importer, GAIT_BAD_DATA, "line %zu: %s", tidier->line, cause);
}

static bool check_vertex(Tidier *tidier, const char *text) {
    int count = 0;
    for (; *text; count++) {
        size_t size = strspn(++text, "0123456789+-.eE");
        if (text[size] == ',') return fail_at(tidier, "write numbers with a point, not a comma");
        if ((text[size] && text[size] != ' ') || strcspn(text, "0123456789") >= size)
            return fail_at(tidier, "a vertex has something other than a number");
        text += size;
    }
    /* A fourth number is a weight; three more are a colour. */
    if (count != 3 && count != 4 && count != 6)
        return fail_at(tidier, "a vertex needs three coordinates");
    tidier->vertex_count++;
    return true;
}

static bool check_face(Tidier *tidier, const char *text) {
    int count = 0;
    for (; *text; count++) {
        char *end;
        long index = strtol(text, &end, 10);
        end += strspn(end, "0123456789/-");
        if (index == 0 || index < -tidier->vertex_count || (*end && *end != ' '))
            return fail_at(tidier, "a face has a corner that is not the number of a vertex");
        if (index > tidier->highest_index) {
            tidier->highest_index = index;
            tidier->highest_line = tidier->line;
        }
        text = end;
    }
    tidier->has_faces = true;
    return count >= 3 || fail_at(tidier, "a face needs three corners");
}

static bool is_statement(const char *text, const char *keyword) {
    size_t size = strlen(keyword);
    return strncmp(text, keyword, size) == 0 && (text[size] == ' ' || text[size] == 0);
}

/* Curves, lines and the like have no surface. */
static bool is_kept(const char *text) {
    static const char *const kept[] = {"v", "vt", "vn", "f", "o", "g", "usemtl", "mtllib"};
    for (size_t i = 0; i < COUNT_OF(kept); i++)
        if (is_statement(text, kept[i])) return true;
    return false;
}

bool read_obj(Importer *importer, Bytes file) {
    char *text = (char *)file.data;
    if (strlen(text) != file.size)
        return import_fail(importer, GAIT_BAD_DATA, "it is not text, as an OBJ file is");
    Tidier tidier = {.importer = importer, .in = text, .out = text};
    for (char *end = text + file.size; tidier.in < end;) {
        char *statement = tidier.out;
        copy_statement(&tidier);
        if (is_statement(statement, "v") && !check_vertex(&tidier, statement + 1)) return false;
        if (is_statement(statement, "f") && !check_face(&tidier, statement + 1)) return false;
        if (is_kept(statement))
            *tidier.out++ = '\n';
        else
            tidier.out = statement;
    }
    if (!tidier.has_faces) return import_fail(importer, GAIT_BAD_DATA, "it has no faces");
    if (tidier.highest_index > tidier.vertex_count)
        return import_fail(importer, GAIT_BAD_DATA,
                           "line %zu: a face uses vertex %ld, but there are only %ld",
                           tidier.highest_line, tidier.highest_index, tidier.vertex_count);
    return read_with_assimp(importer, (Bytes){file.data, tidier.out - text}, "obj");
}

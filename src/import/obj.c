/* Rewrites OBJ text in the one form that assimp reads rightly. It passes over a vertex that it does
 * not understand, such as one that is indented or starts ".5", and so would silently renumber every
 * vertex after it. The digits stay as they are: snapshots know a mesh by the floats they give. */
#include "import/importer.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#define DIGITS "0123456789"

typedef struct Tidier {
    Importer *importer;
    char *in, *out;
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

/* Of a space, a tab, a no-break space, or the byte-order mark of a file that was joined on. */
static size_t blank_size(const char *text) {
    if (*text == '\xC2' && text[1] == '\xA0') return 2;
    if (*text == '\xEF' && text[1] == '\xBB' && text[2] == '\xBF') return 3;
    return *text == ' ' || *text == '\t';
}

/* Of a backslash that ends its line, with the line's break; or 0. */
static size_t continuation_size(const char *text) {
    if (*text != '\\') return 0;
    size_t size = 1 + strspn(text + 1, " \t");
    return line_break_size(text + size) ? size + line_break_size(text + size) : 0;
}

/* Makes a string of the next statement, where it lies: one line, with single spaces between its
 * words and no comment. */
static char *take_statement(Tidier *tidier) {
    char *in = tidier->in, *start = in, *out = in;
    tidier->line = ++tidier->lines_read;
    while (*in && !line_break_size(in)) {
        bool after_space = out == start || out[-1] == ' ';
        size_t continuation = continuation_size(in), gap = continuation + blank_size(in);
        tidier->lines_read += continuation > 0;
        if (gap > 0) {
            in += gap;
            if (!after_space) *out++ = ' ';
        } else if (*in == '#' && after_space) {
            in += strcspn(in, "\r\n");
        } else {
            *out++ = *in++;
        }
    }
    tidier->in = in + line_break_size(in);
    if (out > start && out[-1] == ' ') out--;
    *out = 0;
    return start;
}

/* Ends the word that `*rest` starts with, and moves past it. "" once there are no more. */
static char *take_word(char **rest) {
    char *word = *rest, *end = strchrnul(word, ' ');
    *rest = *end ? end + 1 : end;
    *end = 0;
    return word;
}

static void put(Tidier *tidier, const char *text, size_t size) {
    tidier->out = mempcpy(tidier->out, text, size);
}

static void put_text(Tidier *tidier, const char *text) { put(tidier, text, strlen(text)); }

static bool fail_at(Tidier *tidier, const char *cause) {
    return import_fail(tidier->importer, GAIT_BAD_DATA, "line %zu: %s", tidier->line, cause);
}

static const char *after_sign(const char *text) { return text + (*text == '+' || *text == '-'); }

static bool is_number(const char *word) {
    const char *at = after_sign(word);
    size_t whole = strspn(at, DIGITS), fraction = 0;
    at += whole;
    if (*at == '.') at += 1 + (fraction = strspn(at + 1, DIGITS));
    if ((*at == 'e' || *at == 'E') && isdigit((unsigned char)*after_sign(at + 1))) {
        at = after_sign(at + 1);
        at += strspn(at, DIGITS);
    }
    return whole + fraction > 0 && *at == 0;
}

static void put_number(Tidier *tidier, const char *word) {
    put_text(tidier, *word == '.' ? " 0" : " ");
    put_text(tidier, word);
}

/* A fourth number is a weight; three more are a colour, and any after those its alpha. */
static bool tidy_vertex(Tidier *tidier, char *rest) {
    int count = 0;
    for (; *rest; count++) {
        const char *word = take_word(&rest);
        if (!is_number(word))
            return fail_at(tidier, strchr(word, ',')
                                       ? "write numbers with a point, not a comma"
                                       : "a vertex has something other than a number");
        if (count < 6) put_number(tidier, word);
    }
    tidier->vertex_count++;
    return (count >= 3 && count != 5 && count <= 7) ||
           fail_at(tidier, "a vertex needs three coordinates");
}

/* Of a normal or a place in an image. These change only how a surface looks, and exporters write
 * NaN there in many ways, so what is missing or is no number is zero. */
static void tidy_numbers(Tidier *tidier, char *rest, int count) {
    for (int i = 0; i < count; i++) {
        const char *word = take_word(&rest);
        put_number(tidier, is_number(word) ? word : "0");
    }
}

/* Writes one of a corner's three indices, unless it is missing or zero, and moves past it. */
static long tidy_index(Tidier *tidier, char **text, const char *before) {
    const char *start = *text + (**text == '+');
    long index = strtol(*text, text, 10);
    if (index != 0) {
        put_text(tidier, before);
        put(tidier, start, *text - start);
    }
    if (**text == '/') ++*text;
    return index;
}

/* Each corner is vertex/place in the image/normal. A negative index counts back from the newest. */
static bool tidy_face(Tidier *tidier, char *rest) {
    int count = 0;
    for (; *rest; count++) {
        char *corner = take_word(&rest);
        long vertex = tidy_index(tidier, &corner, " ");
        bool has_uv = tidy_index(tidier, &corner, "/") != 0;
        tidy_index(tidier, &corner, has_uv ? "/" : "//");
        if (vertex == 0 || vertex < -tidier->vertex_count || *corner)
            return fail_at(tidier, "a face has a corner that is not the number of a vertex");
        if (vertex > tidier->highest_index) {
            tidier->highest_index = vertex;
            tidier->highest_line = tidier->line;
        }
    }
    tidier->has_faces = true;
    return count >= 3 || fail_at(tidier, "a face needs three corners");
}

/* In lower case; NULL for curves, lines and the like, which have no surface. */
static const char *kept_keyword(const char *word) {
    static const char *const kept[] = {"v", "f", "vt", "vn", "o", "g", "usemtl", "mtllib"};
    for (size_t i = 0; i < COUNT_OF(kept); i++)
        if (strcasecmp(word, kept[i]) == 0) return kept[i];
    return NULL;
}

static bool tidy_statement(Tidier *tidier, char *rest) {
    const char *keyword = kept_keyword(take_word(&rest));
    if (!keyword) return true;
    put_text(tidier, keyword);
    bool fine = true;
    if (strcmp(keyword, "v") == 0) {
        fine = tidy_vertex(tidier, rest);
    } else if (strcmp(keyword, "f") == 0) {
        fine = tidy_face(tidier, rest);
    } else if (*keyword == 'v') {
        tidy_numbers(tidier, rest, keyword[1] == 'n' ? 3 : 2);
    } else if (*rest) {
        put_text(tidier, " ");
        put_text(tidier, rest);
    }
    put_text(tidier, "\n");
    return fine;
}

static bool tidy(Tidier *tidier, const char *end) {
    while (tidier->in < end)
        if (!tidy_statement(tidier, take_statement(tidier))) return false;
    if (!tidier->has_faces) return import_fail(tidier->importer, GAIT_BAD_DATA, "it has no faces");
    return tidier->highest_index <= tidier->vertex_count ||
           import_fail(tidier->importer, GAIT_BAD_DATA,
                       "line %zu: a face uses vertex %ld, but there are only %ld",
                       tidier->highest_line, tidier->highest_index, tidier->vertex_count);
}

bool read_obj(Importer *importer, Bytes file) {
    char *text = (char *)file.data;
    if (strlen(text) != file.size)
        return import_fail(importer, GAIT_BAD_DATA, "it is not text, as an OBJ file is");
    /* Nothing grows more than "vn" does, which gains three zeros and may gain a line break. */
    char *tidied = malloc(3 * (file.size + 1));
    if (!tidied) return import_out_of_memory(importer);
    Tidier tidier = {.importer = importer, .in = text, .out = tidied};
    bool read =
        tidy(&tidier, text + file.size) &&
        read_with_assimp(importer, (Bytes){(unsigned char *)tidied, tidier.out - tidied}, "obj");
    free(tidied);
    return read;
}

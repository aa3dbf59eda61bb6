#include "files.h"

#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

int enter_scratch_folder(void **state) {
    char folder[] = P_tmpdir "/gait-test-XXXXXX";
    (void)state;
    return mkdtemp(folder) ? chdir(folder) : -1;
}

static int remove_entry(const char *path, const struct stat *about, int kind, struct FTW *place) {
    (void)about, (void)kind, (void)place;
    return remove(path);
}

int leave_scratch_folder(void **state) {
    char folder[4096];
    (void)state;
    if (!getcwd(folder, sizeof folder) || !strstr(folder, "/gait-test-")) return -1;
    return nftw(folder, remove_entry, 8, FTW_DEPTH | FTW_PHYS);
}

void write_bytes_to(const char *path, const void *bytes, size_t size) {
    FILE *file = fopen(path, "wb");
    assert_non_null(file);
    assert_int_equal(fwrite(bytes, 1, size, file), size);
    fclose(file);
}

void write_text(const char *path, const char *format, ...) {
    char *text;
    va_list arguments;
    va_start(arguments, format);
    int size = vasprintf(&text, format, arguments);
    va_end(arguments);
    for (int i = 0; i < size; i++)
        if (text[i] == '\'') text[i] = '"';
    write_bytes_to(path, text, size);
    free(text);
}

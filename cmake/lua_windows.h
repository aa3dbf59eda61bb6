/* Lua's LUA_USER_H on Windows, whose C library cannot give one thread a locale of its own. With
 * these, Lua behaves as in "C" whatever the process's locale is. */
#pragma once

#include <ctype.h>
#include <locale.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static inline int with_full_stop(int length, char *text, const char *format) {
    char *point = strchr(text, *localeconv()->decimal_point);
    if (point && strchr("aAeEfFgG", format[strlen(format) - 1])) *point = '.';
    return length;
}

static inline double read_with_full_stop(const char *text, char **end) {
    char point = *localeconv()->decimal_point, copy[1024], *copy_end;
    if (point == '.') return strtod(text, end);
    size_t length = 0;
    for (; text[length] && text[length] != point && length < sizeof copy - 1; length++)
        copy[length] = text[length] == '.' ? point : text[length];
    copy[length] = 0;
    double number = strtod(copy, &copy_end);
    *end = (char *)text + (copy_end - copy);
    return number;
}

#undef l_sprintf
#undef lua_number2strx
#undef lua_str2number
#undef lua_getlocaledecpoint
#define l_sprintf(text, size, format, value)                                                       \
    with_full_stop(snprintf(text, size, format, value), text, format)
#define lua_number2strx(L, text, size, format, value) l_sprintf(text, size, format, value)
#define lua_str2number(text, end) read_with_full_stop(text, end)
#define lua_getlocaledecpoint() '.'
#define strcoll strcmp

/* Locales agree about ASCII, but for the case of "i". */
#define IN_ASCII(test, c) ((c) < 128 && (test)(c))
#define isalnum(c) IN_ASCII(isalnum, c)
#define isalpha(c) IN_ASCII(isalpha, c)
#define iscntrl(c) IN_ASCII(iscntrl, c)
#define isdigit(c) IN_ASCII(isdigit, c)
#define isgraph(c) IN_ASCII(isgraph, c)
#define islower(c) IN_ASCII(islower, c)
#define ispunct(c) IN_ASCII(ispunct, c)
#define isspace(c) IN_ASCII(isspace, c)
#define isupper(c) IN_ASCII(isupper, c)
#define tolower(c) ((c) >= 'A' && (c) <= 'Z' ? (c) + ('a' - 'A') : (c))
#define toupper(c) ((c) >= 'a' && (c) <= 'z' ? (c) - ('a' - 'A') : (c))

/* Lua's plain data as bytes, in the form of base/archive.h. The same data always gives the same
 * bytes. */
#pragma once

#include "script/values/handle.h"

/* Memory that a Lua state keeps between calls, so that an error leaks none. */
typedef struct Scratch {
    Writer writer;
    Text text;
    Map seen;    /* the tables that an encoder has seen, by address */
    Map aliased; /* those that it skipped, and also met elsewhere */
} Scratch;

Scratch *bind_scratch(lua_State *L);

/* What becomes of a value that is not plain data. */
typedef enum Leniency { LENIENCY_NONE, LENIENCY_NIL, LENIENCY_FALSE } Leniency;

typedef struct Encoder {
    lua_State *L;
    const Binding *binding; /* whose handles it takes; NULL for any */
    Writer *writer;
    Scratch *sharing; /* to write a table that is met twice once; NULL to copy it */
    Leniency leniency;
    bool is_for_value;    /* it takes frozen tables, and no more than a Value may hold */
    bool refuses_nan;     /* within a table */
    CharacterId own;      /* is written as 0 */
    uint32_t tables;      /* how many it has written */
    size_t items;         /* likewise */
    const char *obstacle; /* what has stopped it, as in "a function"; or NULL */
} Encoder;

/* Before an encoder's first use of it, but for what is `aliased`. */
void sharing_begin(Scratch *sharing);

/* A value that is not a table, which it borrows. Returns NULL, or the obstacle. */
const char *bind_to_scalar(lua_State *L, int index, const Binding *binding, Value *out);

/* The value at an absolute index. */
void encode(Encoder *encoder, int index);
/* For a table whose head the caller writes. */
void encode_note_table(Encoder *encoder, const void *address);
/* Whether that would be encoded as `usual` is, and can be left out. If so it is noted as met. */
bool encode_can_omit(Encoder *encoder, int index, const Value *usual);

/* Returns NULL and a value that lasts while what this may have pushed stays on the stack, or else
 * the obstacle. */
const char *bind_to_plain(lua_State *L, int index, Encoder options, Value *out);
/* The same, of the world at 1. It raises, and calls the value `what`. */
Value bind_check_plain(lua_State *L, int index, const char *what);
/* The same, as an owned value. */
Value bind_take_plain(lua_State *L, int index, const char *what);
/* Pushes a userdata that frees the value in it, which is nil. */
Value *bind_new_box(lua_State *L);

/* Values, and their bytes, as Lua's plain data. Index 1 is a handle of the world that they are for.
 */
#pragma once

#include "script/values/handle.h"

/* Returns 1. */
int bind_push_value(lua_State *L, const Value *value);

typedef struct Decoder {
    lua_State *L;
    Reader reader;
    int tables;              /* the stack index of the list of those made so far */
    lua_Integer count;       /* of those */
    CharacterId own;         /* is what 0 means */
    bool makes_placeholders; /* instead of the world's own handles */
    bool has_no_world;       /* so that a handle is damage */
} Decoder;

/* Pushes the next value. If the reader fails, that is of no use. */
void decode(Decoder *decoder);
/* The same, and fails unless it is one that a table can have as a key. */
void decode_key(Decoder *decoder);
/* Pops what stands for a table whose head the caller has read. */
void decode_note_table(Decoder *decoder);

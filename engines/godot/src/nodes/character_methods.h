/* What a script can ask of a GaitCharacter3D. */
#pragma once

#include "character/state.h"

extern const Method CHARACTER_METHODS[];

Var character_get_warnings(void *self, const Var *arguments);

/* A field of the Lua API, or what is waiting to be set; nil if it has neither. */
Var character_get_field(Character *character, const char *name);

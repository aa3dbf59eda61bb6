/* What a character holds on to, and what it passes through. */
#include "script/bindings/members.h"
#include "script/bindings/open.h"
#include "script/values/values.h"
#include "world/characters/motor_commands.h"

/* Argument 2 is a body, a character, or nil for neither. */
static Value check_other(lua_State *L) {
    return lua_isnoneornil(L, 2) ? NIL : handle_value(bind_check_other(L, 2, "the argument"));
}

/* character:attach(other, solid) */
static int l_attach(lua_State *L) {
    Character *character = bind_check_character(L, 1);
    Value other = check_other(L);
    bool is_solid = !lua_isnoneornil(L, 3) && bind_check_boolean(L, 3, "solid");
    bind_check(L, character_attach(bind_world_of(L, 1), character, other, is_solid));
    return 0;
}

static int l_detach(lua_State *L) {
    lua_settop(L, 1);
    return l_attach(L);
}

static int l_ignore(lua_State *L) {
    Character *character = bind_check_character(L, 1);
    character_ignore(character, check_other(L));
    return 0;
}

void bind_open_attach(lua_State *L) {
    static const luaL_Reg methods[] = {
        {"attach", l_attach}, {"detach", l_detach}, {"ignore", l_ignore}, {NULL, NULL}};
    bind_add_members(L, TAG_CHARACTER, methods, NULL);
}

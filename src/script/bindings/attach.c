/* What a character holds on to, and what it passes through. */
#include "script/bindings/members.h"
#include "script/open.h"
#include "script/values/values.h"

/* At most one of the two is not zero. */
typedef struct Other {
    BodyId body;
    CharacterId character;
} Other;

/* Argument 2 is a body, a character, or nil for neither. */
static Other check_other(lua_State *L) {
    if (lua_isnoneornil(L, 2)) return (Other){0};
    const Handle *other = bind_check_other(L, 2, "the argument");
    return other->character ? (Other){.character = other->id} : (Other){.body = other->id};
}

/* character:attach(other, solid) */
static int l_attach(lua_State *L) {
    Motor *motor = bind_check_motor(L, 1);
    Other other = check_other(L);
    bool clings = !lua_isnoneornil(L, 3) && bind_check_boolean(L, 3, "solid");
    if (motor_attach(bind_crowd_of(L, 1), motor, other.body, other.character, clings) != GAIT_OK)
        bind_fail(L, "attach: the character would come to carry itself");
    return 0;
}

static int l_detach(lua_State *L) {
    lua_settop(L, 1);
    return l_attach(L);
}

static int l_ignore(lua_State *L) {
    Motor *motor = bind_check_motor(L, 1);
    Other other = check_other(L);
    motor->ignored_body = other.body;
    motor->ignored_character = other.character;
    return 0;
}

void bind_open_attach(lua_State *L) {
    static const luaL_Reg methods[] = {
        {"attach", l_attach}, {"detach", l_detach}, {"ignore", l_ignore}, {NULL, NULL}};
    bind_add_members(L, TAG_CHARACTER, methods, NULL);
}

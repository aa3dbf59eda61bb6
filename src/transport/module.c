/* The Lua module gait.transport, whose types are in lua/gait/types/transport.lua. */
#include "transport/endpoint.h"

#include <gait/types.h>
#include <lauxlib.h>
#include <signal.h>

#define ENDPOINT_TYPE "gait.Endpoint"
#define MAX_WAIT_SECONDS 60

static const char *const status_names[] = {
    [ENDPOINT_UNKNOWN_HOST] = "unknown_host", [ENDPOINT_NOT_ONE_HOST] = "not_one_host",
    [ENDPOINT_NOT_LOCAL] = "not_local",       [ENDPOINT_PORT_TAKEN] = "port_taken",
    [ENDPOINT_NO_SOCKET] = "no_socket",
};

static lua_Integer check_range(lua_State *L, int index, lua_Integer min, lua_Integer max) {
    lua_Integer number = luaL_checkinteger(L, index);
    luaL_argcheck(L, number >= min && number <= max, index, "out of range");
    return number;
}

static ENetHost *check_host(lua_State *L) {
    ENetHost **host = luaL_checkudata(L, 1, ENDPOINT_TYPE);
    if (!*host) luaL_error(L, "the endpoint has been closed");
    return *host;
}

/* Peers are numbered from 1. */
static ENetPeer *check_peer(lua_State *L) {
    ENetHost *host = check_host(L);
    return &host->peers[check_range(L, 2, 1, (lua_Integer)host->peerCount) - 1];
}

static ENetHost **push_endpoint(lua_State *L) {
    ENetHost **host = lua_newuserdatauv(L, sizeof(ENetHost *), 0);
    *host = NULL;
    luaL_setmetatable(L, ENDPOINT_TYPE);
    return host;
}

static int endpoint_or_failure(lua_State *L, EndpointStatus status) {
    if (!status) return 1;
    lua_pushnil(L);
    lua_pushstring(L, status_names[status]);
    return 2;
}

static int l_listen(lua_State *L) {
    const char *name = luaL_checkstring(L, 1);
    uint16_t port = (uint16_t)check_range(L, 2, 0, UINT16_MAX);
    size_t peers = (size_t)check_range(L, 3, 1, ENET_PROTOCOL_MAXIMUM_PEER_ID);
    return endpoint_or_failure(L, endpoint_listen(name, port, peers, push_endpoint(L)));
}

static int l_connect(lua_State *L) {
    const char *name = luaL_checkstring(L, 1);
    uint16_t port = (uint16_t)check_range(L, 2, 1, UINT16_MAX);
    uint32_t protocol = (uint32_t)check_range(L, 3, 0, UINT32_MAX);
    return endpoint_or_failure(L, endpoint_connect(name, port, protocol, push_endpoint(L)));
}

static int l_poll(lua_State *L) {
    static const char *const kinds[] = {[ENET_EVENT_TYPE_CONNECT] = "connect",
                                        [ENET_EVENT_TYPE_DISCONNECT] = "disconnect",
                                        [ENET_EVENT_TYPE_RECEIVE] = "packet"};
    ENetHost *host = check_host(L);
    ENetEvent event;
    if (!endpoint_poll(host, &event)) return 0;
    lua_pushstring(L, kinds[event.type]);
    lua_pushinteger(L, event.peer - host->peers + 1);
    if (event.type != ENET_EVENT_TYPE_RECEIVE) {
        lua_pushinteger(L, event.data);
        return 3;
    }
    lua_pushlstring(L, (const char *)event.packet->data, event.packet->dataLength);
    enet_packet_destroy(event.packet);
    return 3;
}

static int l_wait(lua_State *L) {
    double seconds = luaL_checknumber(L, 2);
    endpoint_wait(check_host(L), seconds > MAX_WAIT_SECONDS ? MAX_WAIT_SECONDS : seconds);
    return 0;
}

static int l_send(lua_State *L) {
    size_t size;
    const char *bytes = luaL_checklstring(L, 3, &size);
    luaL_argcheck(L, size <= MAX_PACKET_BYTES, 3, "too large for a packet");
    endpoint_send(check_peer(L), bytes, size);
    return 0;
}

static int l_flush(lua_State *L) {
    enet_host_flush(check_host(L));
    return 0;
}

static int l_disconnect(lua_State *L) {
    enet_peer_disconnect(check_peer(L), (uint32_t)check_range(L, 3, 0, UINT32_MAX));
    return 0;
}

static int l_drop(lua_State *L) {
    enet_peer_disconnect_now(check_peer(L), (uint32_t)check_range(L, 3, 0, UINT32_MAX));
    return 0;
}

static int l_address(lua_State *L) {
    const ENetAddress *address =
        lua_isnoneornil(L, 2) ? &check_host(L)->address : &check_peer(L)->address;
    char text[sizeof "255.255.255.255"] = "";
    enet_address_get_host_ip(address, text, sizeof text);
    lua_pushfstring(L, "%s:%d", text, (int)address->port);
    return 1;
}

/* Its count of 32 bits would wrap, so each call starts it again. */
static int l_take_received_bytes(lua_State *L) {
    ENetHost *host = check_host(L);
    lua_pushinteger(L, host->totalReceivedData);
    host->totalReceivedData = 0;
    return 1;
}

static int l_close(lua_State *L) {
    ENetHost **host = luaL_checkudata(L, 1, ENDPOINT_TYPE);
    if (*host) endpoint_close(*host, lua_isinteger(L, 2) ? (uint32_t)lua_tointeger(L, 2) : 0);
    *host = NULL;
    return 0;
}

/* NOLINTNEXTLINE(cppcoreguidelines-avoid-non-const-global-variables): a handler has no other way */
static volatile sig_atomic_t interrupted;

/* A second signal ends even a program that is stuck. */
static void note_interrupt(int number) {
    interrupted = 1;
    signal(number, SIG_DFL);
}

static int l_catch_interrupts(lua_State *L) {
    void (*handler)(int) = lua_toboolean(L, 1) ? note_interrupt : SIG_DFL;
    signal(SIGINT, handler);
    signal(SIGTERM, handler);
    return 0;
}

static int l_interrupted(lua_State *L) {
    lua_pushboolean(L, interrupted);
    return 1;
}

GAIT_API int luaopen_gait_transport(lua_State *L) {
    static const luaL_Reg methods[] = {{"poll", l_poll},
                                       {"wait", l_wait},
                                       {"send", l_send},
                                       {"flush", l_flush},
                                       {"disconnect", l_disconnect},
                                       {"drop", l_drop},
                                       {"address", l_address},
                                       {"take_received_bytes", l_take_received_bytes},
                                       {"close", l_close},
                                       {"__close", l_close},
                                       {"__gc", l_close},
                                       {NULL, NULL}};
    static const luaL_Reg functions[] = {{"listen", l_listen},
                                         {"connect", l_connect},
                                         {"catch_interrupts", l_catch_interrupts},
                                         {"interrupted", l_interrupted},
                                         {NULL, NULL}};
    if (enet_initialize() != 0) return luaL_error(L, "the network cannot be started");
    luaL_newmetatable(L, ENDPOINT_TYPE);
    luaL_setfuncs(L, methods, 0);
    lua_pushvalue(L, -1);
    lua_setfield(L, -2, "__index");
    luaL_newlib(L, functions);
    return 1;
}

/* gait/net.h. */
#include "api/call.h"
#include "net/operations.h"

GaitNetDef gait_net_def_default(void) { return NET_DEFAULTS; }

GaitStatus gait_net_serve(GaitWorld *world, const GaitNetDef *def) {
    API_CALL;
    RETURN_ENTERED(net_start(world, def ? def : &NET_DEFAULTS, false));
}

GaitStatus gait_net_join(GaitWorld *world, const GaitNetDef *def) {
    API_CALL;
    RETURN_ENTERED(net_start(world, def ? def : &NET_DEFAULTS, true));
}

GaitStatus gait_net_accept(GaitWorld *world, GaitPeerId *out) {
    API_CALL;
    REQUIRE(out);
    RETURN_ENTERED(net_accept(world, out));
}

GaitStatus gait_net_drop(GaitWorld *world, GaitPeerId peer, const char *reason) {
    API_CALL;
    RETURN_ENTERED(net_drop(world, peer, reason));
}

GaitStatus gait_net_possess(GaitWorld *world, GaitPeerId peer, GaitCharacterId character) {
    API_CALL;
    if (!character) RETURN_ENTERED(net_possess(world, peer, NULL));
    FIND_CHARACTER(found, character);
    RETURN_ENTERED(net_possess(world, peer, found));
}

GaitStatus gait_net_receive(GaitWorld *world, GaitPeerId peer, const void *bytes, size_t size) {
    API_CALL;
    if (size) REQUIRE(bytes);
    RETURN_ENTERED(net_receive(world, peer, bytes, size));
}

GaitStatus gait_net_next_packet(GaitWorld *world, GaitPacket *out) {
    API_CALL;
    REQUIRE(out);
    out->size = 0;
    return api_result(world, net_next_packet(world, out));
}

GaitStatus gait_net_send(GaitWorld *world, GaitPeerId peer, GaitValue message) {
    API_CALL;
    ACCEPT(message);
    return api_result(world, net_send(world, peer, &message));
}

GaitStatus gait_net_next_event(GaitWorld *world, GaitNetEvent *out) {
    API_CALL;
    REQUIRE(out);
    *out = (GaitNetEvent){0};
    TRY(net_next_event(world, out));
    Value owned = out->value;
    api_give(world, &owned, &out->value);
    return GAIT_OK;
}

GaitStatus gait_net_status(GaitWorld *world, GaitPeerId peer, GaitNetStatus *out) {
    API_CALL;
    REQUIRE(out);
    return api_result(world, net_status(world, peer, out));
}

add_subdirectory(proxies)

gait_layer(net
  SOURCES
    announcer.c client.c client_packets.c correction.c delta.c digest.c endpoint.c input.c input_buffer.c lead.c link.c
    operations.c peer.c picture.c platforms.c prediction.c relevance.c server.c trajectory.c
  USES gait_world gait_proxies)

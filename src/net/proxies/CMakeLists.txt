gait_layer(proxies
  SOURCES
    bits.c sample.c section.c stream.c trail.c update.c view_clock.c records.c
    quantise.c record_sender.c rewind.c sender.c source.c
    announce.c make_body.c make_character.c receiver.c record_receiver.c show_animation.c show_body.c
    show_character.c show_pose.c show_status.c track.c tracks.c
  USES gait_world)

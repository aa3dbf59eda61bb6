gait_layer(world
  SOURCES
    interpolation.c queries.c isolated_step.c render_offsets.c tick.c time_scale.c
    abilities/ability_tick.c abilities/conditions.c abilities/gravity.c abilities/requests.c
    abilities/phase_switch.c abilities/phases.c abilities/rules.c definitions/phase.c
    beams/beams.c beams/drawn_beams.c
    camera/avoidance.c camera/boom.c camera/dodge.c camera/effects.c
    camera/forecast.c camera/lock_on.c camera/look.c camera/sight.c camera/swing.c
    camera/switching.c camera/tether.c camera/travel.c
    camera/views.c camera/visibility.c camera/zones.c
    characters/animation.c characters/animator_parameters.c characters/motor_commands.c
    characters/movement.c characters/play.c characters/posing.c characters/motor_events.c characters/shape.c
    characters/incline.c characters/posing_legs.c characters/triggers.c
    definitions/controls.c definitions/input_binding.c definitions/archetype.c definitions/script.c
    definitions/settings.c definitions/name_tables.c
    input/players.c
    objects/bodies.c objects/body_size.c objects/changes.c objects/characters.c objects/items.c objects/mass.c
    objects/name_lookup.c
    parameters/effects.c parameters/layers.c
    properties/access.c properties/body.c properties/camera.c properties/character.c
    properties/world.c
    props/impulse.c props/joints.c objects/props.c
    ragdoll/anatomy.c ragdoll/build.c ragdoll/ragdolls.c ragdoll/standing.c state/ragdoll.c
    characters/posing_ragdoll.c snapshot/ragdoll_record.c
    scripts/assignment.c scripts/archetypes.c scripts/scene.c scripts/selection.c scripts/timers.c
    snapshot/body_record.c snapshot/character_record.c snapshot/format.c snapshot/format_1.c
    snapshot/lists.c snapshot/restore.c snapshot/save.c snapshot/staging.c
    state/ability.c state/actions.c state/camera.c state/character.c state/events.c state/history.c
    state/instance.c state/meshes.c state/world.c
    targets/aiming.c targets/anchor.c targets/looking.c targets/motion_warp.c
    characters/posing_targets.c characters/posing_contact.c
    characters/posing_rider.c targets/reaching.c targets/targets_tick.c
    targets/waypoints.c
    snapshot/targets_record.c state/targets.c
    characters/walking.c snapshot/agent_record.c state/agent.c
    snapshot/prop_record.c state/joint.c state/prop.c
  USES gait_motor gait_animation)

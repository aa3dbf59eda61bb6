gait_layer(script
  SOURCES
    open.c
    assets/animator.c assets/colliders.c assets/files.c assets/model.c assets/atomic_file.c assets/rig.c assets/skin.c
    bindings/abilities.c bindings/actions.c bindings/animation.c bindings/attach.c bindings/beams.c bindings/body.c
    bindings/camera.c bindings/casts.c bindings/character.c bindings/events.c bindings/feet.c bindings/ground.c
    bindings/guarded.c bindings/heading.c bindings/instances.c bindings/links.c bindings/members.c bindings/mesh.c
    bindings/motor.c bindings/navigation.c bindings/parameters.c bindings/players.c bindings/props.c bindings/ragdoll.c bindings/local_queries.c bindings/scripts.c bindings/shape_lists.c
    bindings/net.c bindings/snapshot.c bindings/steering.c bindings/targets.c bindings/world.c
    runtime/calls.c runtime/entry.c runtime/hooks.c runtime/profiler.c runtime/self_table.c runtime/state.c
    sandbox/errors.c sandbox/float_mode.c sandbox/guard.c sandbox/memory_limit.c
    values/declarations.c values/decode.c values/encode.c values/handle.c values/keys.c
    values/maths.c values/records.c values/spline.c values/spline_members.c values/values.c values/vec.c
  USES gait_net gait_physics gait_navigation gait_import Dependency::lua_headers)
target_compile_definitions(gait_script PRIVATE GAIT_VERSION="${PROJECT_VERSION}")

# The module for stock Lua. A cross build has only the C libraries.
if(CMAKE_CROSSCOMPILING)
  return()
endif()

add_library(gait_module MODULE)
gait_link_objects(gait_module gait_script)
target_link_libraries(gait_module PRIVATE gait_script)
# A world that is made while Lua closes is never finalised, so its threads outlive the state.
target_link_options(gait_module PRIVATE LINKER:-z,nodelete
  LINKER:--version-script=${PROJECT_SOURCE_DIR}/cmake/module_exports.map)
set_target_properties(gait_module PROPERTIES
  PREFIX "" OUTPUT_NAME core LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib/gait)

# A scripted tick is mostly short calls into Lua's library, and this spares each a jump.
target_compile_options(gait_script PRIVATE -fno-plt)

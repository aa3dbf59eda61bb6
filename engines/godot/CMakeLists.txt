# The Godot add-on. It sees only Gait's public headers, and is built into the demo's addons/gait/bin.
add_library(gait_godot MODULE
  src/main.c
  src/binding/class.c src/binding/interface.c src/binding/transform.c src/binding/variant.c
  src/bridge/files.c src/bridge/project.c src/bridge/report.c src/bridge/values.c
  src/mirror/colliders.c src/mirror/layers.c src/mirror/mirror.c src/mirror/rigid.c
  src/mirror/shapes.c src/mirror/source.c
  src/character/actions.c src/character/animation_tree.c src/character/character.c
  src/character/parameters.c src/character/proxy.c src/character/replicas.c src/character/rig.c
  src/character/signals.c
  src/character/simulation.c src/character/visuals.c
  src/nodes/camera.c src/nodes/character.c src/nodes/character_methods.c src/nodes/devices.c
  src/nodes/editor_plugin.c src/nodes/network.c src/nodes/preview.c src/nodes/world.c)
target_include_directories(gait_godot PRIVATE src)
target_include_directories(gait_godot SYSTEM PRIVATE ${GAIT_GODOT_HEADERS})
target_link_libraries(gait_godot PRIVATE gait_library m)

set(bin ${CMAKE_CURRENT_SOURCE_DIR}/demo/addons/gait/bin)
set_target_properties(gait_godot PROPERTIES
  LIBRARY_OUTPUT_DIRECTORY ${bin} BUILD_WITH_INSTALL_RPATH ON INSTALL_RPATH $ORIGIN)
add_custom_command(TARGET gait_godot POST_BUILD
  COMMAND ${CMAKE_COMMAND} -E rm -f ${bin}/libgait.so.0 # a running editor keeps the old file
  COMMAND ${CMAKE_COMMAND} -E copy $<TARGET_FILE:gait_library> ${bin}/libgait.so.0)

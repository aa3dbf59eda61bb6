gait_layer(bind
  SOURCES
    abilities.c ability_list.c actions.c ahead.c animation.c animator.c attach.c body.c camera.c
    casts.c character.c data.c entry.c errors.c fields.c files.c ground.c guard.c handle.c heading.c
    hooks.c keys.c maths.c memory_limit.c mesh.c model.c motor.c motor_params.c open.c output.c parameters.c
    probe.c reach.c records.c rig.c snapshot.c values.c vec.c world.c
  USES gait_sim gait_import Dependency::lua_headers)
target_compile_definitions(gait_bind PRIVATE GAIT_VERSION="${PROJECT_VERSION}")

# The module for stock Lua. A cross build has only the C libraries.
if(CMAKE_CROSSCOMPILING)
  return()
endif()

add_library(gait_module MODULE open.c)
target_compile_definitions(gait_module PRIVATE GAIT_VERSION="${PROJECT_VERSION}")
target_link_libraries(gait_module PRIVATE gait_bind)
# A world that is made while Lua closes is never finalised, so its threads outlive the state.
target_link_options(gait_module PRIVATE LINKER:-z,nodelete,--exclude-libs,ALL)
set_target_properties(gait_module PROPERTIES
  PREFIX "" OUTPUT_NAME core LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib/gait)

# A scripted tick is mostly short calls into Lua's library, and this spares each a jump.
target_compile_options(gait_bind PRIVATE -fno-plt)

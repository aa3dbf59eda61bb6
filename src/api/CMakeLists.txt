# The libraries that C programs link: gait, and gait-motor, which has no scripts.
gait_layer(api
  SOURCES
    ability.c animation.c beam.c body.c body_mesh.c call.c camera.c character.c drawing.c dynamic.c event.c input.c
    model.c net.c parameters.c prop.c property.c query.c ragdoll.c request.c script.c snapshot.c spline.c targets.c world.c
  USES gait_net gait_world)
set_source_files_properties(world.c PROPERTIES
  COMPILE_DEFINITIONS GAIT_VERSION="${PROJECT_VERSION}")

include(${PROJECT_SOURCE_DIR}/cmake/public_library.cmake)
gait_public_library(gait_motor_library gait-motor OBJECTS gait_api SOURCES motor_only.c)
gait_public_library(gait_library gait OBJECTS gait_api gait_script dependency_lua
  SOURCES library.c models.c navigation.c scene.c scripting.c steering.c)
gait_build_in_scripts(gait_library)

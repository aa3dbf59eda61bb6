# The libraries that C programs link: gait, and gait-motor, which has no scripts.
gait_layer(api
  SOURCES
    ability.c animation.c body.c character.c query.c snapshot.c world.c
  USES gait_world)

include(${PROJECT_SOURCE_DIR}/cmake/public_library.cmake)
gait_public_library(gait_motor_library gait-motor gait_api no_scripts.c)
gait_public_library(gait_library gait gait_api library.c scene.c scripts.c)
gait_build_in_scripts(gait_library)
target_link_libraries(gait_library PRIVATE gait_script)

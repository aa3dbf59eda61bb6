# The libraries that C programs link: gait-motor has gait/world.h, and gait has gait/scene.h too.
gait_layer(api SOURCES body.c character.c world.c USES gait_sim)

include(${PROJECT_SOURCE_DIR}/cmake/public_library.cmake)
gait_public_library(gait_motor_library gait-motor gait_api)
gait_public_library(gait_library gait gait_api library.c scene.c)
gait_build_in_scripts(gait_library)
target_link_libraries(gait_library PRIVATE gait_script)

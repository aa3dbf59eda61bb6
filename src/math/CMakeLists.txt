gait_layer(math SOURCES exact.c rotation.c smooth.c spline.c yaw.c
  USES gait_base Dependency::cglm Dependency::simde)
target_compile_options(gait_math PUBLIC "SHELL:-include ${CMAKE_CURRENT_SOURCE_DIR}/cglm.h")

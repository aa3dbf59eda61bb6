pkg_check_modules(CGLM REQUIRED IMPORTED_TARGET GLOBAL cglm)
pkg_check_modules(SLEEF REQUIRED IMPORTED_TARGET GLOBAL sleef)
gait_layer(math SOURCES exact.c rotation.c smooth.c yaw.c USES gait_base PRIVATE PkgConfig::SLEEF)
# Only cglm's inline headers are used. Unaligned types keep one layout under every -m flag, and
# may live in Lua's userdata.
target_include_directories(gait_math SYSTEM PUBLIC ${CGLM_INCLUDE_DIRS})
target_compile_definitions(gait_math PUBLIC CGLM_ALL_UNALIGNED)

if(TARGET Dependency::jolt)
  set(loader loader.c)
else()
  set(loader no_loader.c)
endif()

gait_layer(physics
  SOURCES batch.c hulls.c islands.c physics.c ragdolls.c shapes.c sleep.c touches.c ${loader}
  USES gait_world)
if(NOT TARGET Dependency::jolt)
  return()
endif()

# gait-jolt.so, which is loaded for the first prop or ragdoll. Nothing else links Jolt. Sanitizers stay out of
# it, as their runtime is not among the libraries that it can see.
add_library(gait_jolt MODULE jolt/contacts.cpp jolt/joints.cpp jolt/shapes.cpp jolt/solver.cpp)
target_link_libraries(gait_jolt PRIVATE Dependency::jolt Dependency::cglm)
target_include_directories(gait_jolt PRIVATE ${PROJECT_BINARY_DIR}/layers/physics)
target_link_options(gait_jolt PRIVATE LINKER:--no-undefined,--exclude-libs,ALL)
set_target_properties(gait_jolt PROPERTIES
  PREFIX "" OUTPUT_NAME gait-jolt LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib/gait
  BUILD_WITH_INSTALL_RPATH ON INSTALL_RPATH $ORIGIN)
add_dependencies(gait_physics gait_jolt)
if(JPH_USE_AVX2 IN_LIST jolt_definitions)
  set_source_files_properties(loader.c PROPERTIES COMPILE_DEFINITIONS GAIT_JOLT_NEEDS_AVX2)
endif()

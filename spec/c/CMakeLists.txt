pkg_check_modules(CMOCKA REQUIRED IMPORTED_TARGET cmocka)

# gait_test(NAME LAYER [extra-source...]) builds NAME_test.c against a layer and those below it.
function(gait_test name layer)
  add_executable(${name}_test ${name}_test.c ${ARGN})
  target_link_libraries(${name}_test PRIVATE gait_${layer} PkgConfig::CMOCKA)
  add_test(NAME ${name} COMMAND ${name}_test)
endfunction()

gait_test(math math)

add_library(gait_oracle STATIC proof/oracle.c proof/random_space.c)
target_link_libraries(gait_oracle PUBLIC gait_collision)
gait_test(space oracle)
gait_test(query oracle)
gait_test(nearby oracle)
gait_test(shapes oracle)
gait_test(box_cast oracle)
gait_test(animation animation)
gait_test(import import files.c models.c)
gait_test(assets import models.c)
set_tests_properties(assets PROPERTIES SKIP_RETURN_CODE 77)
gait_test(solver trial)

add_library(gait_trial STATIC
  proof/judge.c proof/judge_one_way.c proof/measure.c proof/replay.c proof/trial.c proof/verdict.c
  proof/yard.c)
target_include_directories(gait_trial PUBLIC .)
target_link_libraries(gait_trial PUBLIC gait_oracle gait_motor)
gait_test(trial trial)
gait_test(crowd trial)
gait_test(partial_step trial)
gait_test(embed library files.c)
target_link_libraries(embed_test PRIVATE m)
gait_test(guard library files.c)
gait_test(event_names play)
gait_test(snapshot_fuzz library)
target_link_libraries(snapshot_fuzz_test PRIVATE Dependency::xxhash)
target_compile_definitions(snapshot_fuzz_test PRIVATE
  JUMBLE_SCENE="${PROJECT_SOURCE_DIR}/spec/physics/jumble.lua")
gait_test(converter library files.c)
target_link_libraries(converter_test PRIVATE gait_platform)
add_subdirectory(api)

pkg_check_modules(CMOCKA REQUIRED IMPORTED_TARGET cmocka)

# gait_test(NAME LAYER [extra-source...]) builds NAME_test.c against a layer and those below it.
function(gait_test name layer)
  add_executable(${name}_test ${name}_test.c ${ARGN})
  target_link_libraries(${name}_test PRIVATE gait_${layer} PkgConfig::CMOCKA)
  add_test(NAME ${name} COMMAND ${name}_test)
endfunction()

gait_test(math math)

add_library(gait_oracle STATIC proof/oracle.c proof/jumble.c)
target_link_libraries(gait_oracle PUBLIC gait_collision)
gait_test(space oracle)
gait_test(query oracle)
gait_test(nearby oracle)
gait_test(animation animation)
gait_test(import import files.c)
gait_test(assets import files.c)
set_tests_properties(assets PROPERTIES SKIP_RETURN_CODE 77)
gait_test(solver motor)

add_library(gait_trial STATIC proof/heap.c proof/judge.c proof/script.c proof/trial.c)
target_include_directories(gait_trial PUBLIC .)
target_link_libraries(gait_trial PUBLIC gait_oracle gait_motor)
gait_test(embed library)
target_link_libraries(embed_test PRIVATE m)
gait_test(snapshot_fuzz library)
target_link_libraries(snapshot_fuzz_test PRIVATE PkgConfig::XXHASH)

# Tests of the public headers alone, and the manual's examples.

# gait_api_test(NAME SOURCE LIBRARY [definition...])
function(gait_api_test name source library)
  add_executable(${name}_test ${source}_test.c fixture.c ../files.c)
  target_include_directories(${name}_test PRIVATE ..)
  target_compile_definitions(${name}_test PRIVATE ${ARGN}
    STORED_FOLDER="${PROJECT_SOURCE_DIR}/spec/time")
  target_link_libraries(${name}_test PRIVATE ${library} PkgConfig::CMOCKA m)
  add_test(NAME ${name} COMMAND ${name}_test)
endfunction()

foreach(source attach beams drawing links navigation net objects posing props queries scripts shapes snapshots splines steering targets)
  gait_api_test(api_${source} ${source} gait_library)
endforeach()
find_package(Threads REQUIRED)
target_link_libraries(api_posing_test PRIVATE Threads::Threads)
foreach(source dynamic net objects props queries shapes snapshots)
  gait_api_test(api_motor_${source} ${source} gait_motor_library MOTOR_ONLY)
endforeach()

# The specs in spec/c_api run these.
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
add_executable(api_report report.c)
target_link_libraries(api_report PRIVATE gait_library)

add_library(Gait::gait ALIAS gait_library)
add_library(Gait::gait-motor ALIAS gait_motor_library)
add_subdirectory(${PROJECT_SOURCE_DIR}/docs/examples examples)

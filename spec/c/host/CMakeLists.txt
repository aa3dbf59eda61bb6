# Hosts of the C library. A cross build has only this folder of the tests.
add_library(gait_play STATIC archive.c play.c)
target_include_directories(gait_play PUBLIC ..)
target_link_libraries(gait_play PUBLIC gait_library m)

add_executable(same_bits same_bits.c)
target_link_libraries(same_bits PRIVATE gait_play)
set_target_properties(same_bits PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
if(EMSCRIPTEN)
  target_link_options(same_bits PRIVATE -sALLOW_MEMORY_GROWTH -sEXIT_RUNTIME -sENVIRONMENT=node)
endif()
if(CMAKE_CROSSCOMPILING)
  return()
endif()

pkg_check_modules(CMOCKA REQUIRED IMPORTED_TARGET cmocka)
add_executable(host_test host_test.c ../files.c)
target_link_libraries(host_test PRIVATE gait_play PkgConfig::CMOCKA)
set_target_properties(host_test PROPERTIES ENABLE_EXPORTS ON)
add_test(NAME host COMMAND host_test)

add_library(float_mode MODULE float_mode.c)
target_link_libraries(float_mode PRIVATE gait_play Dependency::lua_headers)
set_target_properties(float_mode PROPERTIES
  PREFIX "" LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib/spec)

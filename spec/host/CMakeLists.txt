add_library(virtual_devices MODULE virtual_devices.c)
target_link_libraries(virtual_devices PRIVATE gait_host)
set_target_properties(virtual_devices PROPERTIES
  PREFIX "" LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib/spec)

if(GAIT_SANITIZE MATCHES address)
  add_library(leak_check SHARED leak_check.c)
  target_include_directories(leak_check PRIVATE ${PROJECT_SOURCE_DIR}/src/include)
  set_target_properties(leak_check PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
  target_sources(gait PRIVATE leak_check.c)
  target_include_directories(gait PRIVATE ${PROJECT_SOURCE_DIR}/src/include)
endif()

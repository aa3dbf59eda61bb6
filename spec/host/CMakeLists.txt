add_library(virtual_devices MODULE virtual_devices.c)
target_link_libraries(virtual_devices PRIVATE gait_host)
set_target_properties(virtual_devices PROPERTIES
  PREFIX "" LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib/spec)

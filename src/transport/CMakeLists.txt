# The Lua module gait.transport. It is part of the `gait` program, and of no library.
pkg_check_modules(ENET REQUIRED IMPORTED_TARGET GLOBAL libenet)

gait_layer(transport SOURCES endpoint.c filter.c USES PkgConfig::ENET)

add_library(gait_transport_module MODULE module.c)
target_link_libraries(gait_transport_module PRIVATE gait_transport Dependency::lua_headers)
# Its signal handler must outlive the Lua state.
target_link_options(gait_transport_module PRIVATE $<$<PLATFORM_ID:Linux>:LINKER:-z,nodelete>)
set_target_properties(gait_transport_module PROPERTIES
  PREFIX "" OUTPUT_NAME transport LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib/gait)

pkg_check_modules(HOST_LUA REQUIRED IMPORTED_TARGET lua5.4)

add_executable(gait main.c)
target_link_libraries(gait PRIVATE PkgConfig::HOST_LUA)
set_target_properties(gait PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

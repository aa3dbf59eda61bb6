# What `cmake --install` and CPack lay out. Each part finds the others by a relative path, so the
# folders are fixed, and the whole may be moved.
set(GAIT_LUA_FOLDER share/lua/5.4 CACHE STRING "Where the module's Lua goes")
set(GAIT_MODULE_FOLDER lib/lua/5.4 CACHE STRING "Where the module's native parts go")

install(DIRECTORY ../lua/gait DESTINATION ${GAIT_LUA_FOLDER})
install(DIRECTORY ../scripts ../scenes DESTINATION ${GAIT_LUA_FOLDER}/gait/shipped)
install(DIRECTORY ${PROJECT_BINARY_DIR}/lib/gait/rigs DESTINATION ${GAIT_MODULE_FOLDER}/gait)
install(TARGETS gait_module DESTINATION ${GAIT_MODULE_FOLDER}/gait)
if(TARGET gait_fbx)
  install(TARGETS gait_fbx DESTINATION ${GAIT_MODULE_FOLDER}/gait)
endif()
if(TARGET gait_jolt)
  install(TARGETS gait_jolt DESTINATION ${GAIT_MODULE_FOLDER}/gait)
  install(FILES ${GAIT_JOLT_LIBRARY} Jolt-LICENSE DESTINATION ${GAIT_MODULE_FOLDER}/gait)
endif()
if(GAIT_MODULE_ONLY)
  return()
endif()

install(TARGETS gait DESTINATION bin)
install(TARGETS gait_window gait_transport_module DESTINATION ${GAIT_MODULE_FOLDER}/gait)
install(DIRECTORY ../docs DESTINATION share/doc/gait)
install(FILES ../README.md ../CHANGELOG.md ../CONTRIBUTING.md ../LICENSE DESTINATION share/doc/gait)
install(FILES ../LICENSE DESTINATION share/doc/gait RENAME copyright)
if(TARGET gait_jolt)
  install(FILES Jolt-LICENSE DESTINATION share/doc/gait)
endif()

include(CMakePackageConfigHelpers)
write_basic_package_version_file(GaitConfigVersion.cmake COMPATIBILITY SameMajorVersion)
install(DIRECTORY ../src/include/gait DESTINATION include)
install(TARGETS gait_library gait_motor_library EXPORT Gait DESTINATION lib)
install(EXPORT Gait NAMESPACE Gait:: FILE GaitConfig.cmake DESTINATION lib/cmake/Gait)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/GaitConfigVersion.cmake DESTINATION lib/cmake/Gait)

function(install_pkg_config library description)
  configure_file(gait.pc.in ${library}.pc @ONLY)
  install(FILES ${CMAKE_CURRENT_BINARY_DIR}/${library}.pc DESTINATION lib/pkgconfig)
endfunction()
install_pkg_config(gait "A character controller runtime, with Lua scripts")
install_pkg_config(gait-motor "Gait's collision and motor alone")

file(GLOB commands CONFIGURE_DEPENDS ../lua/gait/tools/commands/*.lua)
set(lua_path "${PROJECT_SOURCE_DIR}/lua/?.lua;${PROJECT_SOURCE_DIR}/lua/?/init.lua")
add_custom_command(
  OUTPUT gait.1 gait _gait gait.fish
  COMMAND ${LUA_PROGRAM} -e "package.path = [[${lua_path};]] .. package.path"
    ${CMAKE_CURRENT_SOURCE_DIR}/documents.lua ${PROJECT_VERSION}
  DEPENDS documents.lua ../lua/gait/tools/command_line.lua ${commands}
  VERBATIM)
add_custom_target(documents ALL DEPENDS gait.1)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/gait.1 DESTINATION share/man/man1)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/gait DESTINATION share/bash-completion/completions)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/_gait DESTINATION share/zsh/vendor-completions)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/gait.fish DESTINATION share/fish/vendor_completions.d)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_NAME gait)
set(CPACK_PACKAGE_CONTACT "The Gait authors")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "character controller runtime, scripted in Lua")
set(CPACK_PACKAGE_DIRECTORY ${PROJECT_BINARY_DIR})
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_DEPENDS
  "lua5.4, lua-argparse, lua-busted, lua-dkjson, lua-filesystem, libgl1, libgl1-mesa-dri, libegl1, fonts-dejavu-core")
include(CPack)

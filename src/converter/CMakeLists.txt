# gait-fbx, the program that turns FBX into GLB. Nothing else links assimp.
if(NOT CMAKE_CROSSCOMPILING)
  pkg_check_modules(ASSIMP IMPORTED_TARGET assimp>=5.2)
endif()
if(NOT ASSIMP_FOUND)
  message(STATUS "Without assimp 5.2 or later, this build will refuse FBX files")
  return()
endif()

gait_layer(converter
  SOURCES clips.cpp document.cpp glb.cpp materials.cpp meshes.cpp nodes.cpp properties.cpp
          records.cpp spaces.cpp
  USES gait_import PkgConfig::ASSIMP Dependency::tinygltf Dependency::stb)

add_executable(gait_fbx main.cpp)
target_link_libraries(gait_fbx PRIVATE gait_converter)
if(GAIT_SANITIZE)
  target_compile_definitions(gait_fbx PRIVATE GAIT_SANITIZED)
endif()
set_target_properties(gait_fbx PROPERTIES
  OUTPUT_NAME gait-fbx RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib/gait
  INSTALL_RPATH_USE_LINK_PATH ON)

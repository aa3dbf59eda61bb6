# gait-fbx, the program that turns FBX into GLB. Nothing else links assimp.
if(NOT CMAKE_CROSSCOMPILING)
  pkg_check_modules(ASSIMP IMPORTED_TARGET assimp>=5.2.4) # which is what 5.2.5 calls itself
endif()
if(NOT ASSIMP_FOUND)
  message(STATUS "Without assimp 5.2.5 or later, this build will refuse FBX files")
  return()
endif()

gait_layer(converter
  SOURCES clips.cpp document.cpp glb.cpp materials.cpp meshes.cpp nodes.cpp properties.cpp
          records.cpp spaces.cpp
  USES gait_import PkgConfig::ASSIMP Dependency::tinygltf)
# Version 5.2 gives a bone's offset as the file has it. Later ones work it out from the nodes.
target_compile_definitions(gait_converter PRIVATE
  ASSIMP_KEEPS_BONE_OFFSETS=$<VERSION_LESS:${ASSIMP_VERSION},5.3>)

add_executable(gait_fbx main.cpp)
target_link_libraries(gait_fbx PRIVATE gait_converter)
set_target_properties(gait_fbx PROPERTIES
  OUTPUT_NAME gait-fbx RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib/gait
  INSTALL_RPATH_USE_LINK_PATH ON)

pkg_check_modules(IMPORTERS REQUIRED IMPORTED_TARGET GLOBAL tinygltf stb libwebp)
find_package(meshoptimizer REQUIRED)
find_package(nlohmann_json REQUIRED)
gait_layer(import
  SOURCES borrow.c fbx.c file.c floors.c gltf.cpp
          gltf_accessor.cpp gltf_draco.cpp gltf_geometry.cpp gltf_json.cpp gltf_materials.cpp
          gltf_meshopt.cpp gltf_scene.cpp image.c importer.c joint_match.c load.c model.c nodes.c obj.cpp
          obj_materials.cpp obj_text.cpp polygon.c rest.c rigging.c
  USES gait_animation
  PRIVATE PkgConfig::IMPORTERS meshoptimizer::meshoptimizer nlohmann_json::nlohmann_json)

# Without Draco, a file that needs it is refused with the reason.
find_package(draco QUIET)
if(TARGET draco::draco)
  target_link_libraries(gait_import PRIVATE draco::draco)
  set_source_files_properties(gltf_draco.cpp PROPERTIES COMPILE_DEFINITIONS GAIT_HAS_DRACO)
endif()

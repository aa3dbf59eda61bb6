gait_layer(import
  SOURCES clip_import.c colliders.c fbx.c file.c floors.c gltf.cpp
          gltf_accessor.cpp gltf_draco.cpp gltf_geometry.cpp gltf_json.cpp gltf_materials.cpp
          gltf_meshopt.cpp gltf_scene.cpp heightmap.c image.c importer.c joint_match.c load.c model.c nodes.c obj.cpp
          obj_materials.cpp obj_text.cpp polygon.c rest.c rigging.c
  USES gait_animation
  PRIVATE Dependency::tinygltf Dependency::meshoptimizer Dependency::stb Dependency::webp)

# Without Draco, a file that needs it is refused with the reason.
if(TARGET Dependency::draco)
  target_link_libraries(gait_import PRIVATE Dependency::draco)
  set_source_files_properties(gltf_draco.cpp PROPERTIES COMPILE_DEFINITIONS GAIT_HAS_DRACO)
endif()

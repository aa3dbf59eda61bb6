gait_layer(import
  SOURCES bvh.cpp colliders.c fbx.c file.c floors.c gltf.cpp
          gltf_accessor.cpp gltf_draco.cpp gltf_geometry.cpp gltf_json.cpp gltf_materials.cpp
          gltf_meshopt.cpp gltf_scene.cpp gltf_vrm.cpp heightmap.c image.c importer.c load.c model.c nodes.c obj.cpp
          obj_materials.cpp obj_text.cpp polygon.c reparent.c resample.c rest.c
          humanoid/connect.c humanoid/drivers.c humanoid/figure.c humanoid/fingers.c humanoid/legs.c
          humanoid/limbs.c humanoid/map.c humanoid/names.c humanoid/physique.c humanoid/posture.c
          humanoid/retarget.c humanoid/stand.c humanoid/trunk.c
          rig/attachment.c rig/clip_import.c rig/hide.c rig/joint_match.c rig/rigging.c
  USES gait_animation
  PRIVATE Dependency::tinygltf Dependency::meshoptimizer Dependency::stb Dependency::webp)

# Without Draco, a file that needs it is refused with the reason.
if(TARGET Dependency::draco)
  target_link_libraries(gait_import PRIVATE Dependency::draco)
  set_source_files_properties(gltf_draco.cpp PROPERTIES COMPILE_DEFINITIONS GAIT_HAS_DRACO)
endif()

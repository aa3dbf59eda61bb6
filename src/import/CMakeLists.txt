pkg_check_modules(IMPORTERS REQUIRED IMPORTED_TARGET GLOBAL assimp tinygltf stb libwebp)
gait_layer(import
  SOURCES assimp.c assimp_properties.c assimp_scene.c borrow.c file.c floors.c gltf.cpp
          gltf_accessor.cpp gltf_geometry.cpp gltf_materials.cpp gltf_scene.cpp image.c importer.c
          load.c model.c nodes.c obj.cpp obj_materials.cpp obj_text.cpp polygon.c rest.c rigging.c
  USES gait_animation
  PRIVATE PkgConfig::IMPORTERS)

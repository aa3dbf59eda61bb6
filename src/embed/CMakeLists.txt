# The libraries that C programs link: gait-motor has gait/world.h, and gait has gait/scene.h too.
gait_layer(embed SOURCES body.c character.c world.c USES gait_sim)

function(gait_public_library target name)
  add_library(${target} SHARED $<TARGET_OBJECTS:gait_embed> ${ARGN})
  target_link_libraries(${target} PRIVATE gait_embed)
  target_include_directories(${target} INTERFACE
    $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/src/include> $<INSTALL_INTERFACE:include>)
  target_link_options(${target} PRIVATE LINKER:--as-needed,--undefined=gait_status_text)
  set_target_properties(${target} PROPERTIES
    OUTPUT_NAME ${name} EXPORT_NAME ${name} SOVERSION 0 LINKER_LANGUAGE C
    LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)
endfunction()

gait_public_library(gait_motor_library gait-motor)
gait_public_library(gait_library gait library.c scene.c)
target_link_libraries(gait_library PRIVATE gait_bind PkgConfig::LUA)
add_dependencies(gait_library gait_module)

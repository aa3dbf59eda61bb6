pkg_check_modules(WINDOW REQUIRED IMPORTED_TARGET GLOBAL sdl2 epoxy stb)
find_file(GAIT_FONT DejaVuSansMono.ttf REQUIRED
  PATHS /usr/share/fonts PATH_SUFFIXES truetype/dejavu dejavu dejavu-sans-mono-fonts TTF)

add_executable(gait main.c)
target_link_libraries(gait PRIVATE gait_platform PkgConfig::LUA)
set_target_properties(gait PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

# Each shader becomes the string NAME_glsl in shaders.h.
set(shaders "#pragma once\n")
foreach(name canvas light sky surface)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS shaders/${name}.glsl)
  file(READ shaders/${name}.glsl bytes HEX)
  string(REGEX REPLACE ".." "\\\\x\\0" bytes ${bytes})
  string(APPEND shaders "static const char ${name}_glsl[] = \"${bytes}\";\n")
endforeach()
file(GENERATE OUTPUT shaders.h CONTENT "${shaders}")

gait_layer(host
  SOURCES canvas.c composer.c font.c geometry.c geometry_cache.c gl.c pass.c renderer.c
          shadow.c shapes.c terrain.c
  USES gait_script PkgConfig::WINDOW)
target_include_directories(gait_host PRIVATE ${CMAKE_CURRENT_BINARY_DIR})

add_library(gait_window MODULE window.c window_drawing.c window_events.c window_world.c)
target_link_libraries(gait_window PRIVATE gait_host)
target_compile_definitions(gait_window PRIVATE GAIT_FONT="${GAIT_FONT}")
set_target_properties(gait_window PROPERTIES
  PREFIX "" OUTPUT_NAME window LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib/gait)

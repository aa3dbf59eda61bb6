# Makes a library for C programs, which exports only gait_* and needs only the system's C library.
#
#   gait_public_library(TARGET FILE-NAME OBJECTS static-library... SOURCES file...)
#
# All of OBJECTS are linked in. The first has the public functions.
function(gait_public_library target name)
  cmake_parse_arguments(PARSE_ARGV 2 arg "" "" "OBJECTS;SOURCES")
  if(EMSCRIPTEN)
    add_library(${target} STATIC ${arg_SOURCES})
  else()
    add_library(${target} SHARED ${arg_SOURCES})
    set(exports ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/exports.map)
    target_link_options(${target} PRIVATE
      LINKER:--as-needed,--undefined=gait_status_text,--undefined=gait_set_allocator
      LINKER:--version-script=${exports})
    if(WIN32)
      target_link_options(${target} PRIVATE -static LINKER:--export-all-symbols)
    endif()
  endif()
  gait_link_objects(${target} ${arg_OBJECTS})
  target_link_libraries(${target} PRIVATE ${arg_OBJECTS})
  target_include_directories(${target} INTERFACE
    $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/src/include> $<INSTALL_INTERFACE:include>)
  set_target_properties(${target} PROPERTIES
    OUTPUT_NAME ${name} EXPORT_NAME ${name} SOVERSION 0 GAIT_SELF_CONTAINED ON
    LINK_DEPENDS "${exports}"
    LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib
    ARCHIVE_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib
    RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
endfunction()

# Adds each file under `folder` to `names` and `paths`, as `name`/....
macro(gait_list_built_in name folder)
  file(GLOB_RECURSE found CONFIGURE_DEPENDS RELATIVE ${folder} ${folder}/*.lua ${folder}/*.json)
  list(FILTER found EXCLUDE REGEX "^(tools|types)/|(^|/)\\.")
  foreach(file ${found})
    list(APPEND names ${name}/${file})
    list(APPEND paths ${folder}/${file})
  endforeach()
endmacro()

# Puts into a public library all that scripts need besides Lua: Gait's Lua library, the shipped
# scripts, scenes and rigs, and a C++ runtime for the importers. The files are laid out as when
# installed.
function(gait_build_in_scripts target)
  set(names dkjson.lua)
  set(paths ${GAIT_DKJSON})
  gait_list_built_in(gait ${PROJECT_SOURCE_DIR}/lua/gait)
  gait_list_built_in(gait/tools/check ${PROJECT_SOURCE_DIR}/lua/gait/tools/check)
  list(APPEND names gait/tools/workbench/controls.lua) # the keys that `check` calls reserved
  list(APPEND paths ${PROJECT_SOURCE_DIR}/lua/gait/tools/workbench/controls.lua)
  gait_list_built_in(gait/shipped/scripts ${PROJECT_SOURCE_DIR}/scripts)
  gait_list_built_in(gait/shipped/scenes ${PROJECT_SOURCE_DIR}/scenes)
  foreach(rig humanoid horse)
    list(APPEND names gait/rigs/${rig}.glb)
    list(APPEND paths ${PROJECT_BINARY_DIR}/lib/gait/rigs/${rig}.glb)
  endforeach()
  foreach(name path IN ZIP_LISTS names paths)
    list(APPEND arguments ${name} ${path})
  endforeach()

  set(generator ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/built_in.lua)
  set(output ${CMAKE_CURRENT_BINARY_DIR}/built_in_files.c)
  add_custom_command(OUTPUT ${output} COMMAND ${LUA_PROGRAM} ${generator} ${output} ${arguments}
    DEPENDS ${generator} ${paths} COMMENT "Gathering the built-in files" VERBATIM)
  target_sources(${target} PRIVATE ${output})
  add_dependencies(${target} rigs)

  # A static library shares its host's C++ runtime, and a sanitizer needs its own `operator new`.
  if(NOT EMSCRIPTEN AND NOT GAIT_SANITIZE)
    target_sources(${target} PRIVATE ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/operator_new.cpp)
    target_link_options(${target} PRIVATE -static-libstdc++ -static-libgcc)
  endif()
endfunction()

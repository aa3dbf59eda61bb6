# Jolt, as the target Dependency::jolt: an installed one if there is one, such as the one that ./dev
# puts in .tools/, or else pinned source. Both give the same bits. Without either, there is no target.
#
# It is not a gait_dependency, because its users must have the definitions and the instruction set
# that it was built with.
option(GAIT_JOLT "Simulate props, with Jolt" ON)
set(jolt_version 5.5.0)

# Sets `jolt_headers` and `jolt_definitions`, if an installed Jolt will do.
function(gait_find_jolt)
  find_package(Jolt CONFIG QUIET GLOBAL HINTS ${PROJECT_SOURCE_DIR}/.tools/jolt)
  if(NOT TARGET Jolt::Jolt)
    return()
  endif()
  get_target_property(folders Jolt::Jolt INTERFACE_INCLUDE_DIRECTORIES)
  get_target_property(definitions Jolt::Jolt INTERFACE_COMPILE_DEFINITIONS)
  list(GET folders 0 folder)
  file(STRINGS ${folder}/Jolt/Core/Core.h parts REGEX "^#define JPH_VERSION_(MAJOR|MINOR|PATCH) ")
  string(REGEX MATCHALL "[0-9]+" parts "${parts}")
  list(JOIN parts . version)
  # Those that depend on the build type are for debugging, and a packaged library has none of them.
  string(GENEX_STRIP "${definitions}" definitions)
  if(version STREQUAL jolt_version AND JPH_CROSS_PLATFORM_DETERMINISTIC IN_LIST definitions
     AND NOT JPH_DOUBLE_PRECISION IN_LIST definitions)
    set(jolt_headers ${folder} PARENT_SCOPE)
    set(jolt_definitions ${definitions} PARENT_SCOPE)
  endif()
endfunction()

if(GAIT_JOLT AND GAIT_INSTALLED_LIBRARIES AND NOT GAIT_JOLT_SOURCE)
  gait_find_jolt()
endif()
if(GAIT_JOLT AND NOT jolt_headers)
  gait_source(jolt_source jolt "" JoltPhysics-${jolt_version}.zip
    4ab8853237bcb65b6162e2cf5001a05dc53d5128c2e8eedb5052b76e99de4617
    https://github.com/jrouwe/JoltPhysics/archive/refs/tags/v${jolt_version}.zip OPTIONAL)
endif()

if(jolt_source)
  # For any processor of its kind. The source's own build would change the compiler's flags.
  file(GLOB_RECURSE sources ${jolt_source}/Jolt/*.cpp)
  add_library(dependency_jolt STATIC EXCLUDE_FROM_ALL ${sources})
  target_include_directories(dependency_jolt SYSTEM PUBLIC ${jolt_source})
  target_compile_definitions(dependency_jolt PUBLIC JPH_CROSS_PLATFORM_DETERMINISTIC NDEBUG)
  target_compile_options(dependency_jolt PRIVATE -w -O2 -g0
    PUBLIC -fno-rtti -fno-exceptions -fno-sanitize=all)
  target_precompile_headers(dependency_jolt PRIVATE ${jolt_source}/Jolt/Jolt.h)
  set_target_properties(dependency_jolt PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
elseif(jolt_headers)
  get_target_property(library Jolt::Jolt LOCATION)
  get_target_property(options Jolt::Jolt INTERFACE_COMPILE_OPTIONS)
  add_library(dependency_jolt INTERFACE)
  if(JPH_SHARED_LIBRARY IN_LIST jolt_definitions)
    # A copy goes beside the Lua module, without the debugging data that is most of its size.
    get_filename_component(name ${library} NAME)
    set(GAIT_JOLT_LIBRARY ${PROJECT_BINARY_DIR}/lib/gait/${name})
    file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/lib/gait)
    add_custom_command(OUTPUT ${GAIT_JOLT_LIBRARY} DEPENDS ${library} VERBATIM
      COMMAND ${CMAKE_STRIP} --strip-debug -o ${GAIT_JOLT_LIBRARY} ${library})
    add_custom_target(jolt_library DEPENDS ${GAIT_JOLT_LIBRARY})
    add_dependencies(dependency_jolt jolt_library)
    set(library ${GAIT_JOLT_LIBRARY})
  endif()
  target_include_directories(dependency_jolt SYSTEM INTERFACE ${jolt_headers})
  target_compile_definitions(dependency_jolt INTERFACE ${jolt_definitions} NDEBUG)
  target_compile_options(dependency_jolt INTERFACE ${options}
    -fno-rtti -fno-exceptions -fno-sanitize=all)
  target_link_libraries(dependency_jolt INTERFACE ${library})
else()
  message(STATUS "Without Jolt ${jolt_version}, this build will refuse props. "
    "-DGAIT_JOLT_SOURCE=FILE names a copy of its source.")
  return()
endif()
target_link_options(dependency_jolt INTERFACE -fno-sanitize=all)
add_library(Dependency::jolt ALIAS dependency_jolt)

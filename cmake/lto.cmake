# Link-time optimisation of the libraries that games load, which makes a tick faster. Each link
# then takes seconds, so the layers are compiled a second time for them, and tests link the usual
# objects. It needs Clang, whose cache keeps a rebuild short.
include(CheckLinkerFlag)
set(GAIT_LTO_LINK_OPTIONS -flto=thin LINKER:-plugin-opt,cache-dir=${PROJECT_BINARY_DIR}/lto
  LINKER:-plugin-opt,-import-instr-limit=250) # the default of 100 inlines too little across files
if(GAIT_LTO AND CMAKE_BUILD_TYPE STREQUAL Release AND NOT GAIT_SANITIZE AND NOT CMAKE_CROSSCOMPILING)
  check_linker_flag(C "${GAIT_LTO_LINK_OPTIONS}" GAIT_HAS_THIN_LTO)
  set(GAIT_USES_LTO ${GAIT_HAS_THIN_LTO})
endif()

# Makes the object library TARGET_lto, which is compiled as TARGET is. Call it in TARGET's folder.
function(gait_lto_objects target)
  if(NOT GAIT_USES_LTO)
    return()
  endif()
  get_target_property(sources ${target} SOURCES)
  add_library(${target}_lto OBJECT EXCLUDE_FROM_ALL ${sources})
  foreach(property INCLUDE_DIRECTORIES COMPILE_DEFINITIONS COMPILE_OPTIONS)
    set_property(TARGET ${target}_lto PROPERTY ${property} $<TARGET_PROPERTY:${target},${property}>)
  endforeach()
  target_include_directories(${target}_lto SYSTEM PRIVATE
    $<FILTER:$<TARGET_PROPERTY:${target},INCLUDE_DIRECTORIES>,EXCLUDE,/layers/|/src/include$>)
  target_compile_options(${target}_lto PRIVATE -flto=thin)
  set_target_properties(${target}_lto PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
endfunction()

# Links the objects of these static libraries into TARGET. With LTO, it also takes those of the
# layers from the world down, in place of their archives.
function(gait_link_objects target)
  set(libraries ${ARGN})
  if(GAIT_USES_LTO)
    list(APPEND libraries gait_world gait_animation gait_motor gait_collision gait_math gait_base
      gait_platform)
    list(TRANSFORM libraries APPEND _lto)
    target_link_options(${target} PRIVATE ${GAIT_LTO_LINK_OPTIONS})
  endif()
  foreach(library ${libraries})
    target_sources(${target} PRIVATE $<TARGET_OBJECTS:${library}>)
  endforeach()
endfunction()

# Makes the current folder a layer: the static library gait_NAME.
#
#   gait_layer(NAME SOURCES file... USES public-dependency... PRIVATE private-dependency...)
#
# A layer's headers are reached as "NAME/file.h" through a link that only its users have on their
# include path, so including a header of a layer that is not in USES fails to compile.
function(gait_layer name)
  cmake_parse_arguments(PARSE_ARGV 1 layer "" "" "SOURCES;USES;PRIVATE")
  set(headers ${PROJECT_BINARY_DIR}/layers/${name})
  file(MAKE_DIRECTORY ${headers})
  file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR} ${headers}/${name} SYMBOLIC)
  add_library(gait_${name} STATIC ${layer_SOURCES})
  target_include_directories(gait_${name} PUBLIC ${headers} ${PROJECT_SOURCE_DIR}/src/include)
  target_link_libraries(gait_${name} PUBLIC ${layer_USES} PRIVATE ${layer_PRIVATE})
  gait_lto_objects(gait_${name})
endfunction()

# On x86-64, compiles some of a layer's sources once more, for AVX2 and with KERNELS_AVX2 defined.
#
#   gait_wide_sources(NAME file... USES dependency...)
function(gait_wide_sources name)
  cmake_parse_arguments(PARSE_ARGV 1 wide "" "" "USES")
  # Vectors are passed only to inline functions, so their calling convention does not matter.
  target_compile_options(gait_${name} PRIVATE -Wno-psabi)
  if(NOT CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
    return()
  endif()
  add_library(gait_${name}_avx2 OBJECT ${wide_UNPARSED_ARGUMENTS})
  target_link_libraries(gait_${name}_avx2 PRIVATE ${wide_USES})
  target_include_directories(gait_${name}_avx2 PRIVATE ${PROJECT_BINARY_DIR}/layers/${name})
  target_compile_options(gait_${name}_avx2 PRIVATE -mavx2)
  target_compile_definitions(gait_${name}_avx2 PRIVATE KERNELS_AVX2)
  target_sources(gait_${name} PRIVATE $<TARGET_OBJECTS:gait_${name}_avx2>)
endfunction()

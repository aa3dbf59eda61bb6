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

# The one way in which Gait gets a library: an installed package if there is one, or else pinned
# source. Either way it becomes the target Dependency::NAME.
#
#   gait_dependency(NAME
#     HEADER path         how its users include it. It is installed if the build machine has this,
#     LIBRARY name        and, unless it is only headers, the target has this. Its static form is
#                         needed, for targets with the property GAIT_SELF_CONTAINED.
#     FROM_SOURCE         an installed one will not do
#     OPTIONAL            no source is tried, and without the library there is no target
#     DEBIAN package archive sha256   the source, as Debian 12 keeps it
#     URL address         the same archive from its makers, for where there is no apt
#     INCLUDE path        what in the source stands for the first part of HEADER
#     SOURCES glob...     what in the source to compile
#     IMPLEMENTATION file a file in this folder that compiles a single-header library
#     DEFINES macro...    for the library and all who use it
#     USES target...)
#
# GAIT_<NAME>_SOURCE names a local archive, or an unpacked folder, to use in place of both.

option(GAIT_INSTALLED_LIBRARIES "Link installed libraries where there are any" ON)

# Sets `out` to the unpacked source. `package` is empty for what Debian lacks. With OPTIONAL after
# the arguments, `out` is left empty if the source cannot be downloaded.
function(gait_source out name package archive sha256 url)
  string(TOUPPER GAIT_${name}_SOURCE variable)
  set(${variable} "" CACHE FILEPATH "A local copy of ${archive}, or its unpacked folder")
  set(downloads ${PROJECT_BINARY_DIR}/sources)
  set(file "${${variable}}")
  if(IS_DIRECTORY "${file}")
    set(${out} ${file} PARENT_SCOPE)
    return()
  elseif(NOT file)
    set(file ${downloads}/${archive})
    if(NOT EXISTS ${file} AND package)
      execute_process(COMMAND ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/fetch-source ${package} ${downloads}
        OUTPUT_QUIET ERROR_VARIABLE failure)
    endif()
    if(NOT EXISTS ${file} AND url)
      file(DOWNLOAD ${url} ${file} STATUS failure INACTIVITY_TIMEOUT 30)
    endif()
    if(EXISTS ${file})
      file(SHA256 ${file} found)
    endif()
    if(NOT found STREQUAL sha256)
      file(REMOVE ${file})
      if("OPTIONAL" IN_LIST ARGN)
        set(${out} "" PARENT_SCOPE)
        return()
      endif()
      message(FATAL_ERROR "Could not download ${archive}, whose SHA-256 is ${sha256}. Give CMake "
        "-D${variable}=FILE with a copy of it.\n${failure}")
    endif()
  elseif(NOT EXISTS ${file})
    message(FATAL_ERROR "${variable} names ${file}, and there is no such file.")
  endif()
  file(SHA256 ${file} found)
  string(SUBSTRING ${found} 0 8 version)
  set(folder ${downloads}/${name}-${version})
  if(NOT EXISTS ${folder})
    file(ARCHIVE_EXTRACT INPUT ${file} DESTINATION ${folder}.part)
    file(RENAME ${folder}.part ${folder})
  endif()
  file(GLOB top ${folder}/*)
  set(${out} ${top} PARENT_SCOPE)
endfunction()

function(gait_dependency name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "OPTIONAL;FROM_SOURCE"
    "HEADER;LIBRARY;URL;INCLUDE;IMPLEMENTATION" "DEBIAN;SOURCES;DEFINES;USES")
  string(TOUPPER GAIT_${name} prefix)
  string(REGEX MATCH "^[^/]+" top ${arg_HEADER})

  # Headers are the same for every target, and so are the build machine's. Libraries are not.
  set(installed FALSE)
  if(NOT ${prefix}_SOURCE AND NOT arg_FROM_SOURCE AND (GAIT_INSTALLED_LIBRARIES OR NOT arg_LIBRARY))
    find_path(${prefix}_INCLUDE ${arg_HEADER} PATHS /usr/include NO_CMAKE_FIND_ROOT_PATH)
    set(installed ${${prefix}_INCLUDE})
    if(installed AND arg_LIBRARY)
      find_library(${prefix}_LIBRARY ${arg_LIBRARY})
      find_library(${prefix}_STATIC_LIBRARY lib${arg_LIBRARY}.a)
      set(installed ${${prefix}_STATIC_LIBRARY})
    endif()
  endif()

  set(sources "")
  if(installed)
    set(headers ${${prefix}_INCLUDE}/${top})
    if(arg_LIBRARY)
      set(wants_static $<BOOL:$<TARGET_PROPERTY:GAIT_SELF_CONTAINED>>)
      list(APPEND arg_USES $<IF:${wants_static},${${prefix}_STATIC_LIBRARY},${${prefix}_LIBRARY}>)
    endif()
  elseif(arg_OPTIONAL)
    return()
  else()
    gait_source(source ${name} ${arg_DEBIAN} "${arg_URL}")
    set(headers ${source}/${arg_INCLUDE})
    foreach(pattern ${arg_SOURCES})
      file(GLOB matches ${source}/${pattern})
      list(APPEND sources ${matches})
    endforeach()
  endif()

  # A link in a folder of its own keeps the build machine's other headers out of a cross build.
  set(include ${PROJECT_BINARY_DIR}/dependencies/${name})
  file(MAKE_DIRECTORY ${include})
  file(CREATE_LINK ${headers} ${include}/${top} SYMBOLIC)
  if(arg_IMPLEMENTATION)
    list(APPEND sources ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/${arg_IMPLEMENTATION})
  endif()

  set(target dependency_${name})
  if(sources)
    set(scope PUBLIC)
    add_library(${target} STATIC EXCLUDE_FROM_ALL ${sources})
    target_include_directories(${target} PRIVATE ${source} ${PROJECT_SOURCE_DIR}/src)
    target_compile_options(${target} PRIVATE -w)
    if(GAIT_SANITIZE)
      target_compile_options(${target} PRIVATE -fno-sanitize=all -g0)
    endif()
    set_target_properties(${target} PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
  else()
    set(scope INTERFACE)
    add_library(${target} INTERFACE)
  endif()
  target_include_directories(${target} SYSTEM ${scope} ${include})
  target_compile_definitions(${target} ${scope} ${arg_DEFINES})
  target_link_libraries(${target} ${scope} ${arg_USES})
  set_target_properties(${target} PROPERTIES GAIT_SOURCE "${source}")
  add_library(Dependency::${name} ALIAS ${target})
endfunction()

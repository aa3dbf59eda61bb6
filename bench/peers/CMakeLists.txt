# Lua modules that drive the libraries that Gait is measured against. Built only by ../run.
cmake_minimum_required(VERSION 3.25)
project(GaitPeers LANGUAGES C CXX)
set(CMAKE_CXX_STANDARD 17)

find_package(PkgConfig REQUIRED)
pkg_check_modules(LUA REQUIRED lua5.4)
find_package(Jolt CONFIG REQUIRED)
find_package(embree 3 CONFIG REQUIRED)

add_compile_options(-Wall -Wextra)
include_directories(SYSTEM ${LUA_INCLUDE_DIRS})

add_library(jolt_driver MODULE jolt.cpp)
target_link_libraries(jolt_driver PRIVATE Jolt::Jolt)
add_library(embree_driver MODULE embree.c)
target_link_libraries(embree_driver PRIVATE embree)
find_path(RECAST_INCLUDE DetourCrowd.h PATH_SUFFIXES recastnavigation REQUIRED)
add_library(detour_driver MODULE detour.cpp)
target_include_directories(detour_driver SYSTEM PRIVATE ${RECAST_INCLUDE})
target_link_libraries(detour_driver PRIVATE Recast Detour DetourCrowd)
set_target_properties(jolt_driver embree_driver detour_driver PROPERTIES PREFIX "")

# Debian lacks ozz. It has the instruction set that Gait's poses have, fused multiply-adds besides,
# and link-time optimisation. Without its source, its rows are left out.
include(../../cmake/dependency.cmake)
gait_source(ozz ozz "" ozz-animation-0.16.0.tar.gz
  a7a34322344e9d839eaf637bbc463404c6aed3f52583dea95c856fea580c2693
  https://github.com/guillaumeblanc/ozz-animation/archive/refs/tags/0.16.0.tar.gz OPTIONAL)
if(ozz)
  file(GLOB_RECURSE sources ${ozz}/src/base/*.cc ${ozz}/src/animation/runtime/*.cc)
  file(GLOB builders ${ozz}/src/animation/offline/*.cc)
  add_library(ozz_driver MODULE ozz.cpp ${sources} ${builders})
  target_include_directories(ozz_driver SYSTEM PRIVATE ${ozz}/include ${ozz}/src)
  target_compile_definitions(ozz_driver PRIVATE NDEBUG)
  target_compile_options(ozz_driver PRIVATE -mavx2 -mfma -fvisibility=hidden)
  set_source_files_properties(${sources} ${builders} PROPERTIES COMPILE_OPTIONS -w)
  set_target_properties(ozz_driver PROPERTIES PREFIX "" INTERPROCEDURAL_OPTIMIZATION ON)
endif()

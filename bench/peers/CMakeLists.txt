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
set_target_properties(jolt_driver embree_driver PROPERTIES PREFIX "")

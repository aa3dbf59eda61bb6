cmake_minimum_required(VERSION 3.25)
project(Gait VERSION 0.1.0 LANGUAGES C CXX)

option(GAIT_TESTS "Build the tests and benchmarks" ON)
option(GAIT_WERROR "Treat compiler warnings as errors" OFF)
set(GAIT_SANITIZE "" CACHE STRING "Sanitizers to build with, such as address,undefined")

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()
set(CMAKE_C_STANDARD 11)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_C_VISIBILITY_PRESET hidden)
set(CMAKE_CXX_STANDARD 17)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

add_compile_definitions(_GNU_SOURCE)
# Fused multiply-adds round differently, so they would give other bits on other processors.
add_compile_options(-ffp-contract=off -fno-math-errno -Wall -Wextra -Wshadow)
# GCC 12 drops the rounding from (double)(float)x when it pairs two of them into a vector.
add_compile_options($<$<C_COMPILER_ID:GNU>:-fno-tree-slp-vectorize>)
if(GAIT_WERROR)
  add_compile_options(-Werror)
endif()
if(GAIT_SANITIZE)
  add_compile_options(-fsanitize=${GAIT_SANITIZE} -fno-sanitize-recover=all -fno-omit-frame-pointer)
  add_link_options(-fsanitize=${GAIT_SANITIZE})
endif()

find_package(PkgConfig REQUIRED)
include(cmake/layers.cmake)

# Lowest first. Each may use only those before it.
add_subdirectory(src/base)
add_subdirectory(src/math)
add_subdirectory(src/collision)
add_subdirectory(src/motor)
add_subdirectory(src/animation)
add_subdirectory(src/sim)
add_subdirectory(src/import)
add_subdirectory(src/bind)
add_subdirectory(src/embed)
add_subdirectory(src/host)

add_subdirectory(rigs)

if(GAIT_TESTS)
  enable_testing()
  add_subdirectory(spec/c)
  add_subdirectory(spec/host)
  add_subdirectory(bench)
endif()

add_subdirectory(packaging)

cmake_minimum_required(VERSION 3.25)
project(GaitExamples C)

if(NOT TARGET Gait::gait)
  find_package(Gait REQUIRED)
endif()

add_executable(game_loop game_loop.c)
target_link_libraries(game_loop PRIVATE Gait::gait-motor)

add_executable(rollback rollback.c)
target_link_libraries(rollback PRIVATE Gait::gait)

find_package(SDL2 QUIET)
find_package(OpenGL QUIET)
if(SDL2_FOUND AND OPENGL_FOUND)
  add_executable(engine engine/main.c engine/renderer.c)
  target_link_libraries(engine PRIVATE Gait::gait SDL2::SDL2 OpenGL::GL m)
endif()

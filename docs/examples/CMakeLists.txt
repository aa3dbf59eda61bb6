cmake_minimum_required(VERSION 3.25)
project(GaitExamples C)

find_package(Gait REQUIRED)

add_executable(game_loop game_loop.c)
target_link_libraries(game_loop PRIVATE Gait::gait-motor)

add_executable(rollback rollback.c)
target_link_libraries(rollback PRIVATE Gait::gait)

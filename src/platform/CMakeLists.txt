# NAME_posix.c and NAME_windows.c are the two halves of NAME.h.
if(WIN32)
  set(system windows)
else()
  set(system posix)
endif()

gait_layer(platform
  SOURCES
    clock_${system}.c
    disk_${system}.c
    environment.c
    files.c
    jobs.c
    memory.c
    module.c
    atomic_file_${system}.c
    process_${system}.c
    thread_${system}.c
    watchdog.c)

if(NOT WIN32 AND NOT EMSCRIPTEN)
  find_package(Threads REQUIRED)
  target_link_libraries(gait_platform PRIVATE Threads::Threads ${CMAKE_DL_LIBS})
endif()

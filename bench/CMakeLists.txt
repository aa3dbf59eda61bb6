# The peers' drivers are a project of their own, which ./run builds.
find_package(OpenMP REQUIRED COMPONENTS C)

add_executable(soak soak.c)
target_link_libraries(soak PRIVATE gait_trial gait_import OpenMP::OpenMP_C)

pkg_check_modules(LUA REQUIRED lua5.4)
add_library(bench_native MODULE native.c)
target_include_directories(bench_native SYSTEM PRIVATE ${LUA_INCLUDE_DIRS})
target_link_libraries(bench_native PRIVATE gait_import)
set_target_properties(bench_native PROPERTIES
  PREFIX "" OUTPUT_NAME native LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib/bench)

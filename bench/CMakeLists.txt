# The peers' drivers are a project of their own, which ./run builds.

add_executable(soak soak.c)
target_link_libraries(soak PRIVATE gait_level)

pkg_check_modules(LUA REQUIRED lua5.4)

# The Lua module bench.NAME, from NAME.c.
function(bench_module name library)
  add_library(bench_${name} MODULE ${name}.c)
  target_include_directories(bench_${name} SYSTEM PRIVATE ${LUA_INCLUDE_DIRS})
  target_link_libraries(bench_${name} PRIVATE ${library})
  set_target_properties(bench_${name} PROPERTIES
    PREFIX "" OUTPUT_NAME ${name} LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib/bench)
endfunction()
bench_module(native gait_import)
bench_module(game gait_library)
bench_module(rig gait_import)
bench_module(posed_crowd gait_library)

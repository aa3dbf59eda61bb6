# The shipped rigs are written by Lua scripts, and loaded like any other model.
find_program(LUA_PROGRAM lua5.4 REQUIRED)

set(folder ${PROJECT_BINARY_DIR}/lib/gait/rigs)
file(MAKE_DIRECTORY ${folder})

foreach(rig humanoid horse)
  file(GLOB sources CONFIGURE_DEPENDS generate.lua kit/*.lua ${rig}/*.lua)
  add_custom_command(
    OUTPUT ${folder}/${rig}.glb
    COMMAND ${LUA_PROGRAM} ${CMAKE_CURRENT_SOURCE_DIR}/generate.lua ${rig} ${folder}/${rig}.glb
    DEPENDS ${sources}
    VERBATIM)
endforeach()

add_custom_target(rigs ALL DEPENDS ${folder}/humanoid.glb ${folder}/horse.glb)

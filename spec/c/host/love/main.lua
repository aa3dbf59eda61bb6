-- love FOLDER HEADER LIBRARY: walks the playground's player through LuaJIT's FFI.
-- luacheck: globals love
local ffi = require "ffi"

function love.errorhandler(message)
  print(message)
  os.exit(1)
end

function love.run()
  local header = assert(io.open(arg[2]))
  ffi.cdef(header:read "*a")
  local gait = ffi.load(arg[3])
  local out, state = ffi.new "GaitScene *[1]", ffi.new "GaitCharacterState"
  assert(gait.gait_scene_open("playground", gait.gait_world_def_default(), out) == gait.GAIT_OK)
  local world = gait.gait_scene_world(out[0])
  assert(gait.gait_world_feed(world, "key:w", 1, 1) == gait.GAIT_OK)
  for _ = 1, 30 do
    assert(gait.gait_world_step(world) == gait.GAIT_OK)
  end
  gait.gait_character_state(world, gait.gait_world_find_character(world, nil), state)
  gait.gait_scene_close(out[0])
  assert(state.velocity.z < -1, "the player is not walking")
  return function() return 0 end
end

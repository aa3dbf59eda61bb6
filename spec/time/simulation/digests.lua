-- For each shipped scene, a digest of all that a recording of its demo would check.
local core = require "gait.core"
local demo = require "gait.demo"
local files = require "gait.base.files"
local gait = require "gait"

local HASH_INTERVAL = 15

local function hash_of(path)
  local world = gait.load(path, { threads = 1, tuning = false })
  local player, seen = demo.new(world), { world:hash() }
  while player:advance() do
    world:step()
    seen[#seen + 1] = core.checksum(world)
      .. (world.tick % HASH_INTERVAL == 0 and world:hash() or "")
  end
  return ("%016x"):format(core.hash_bytes(table.concat(seen, " ")))
end

return function()
  local digests = {}
  for name, path in pairs(files.scripts_in("scenes", {})) do
    digests[name] = hash_of(path)
  end
  return digests
end

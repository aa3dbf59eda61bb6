-- An hour of the playground's play, with a save and a reload each second, to see that memory stays level:
--   ./dev lua bench/endurance.lua [MINUTES]
local files = require "gait.base.files"
local gait = require "gait"
local new_folder = require "gait.spec.folder"

local KEYS = { "key:w", "key:a", "key:s", "key:d", "key:space", "key:left_shift", "key:c" }

local function resident_megabytes()
  local status <close> = assert(io.open "/proc/self/status")
  return status:read("a"):match "VmRSS:%s*(%d+)" / 1024
end

local minutes = tonumber(arg[1] or 60)
local adventure = assert(files.read_source(files.home .. "/scripts/movement/adventure.lua"))
local folder <close> = new_folder { ["movement/adventure.lua"] = adventure }
local world = gait.load("playground", { scripts = { folder.path } })

for second = 1, minutes * 60 do
  world:feed(KEYS[math.random(#KEYS)], math.random(0, 1))
  world:step(60)
  folder:write("movement/adventure.lua", adventure .. "-- " .. second)
  assert(world:reload())
  if second % (minutes * 10) == 0 then
    collectgarbage()
    collectgarbage()
    local format = "%5.1f minutes: %.2f MB of Lua, %.1f MB resident"
    print(format:format(second / 60, collectgarbage "count" / 1024, resident_megabytes()))
  end
end

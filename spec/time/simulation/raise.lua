-- Raises the simulation version by one if a shipped scene no longer plays as it is pinned, and pins
-- them all again. From the checkout's root: ./dev lua spec/time/simulation/raise.lua
local atomic_write = require "gait.base.atomic_write"
local data = require "gait.base.data"
local digests = require "spec.time.simulation.digests"
local files = require "gait.base.files"
local pins = require "spec.time.simulation.pins"
local version = require "gait.tools.time.simulation_version"

local VERSION_FILE = "lua/gait/tools/time/simulation_version.lua"
local PINS_FILE = "spec/time/simulation/pins.lua"

local scenes = digests()
if version == pins.version and data.to_source(scenes) ~= data.to_source(pins.scenes) then
  version = version + 1
  local text = assert(files.read_source(VERSION_FILE)):gsub("return %d+", "return " .. version)
  assert(atomic_write.write(VERSION_FILE, text))
end
local source = data.to_source { version = version, scenes = scenes }
assert(atomic_write.write(PINS_FILE, ("-- Written by raise.lua.\nreturn %s\n"):format(source)))
print("The simulation version is " .. version .. ".")

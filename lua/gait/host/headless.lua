-- Plays a scene's demo as fast as it will go, with no one watching.
local Trace = require "gait.host.trace"
local arguments = require "gait.host.arguments"
local demo = require "gait.demo"
local gait = require "gait"

local SECONDS_WITHOUT_DEMO = 1

local headless = {}

---@param world gait.World
---@param ticks integer?
---@param trace gait.host.Trace
local function run(world, ticks, trace)
  local player = demo.new(world)
  ticks = ticks or not world.scene.demo and math.ceil(SECONDS_WITHOUT_DEMO * world.tick_rate) or nil
  for _ = 1, ticks or math.maxinteger do
    if not player:advance() and not ticks then return end
    world:step()
    trace:record(world)
  end
end

---@param options { scene: string?, threads: integer?, mod: string[]?, ticks: integer?, trace: string? }
---@return gait.World?
---@return string? message
function headless.play(options)
  local path, missing = arguments.scene_file(options.scene)
  if not path then return nil, missing end
  local loaded, world = pcall(gait.load, path, { threads = options.threads, mods = options.mod })
  if not loaded then return nil, tostring(world) end
  local trace, message = Trace.open(options.trace)
  if not trace then return nil, message end
  local played, fault = pcall(run, world, options.ticks, trace)
  local written, write_fault = trace:close()
  if not played then
    fault = tostring(fault)
    return nil, fault:find "^[^\n]-:%d+:" and fault or path .. ": " .. fault
  end
  return written and world, write_fault
end

---@param world gait.World
---@param path string
---@return true? written
---@return string? message
function headless.screenshot(world, path)
  local screen <close>, message = require("gait.host.screen").open { off_screen = true }
  if not screen then return nil, message end
  screen:draw(world, 1)
  return screen:save(path)
end

---@param v gait.Vec
---@return string
local function format_vec(v) return ("%.3f %.3f %.3f"):format(v.x, v.y, v.z) end

--- Lines of `key=value`: the player's state, and last the hash of the whole world's.
---@param world gait.World
---@return string
function headless.describe(world)
  local lines, player = { "ticks=" .. world.tick }, world.player
  if player then
    lines[2] = "position=" .. format_vec(player.position)
    lines[3] = "velocity=" .. format_vec(player.velocity)
    lines[4] = ("yaw=%.2f"):format(player.yaw)
    lines[5] = "grounded=" .. tostring(player.grounded)
  end
  lines[#lines + 1] = "hash=" .. world:hash()
  return table.concat(lines, "\n")
end

return headless

-- Plays a scene's demo, or a recording, as fast as it will go, with no one watching.
local arguments = require "gait.tools.host.arguments"
local demo = require "gait.demo"
local gait = require "gait"
local outputs = require "gait.tools.host.outputs"
local recording = require "gait.tools.time.recording"

local SECONDS_WITHOUT_DEMO = 1
local FIRST_PROGRESS, PROGRESS_INTERVAL = 2, 5 -- seconds

local headless = {}

---@class gait.host.RunOptions: gait.host.OutputOptions
---@field scene string?
---@field threads integer?
---@field mod string[]?
---@field rig string?
---@field ticks integer?
---@field input string? a recording
---@field unchecked boolean?
---@field screenshot string?

--- Returns a function that plays one tick, and returns false instead of that at the end.
---@param world gait.World
---@param options gait.host.RunOptions
---@param playback gait.Playback?
---@return fun(): boolean
local function ticker(world, options, playback)
  if playback then
    return function() return playback:advance(world) ~= nil end
  end
  local player, has_length = demo.new(world), options.ticks ~= nil
  local minimum = world.scene.demo and 0 or math.ceil(SECONDS_WITHOUT_DEMO * world.tick_rate)
  return function()
    -- A run that ends with its demo keeps the last input, as a recording of it does.
    local is_playing = player:advance(not has_length)
    if not (is_playing or has_length or world.tick < minimum) then return false end
    world:step()
    return true
  end
end

---@param tick fun(): boolean
---@param ticks integer?
---@param playback gait.Playback?
---@param after_tick fun()
local function run(tick, ticks, playback, after_tick)
  local due = os.time() + FIRST_PROGRESS
  for done = 1, ticks or math.maxinteger do
    if not tick() then return end
    after_tick()
    if os.time() > due then
      due = os.time() + PROGRESS_INTERVAL - 1
      local fraction = ticks and done / ticks or playback and playback:progress()
      local percent = fraction and (", %d%%"):format(math.floor(100 * fraction)) or ""
      io.stderr:write(("gait: %d ticks so far%s\n"):format(done, percent))
    end
  end
end

--- Raises a message that names the cause.
---@param options gait.host.RunOptions
---@return gait.World
local function play(options)
  local path, missing = arguments.scene_file(options.scene)
  if not path then error(missing, 0) end
  local playback <close> = options.input
    and recording.open(
      options.input,
      { scene = options.scene and path, unchecked = options.unchecked }
    )
  local settings = {
    threads = options.threads,
    mods = options.mod and options.mod[1] and options.mod or nil,
    rig = options.rig,
    keep_models = options.screenshot ~= nil,
  }
  local world = playback and playback:load(settings) or gait.load(path, settings)
  -- A recording's first frame is where it starts, and is no tick.
  if playback then playback:advance(world) end
  local written = outputs.open(world, options)
  local played, fault = pcall(function()
    local tick = ticker(world, options, playback)
    run(tick, options.ticks, playback, function() written:record(world) end)
  end)
  local closed, close_fault = written:close(played)
  if not played then
    fault = tostring(fault)
    local names_a_file = playback or fault:find "^[^\n]-:%d+:"
    error(names_a_file and fault or path .. ": " .. fault, 0)
  end
  if not closed then error(close_fault, 0) end
  for _, note in ipairs(playback and playback:notes() or {}) do
    io.stderr:write("gait: ", options.input, ": ", note, "\n")
  end
  return world
end

---@param options gait.host.RunOptions
---@return gait.World?
---@return string? message
function headless.play(options)
  local played, result = pcall(play, options)
  if played then return result end
  return nil, tostring(result)
end

---@param world gait.World
---@param path string
---@return true? written
---@return string? message
function headless.screenshot(world, path)
  local screen <close>, message = require("gait.tools.host.screen").open { off_screen = true }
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

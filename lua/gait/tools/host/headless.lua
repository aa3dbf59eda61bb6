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

--- What a run has counted, besides the world's state.
---@class gait.host.Totals
---@field ticks integer
---@field corrections integer? of a client
---@field bytes_per_second integer? likewise

--- Calls `tick` until it gives false or has run `--ticks` times, and `after_tick` after each.
---@alias gait.host.Driver fun(world: gait.World, tick: (fun(): boolean), after_tick: fun()): gait.host.Totals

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
  local ticks = 0
  return function()
    -- A run that ends with its demo keeps the last input, as a recording of it does.
    local is_playing = player:advance(not has_length)
    if not (is_playing or has_length or ticks < minimum) then return false end
    ticks = ticks + 1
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
---@param drive gait.host.Driver?
---@return gait.World
---@return gait.host.Totals
local function play(options, drive)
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
  local totals
  local played, fault = pcall(function()
    local tick = ticker(world, options, playback)
    local function record() written:record(world) end
    totals = drive and drive(world, tick, record)
    if not drive then run(tick, options.ticks, playback, record) end
  end)
  local closed, close_fault = written:close(played)
  if not played then
    -- A driver's own failure is no fault of the scene's.
    if type(fault) == "table" then error(fault.message, 0) end
    fault = tostring(fault)
    local names_a_file = playback or fault:find "^[^\n]-:%d+:"
    error(names_a_file and fault or path .. ": " .. fault, 0)
  end
  if not closed then error(close_fault, 0) end
  for _, note in ipairs(playback and playback:notes() or {}) do
    io.stderr:write("gait: ", options.input, ": ", note, "\n")
  end
  return world, totals or { ticks = world.tick }
end

---@param options gait.host.RunOptions
---@param drive gait.host.Driver? instead of playing as fast as it will go
---@return gait.World?
---@return gait.host.Totals|string outcome with no world, a message
function headless.play(options, drive)
  local played, result, totals = pcall(play, options, drive)
  if played then return result, totals end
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
---@param totals gait.host.Totals
---@return string
function headless.describe(world, totals)
  local lines, player = { "ticks=" .. totals.ticks }, world.player
  if player then
    lines[2] = "position=" .. format_vec(player.position)
    lines[3] = "velocity=" .. format_vec(player.velocity)
    lines[4] = ("yaw=%.2f"):format(player.yaw)
    lines[5] = "grounded=" .. tostring(player.grounded)
  end
  for _, key in ipairs { "corrections", "bytes_per_second" } do
    lines[#lines + 1] = totals[key] and ("%s=%d"):format(key, totals[key])
  end
  lines[#lines + 1] = "hash=" .. world:hash()
  return table.concat(lines, "\n")
end

return headless

-- Turns a recording into a busted spec that presses the same keys and expects the same outcome.
local Journal = require "gait.time.journal"
local data = require "gait.data"
local files = require "gait.files"
local recording = require "gait.time.recording"
local worlds = require "gait.world"

local source = data.to_source

--- What follows the last cut: nothing before it can be repeated by input alone.
local function last_stretch(playback)
  local frames = {}
  for frame in playback.next_frame, playback do
    if frame.cut then frames = {} end
    frames[#frames + 1] = frame
  end
  return frames
end

--- Gives a line of Lua for an input, or nil where it repeats what is held already.
local function line_for(input, held)
  local kind, name, value, pad = table.unpack(input)
  if kind == "release" then return "world:release_controls()" end
  if kind == "tune" then
    return ('require("gait.tuning").replace(world, %s)'):format(source(name))
  end
  if kind == "feed" then
    return ("world:feed(%s, %s%s)"):format(
      source(name),
      source(value),
      pad ~= 1 and ", " .. pad or ""
    )
  end
  if held[name] == value then return nil end
  held[name] = value
  return ("hero:set_input(%s, %s)"):format(source(name), source(value))
end

local function expect_place(lines, hero)
  local place = ("{ %.3f, %.3f, %.3f }"):format(hero:position_xyz())
  lines[#lines + 1] = ("assert.near(0, hero.position:distance %s, 0.01)"):format(place)
end

--- The lines that play the frames, with an expectation wherever an ability starts.
local function steps_of(world, frames)
  local hero, lines, held, waited, started = world.player, {}, {}, 0, {}
  hero:on("ability_active", function(name, is) started[#started + 1] = is and name or nil end)
  local function add(line)
    if waited > 0 then lines[#lines + 1] = ("world:step(%d)"):format(waited) end
    lines[#lines + 1], waited = line, 0
  end
  for index = 2, #frames do
    for _, input in ipairs(frames[index].inputs or data.EMPTY) do
      local line = line_for(input, held)
      if line then add(line) end
    end
    Journal.play(world, frames[index], true)
    waited = waited + 1
    for _, name in ipairs(started) do
      if not hero.removed and hero:active(name) then
        add(("assert.is_true(hero:active %s)"):format(source(name)))
      end
    end
    started = {}
  end
  add ""
  if hero.removed then
    return table.move({ "assert.is_true(hero.removed)" }, 1, 1, #lines + 1, lines)
  end
  expect_place(lines, hero)
  lines[#lines + 1] = ("assert.near(0, gait.yaw.delta(%.2f, hero.yaw), 0.1)"):format(hero.yaw)
  lines[#lines + 1] = ("assert.is_%s(hero.grounded)"):format(hero.grounded)
  return lines
end

--- Writes the spec, and beside it a snapshot if the play does not start where the scene does. Both are
--- for running from this folder. Raises a message that names the cause.
---@param recording_path string
---@param spec_path string
---@param scene? string by default, the recording's
return function(recording_path, spec_path, scene)
  local playback <close> = recording.open(recording_path)
  local frames, mods = last_stretch(playback), playback.header.mods
  scene = scene or playback.header.scene
  local options = { mods = mods and mods[1] and mods or nil }
  local world = worlds.load(scene, options)
  local lines = {
    ("local world = gait.load(%s%s)"):format(
      source(scene),
      options.mods and ", " .. source(options) or ""
    ),
  }
  local tuned = source(frames[1].tuning)
  if tuned ~= source(require("gait.tuning").values(world)) then
    lines[2] = line_for { "tune", frames[1].tuning }
  end
  if world:snapshot() ~= frames[1].snapshot then
    local snapshot_path = spec_path:gsub("%.lua$", "") .. ".snapshot"
    assert(files.write_whole(snapshot_path, frames[1].snapshot))
    lines[#lines + 1] = ('local start <close> = assert(io.open(%s, "rb"))'):format(
      source(snapshot_path)
    )
    lines[#lines + 1] = 'world:restore(start:read "a")'
  end
  Journal.play(world, frames[1], true)
  if not world.player then
    error(recording_path .. ": the recording has no player to write a spec about", 0)
  end
  lines[#lines + 1] = "local hero = world.player\n"
  local body = table.concat(lines, "\n") .. "\n" .. table.concat(steps_of(world, frames), "\n")
  local name = files.name_of(spec_path):gsub("_spec%.lua$", ""):gsub("_", " ")
  local text =
    'local gait = require "gait"\n\ndescribe(%s, function()\n  it("plays out as it was recorded", function()\n%s\n  end)\nend)\n'
  assert(files.write_whole(spec_path, text:format(source(name), (body:gsub("[^\n]+", "    %0")))))
end

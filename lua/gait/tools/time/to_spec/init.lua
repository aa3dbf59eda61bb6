-- Turns play into a busted spec that presses the same keys and expects the same outcome.
local Journal = require "gait.tools.time.journal"
local Reader = require "gait.tools.time.recording.reader"
local Writer = require "gait.tools.time.to_spec.writer"
local atomic_write = require "gait.base.atomic_write"
local core = require "gait.core"
local data = require "gait.base.data"
local files = require "gait.base.files"
local headers = require "gait.tools.time.recording.header"
local simplify = require "gait.tools.time.to_spec.simplify"
local tuning = require "gait.world.tuning"
local worlds = require "gait.world"

local to_spec = {}

local TEMPLATE = [[
-- Written by Gait from play, and yours to edit. Run it from the folder that it was made in.
local gait = require "gait"

describe(%s, function()
  it(%s, function()
%s
  end)
end)
]]

local source = Writer.source

local function place_line(hero, remark)
  local place = ("{ %.3f, %.3f, %.3f }"):format(hero:position_xyz()):gsub("%-(0%.000)", "%1")
  return ("assert.near(0, hero.position:distance %s, 0.01, %q)"):format(place, remark)
end

--- Plays the input, with an expectation wherever an ability starts or the player lands. Returns the
--- names of the abilities, in the order that each first started.
local function write_play(writer, world, tick_inputs)
  local hero, story = world.player, {}
  local started, landed
  hero:on("ability_active", function(name, is) started[#started + 1] = is and name or nil end)
  hero:on("grounded", function(is) landed = is and hero.landing_speed > 1 end)
  for _, tick_input in ipairs(tick_inputs) do
    started, landed = {}, false
    writer:tick_input(tick_input)
    simplify.play(world, tick_input)
    for _, name in ipairs(hero.removed and data.EMPTY or started) do
      if hero:active(name) then
        writer:add(("assert(hero:active %s, hero:why %s)"):format(source(name), source(name)))
        if not data.index_of(story, name) then story[#story + 1] = name end
      end
    end
    if landed and not hero.removed then
      writer:add(place_line(hero, "its landing"))
      writer:gap()
    end
  end
  writer:gap()
  if hero.removed then
    writer:add "assert.is_true(hero.removed)"
  else
    writer:add(place_line(hero, "its end"))
    writer:add(("assert.near(0, gait.yaw.delta(%.2f, hero.yaw), 0.1)"):format(hero.yaw))
    writer:add(("assert.is_%s(hero.grounded)"):format(hero.grounded))
  end
  return story
end

local function title_of(story, seconds)
  local title = ("plays %.1f s as it was recorded"):format(seconds)
  if not story[1] then return title end
  return ("%s, with %s"):format(title, table.concat(story, ", ", 1, math.min(#story, 4)))
end

--- Where the snapshot of a spec's start goes.
---@param spec_path string
---@return string
function to_spec.snapshot_path(spec_path) return spec_path:gsub("%.lua$", "") .. ".snapshot" end

--- Raises if the spec would replace a file.
---@param spec_path string
function to_spec.check_free(spec_path)
  for _, path in ipairs { spec_path, to_spec.snapshot_path(spec_path) } do
    if core.file_info(path) then error(path .. ": it is there already; choose another name", 0) end
  end
end

--- Adds a frame to a list that keeps what follows the last cut, which is all that input can repeat.
---@param frames gait.Frame[]
---@param frame gait.Frame
function to_spec.gather(frames, frame)
  if frame.cut then data.clear(frames) end
  frames[#frames + 1] = frame
end

--- Returns the scene's world, and writes the lines that load it with the play's tuning.
local function write_load(writer, header, played_tuning)
  local options = header.options
  local world = worlds.load(header.scene, options)
  local more = next(options) and ", " .. source(options) or ""
  writer:add(("local world = gait.load(%s%s)"):format(source(header.scene), more))
  if source(played_tuning) ~= source(tuning.values(world)) then
    writer:event { "tune", played_tuning }
  end
  return world
end

local function text_of(writer, spec_path, title)
  local name = files.name_of(spec_path):gsub("%.lua$", ""):gsub("_spec$", ""):gsub("_", " ")
  local body = table.concat(writer.lines, "\n"):gsub("[^\n]+", "    %0")
  return TEMPLATE:format(source(name), source(title), body)
end

--- Writes the spec, and beside it a snapshot if the play needs another start than the scene's. Raises
--- a message that names the cause, and has then written neither.
---@param frames gait.Frame[] only the first is a cut
---@param header gait.RecordingHeader
---@param spec_path string
function to_spec.write(frames, header, spec_path)
  to_spec.check_free(spec_path)
  local writer, first, texts = Writer.new(), frames[1], {}
  local world = write_load(writer, header, first.tuning)
  local fresh = data.merge({}, first, { snapshot = world:snapshot() })
  local tick_inputs = simplify.tick_inputs(world, frames)
  if simplify.start_alike(world, first, fresh, tick_inputs) then
    first = fresh
  else
    local snapshot_path = to_spec.snapshot_path(spec_path)
    writer:add(('local start <close> = assert(io.open(%s, "rb"))'):format(source(snapshot_path)))
    writer:add 'world:restore(start:read "a")'
    texts[snapshot_path] = first.snapshot
  end
  writer:add "local hero = world.player"
  writer:gap()

  Journal.play(world, first, true)
  if not world.player then error(spec_path .. ": the scene has no player to write about", 0) end
  local title = title_of(write_play(writer, world, tick_inputs), #tick_inputs / world.tick_rate)
  texts[spec_path] = text_of(writer, spec_path, title)
  local written, message = atomic_write.create_all(texts)
  if not written then error(message, 0) end
end

--- Likewise, for what follows a recording's last cut.
---@param recording_path string
---@param spec_path string
function to_spec.from_file(recording_path, spec_path)
  local reader <close> = Reader.open(recording_path)
  local header = headers.locate(reader.header, recording_path, reader.files)
  local frames = {}
  for frame in reader.next_frame, reader do
    to_spec.gather(frames, frame)
  end
  to_spec.write(frames, header, spec_path)
end

return to_spec

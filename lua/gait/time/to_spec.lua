-- Turns play into a busted spec that presses the same keys and expects the same outcome.
local Journal = require "gait.time.journal"
local core = require "gait.core"
local data = require "gait.data"
local files = require "gait.files"
local lfs = require "lfs"
local recording = require "gait.time.recording"
local simplify = require "gait.time.simplify"
local tuning = require "gait.tuning"
local worlds = require "gait.world"

local to_spec = {}

local MAX_STREAM_TICKS, STREAM_COLUMNS = 60, 88

local TEMPLATE = [[
-- Written by Gait from play, and yours to edit. Run it from the folder that it was made in.
local gait = require "gait"

describe(%s, function()
  it(%s, function()
%s
  end)
end)
]]

local function source(value)
  return data.to_source(type(value) == "number" and math.tointeger(value) or value)
end

--- The lines of a spec, and the ticks that have been played but not yet written.
---@class gait.SpecWriter
---@field lines string[]
---@field waiting gait.Beat[]
---@field held table<string, any> the last value of each action and stream
local Writer = {}
Writer.__index = Writer

--- A value for each waiting tick, as far as the last that says anything; nil if none does.
---@private
function Writer:stream(name)
  local values, needed, is_relative = {}, 0, simplify.is_relative(name)
  for index, beat in ipairs(self.waiting) do
    local before = not is_relative and self.held[name] or 0
    local value = beat.streams[name]
    if value and (value ~= before or not (is_relative or self.held[name])) then needed = index end
    self.held[name] = value or self.held[name]
    values[index] = (value or is_relative or self.held[name]) and source(value or before) or "false"
  end
  if needed == 0 then return nil end
  local label, rows = name:find "[^%w_]" and ("[%s]"):format(source(name)) or name, { "" }
  for index = 1, needed do
    if #rows[#rows] + #values[index] > STREAM_COLUMNS then rows[#rows + 1] = "" end
    rows[#rows] = rows[#rows] .. " " .. values[index] .. ","
  end
  if #rows == 1 and #rows[1] + #label < STREAM_COLUMNS then
    return ("  %s = {%s },"):format(label, rows[1]:sub(1, -2))
  end
  return ("  %s = {\n   %s\n  },"):format(label, table.concat(rows, "\n   "))
end

function Writer:flush()
  local names, streams, ticks = {}, {}, #self.waiting
  for _, beat in ipairs(self.waiting) do
    data.merge(names, beat.streams)
  end
  for name in data.sorted(names) do
    streams[#streams + 1] = self:stream(name)
  end
  self.waiting = {}
  if streams[1] then
    self:add(("gait.spec.stream(world, %d, {\n%s\n})"):format(ticks, table.concat(streams, "\n")))
  elseif ticks > 0 then
    self:add(("world:step(%d)"):format(ticks))
  end
end

function Writer:add(line)
  if self.waiting[1] then self:flush() end
  self.lines[#self.lines + 1] = line
end

--- Ends a paragraph.
function Writer:gap()
  self:flush()
  if self.lines[#self.lines] ~= "" then self:add "" end
end

---@param input gait.Input
function Writer:event(input)
  local kind, name, value, pad = table.unpack(input)
  if kind == "release" then
    self:add "world:release_controls()"
    self.held = {}
  elseif kind == "tune" then
    self:add(('require("gait.tuning").replace(world, %s)'):format(source(name)))
  elseif kind == "feed" then
    local device = pad ~= 1 and ", " .. source(pad) or ""
    self:add(("world:feed(%s, %s%s)"):format(source(name), source(value), device))
  elseif self.held[name] ~= value then
    self:add(("hero:set_input(%s, %s)"):format(source(name), source(value)))
    self.held[name] = value
  end
end

---@param beat gait.Beat
function Writer:beat(beat)
  for _, input in ipairs(beat.events) do
    self:event(input)
  end
  if next(beat.streams) and #self.waiting >= MAX_STREAM_TICKS then self:flush() end
  self.waiting[#self.waiting + 1] = beat
end

local function place_line(hero, remark)
  local place = ("{ %.3f, %.3f, %.3f }"):format(hero:position_xyz()):gsub("%-(0%.000)", "%1")
  return ("assert.near(0, hero.position:distance %s, 0.01, %q)"):format(place, remark)
end

--- Plays the beats, with an expectation wherever an ability starts or the player lands. Gives the
--- names of the abilities, in the order that each first started.
local function write_play(writer, world, beats)
  local hero, story = world.player, {}
  local started, landed
  hero:on("ability_active", function(name, is) started[#started + 1] = is and name or nil end)
  hero:on("grounded", function(is) landed = is and hero.landing_speed > 1 end)
  for _, beat in ipairs(beats) do
    started, landed = {}, false
    writer:beat(beat)
    simplify.play(world, beat)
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

local function write_file(path, text)
  lfs.mkdir(files.folder_of(path))
  local written, message = files.write_whole(path, text)
  if not written then error(message, 0) end
end

--- Where the snapshot of a spec's start goes.
---@param spec_path string
---@return string
function to_spec.snapshot_path(spec_path) return spec_path:gsub("%.lua$", "") .. ".snapshot" end

--- Raises if the spec would take the place of a file.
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

--- Writes the spec, and beside it a snapshot if the play needs another start than the scene's. Raises
--- a message that names the cause.
---@param frames gait.Frame[] only the first is a cut
---@param header gait.RecordingHeader
---@param spec_path string
function to_spec.write(frames, header, spec_path)
  to_spec.check_free(spec_path)
  local options = { mods = header.mods[1] and header.mods or nil }
  local world, first = worlds.load(header.scene, options), frames[1]
  local writer = setmetatable({ lines = {}, waiting = {}, held = {} }, Writer)
  local more = options.mods and ", " .. source(options) or ""
  writer:add(("local world = gait.load(%s%s)"):format(source(header.scene), more))
  if source(first.tuning) ~= source(tuning.values(world)) then
    writer:event { "tune", first.tuning }
  end
  local fresh = data.merge({}, first, { snapshot = world:snapshot() })
  local beats = simplify.beats(world, frames)
  if simplify.start_alike(world, first, fresh, beats) then first = fresh end
  local snapshot_path = first ~= fresh and to_spec.snapshot_path(spec_path)
  if snapshot_path then
    writer:add(('local start <close> = assert(io.open(%s, "rb"))'):format(source(snapshot_path)))
    writer:add 'world:restore(start:read "a")'
  end
  writer:add "local hero = world.player"
  writer:gap()

  Journal.play(world, first, true)
  if not world.player then error(spec_path .. ": the scene has no player to write about", 0) end
  local title = title_of(write_play(writer, world, beats), #beats / world.tick_rate)
  local name = files.name_of(spec_path):gsub("%.lua$", ""):gsub("_spec$", ""):gsub("_", " ")
  local body = table.concat(writer.lines, "\n"):gsub("[^\n]+", "    %0")
  if snapshot_path then write_file(snapshot_path, first.snapshot) end
  write_file(spec_path, TEMPLATE:format(source(name), source(title), body))
end

--- Likewise, for what follows a recording's last cut.
---@param recording_path string
---@param spec_path string
function to_spec.from_file(recording_path, spec_path)
  local playback <close> = recording.open(recording_path)
  local frames = {}
  for frame in playback.next_frame, playback do
    to_spec.gather(frames, frame)
  end
  to_spec.write(frames, playback.header, spec_path)
end

return to_spec

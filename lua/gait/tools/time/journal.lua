-- Play as a series of frames, from which it can be repeated. Rewind, ghosts and recordings all use it.
local core = require "gait.core"
local data = require "gait.base.data"
local external_input = require "gait.world.external_input"
local tuning = require "gait.world.tuning"
local validator = require "gait.base.validator"

--- How the world got to the end of one tick: by `inputs` and a step, or else by `snapshot` alone.
---@class gait.Frame
---@field tick? integer a history does not keep it
---@field inputs? gait.Input[] with a cut, only if that was a reload, through which input can be played
---@field snapshot? string
---@field cut? string why it does not follow from the frame before
---@field tuning? table with a cut
---@field keyframe? gait.Keyframe in a history, instead of a snapshot
---@field place? gait.Vec the player's

---@class gait.Journal
---@field world gait.World
---@field has_news? boolean since the last frame, so that the next is more than a step
---@field private inputs gait.Input[]
---@field private cut? string
local Journal = {}
Journal.__index = Journal

local RELOAD = "reload"

--- Starts listening. Returns the journal, and a frame that holds the world as it is.
---@param world gait.World
---@return gait.Journal
---@return gait.Frame
function Journal.open(world)
  local self = setmetatable({ world = world, cut = "start" }, Journal)
  local first, record = self:frame(), core.record(world, "world")
  record.journals = record.journals or {}
  record.journals[self] = true
  return self, first
end

function Journal:close() core.record(self.world, "world").journals[self] = nil end

---@param input gait.Input
function Journal:note(input)
  self.has_news = true
  if self.cut and self.cut ~= RELOAD then return end
  if input[1] == "cut" then
    self.cut = input[2]
  else
    self.inputs[#self.inputs + 1] = input
  end
end

--- The frame of the tick that has just been stepped.
---@return gait.Frame
function Journal:frame()
  local world, cut = self.world, self.cut
  local frame = { tick = world.tick, inputs = (not cut or cut == RELOAD) and self.inputs or nil }
  if cut then
    frame.cut, frame.snapshot, frame.tuning = cut, world:snapshot(), tuning.values(world)
  end
  self.inputs, self.cut, self.has_news = {}, nil, false
  return frame
end

local APPLY = {
  feed = function(world, ...) world:feed(...) end,
  release = function(world) world:release_controls() end,
  input = external_input.set_input,
  tune = tuning.replace,
}

local INPUT = validator.such_that(
  validator.TABLE,
  "be of a known kind",
  function(input) return APPLY[input[1]] end
)
local TUNING = validator.map(
  validator.STRING,
  validator.map(validator.STRING, validator.map(validator.STRING, validator.ANY))
)

--- What a frame that has been read from a file has to look like.
Journal.FRAME = validator.such_that(
  validator.record {
    tick = validator.INTEGER,
    inputs = validator.maybe(validator.list(INPUT)),
    snapshot = validator.maybe(validator.STRING),
    tuning = validator.maybe(TUNING),
  },
  "have a snapshot and a tuning at a cut",
  function(frame) return not frame.cut or frame.snapshot and frame.tuning end
)

--- Applies a frame's inputs, and steps.
---@param world gait.World
---@param frame gait.Frame
---@param with_tuning? boolean as it was then; otherwise the world's own stays, as its code does
function Journal.step(world, frame, with_tuning)
  for _, input in ipairs(frame.inputs or data.EMPTY) do
    if with_tuning or input[1] ~= "tune" then APPLY[input[1]](world, table.unpack(input, 2)) end
  end
  world:step()
end

--- Takes a world through one frame.
---@param world gait.World
---@param frame gait.Frame
---@param with_tuning? boolean likewise
function Journal.play(world, frame, with_tuning)
  if not frame.cut then return Journal.step(world, frame, with_tuning) end
  if with_tuning then tuning.replace(world, frame.tuning) end
  world:restore(frame.snapshot)
end

return Journal

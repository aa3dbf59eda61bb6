-- Play as a series of frames, from which it can be repeated. Rewind, ghosts and recordings all use it.
local core = require "gait.core"
local data = require "gait.base.data"
local form = require "gait.base.form"
local outside = require "gait.world.outside"
local tuning = require "gait.world.tuning"

--- How the world got to the end of one tick: by `inputs` and a step, or else by `snapshot` alone.
---@class gait.Frame
---@field tick integer
---@field inputs? gait.Input[]
---@field snapshot? string
---@field cut? string why it does not follow from the frame before
---@field tuning? table with a cut
---@field hash? string
---@field era? gait.Era in a history, with a snapshot
---@field place? gait.Vec in a history: the player's

---@class gait.Journal
---@field world gait.World
---@field private inputs gait.Input[]
---@field private cut? string
local Journal = {}
Journal.__index = Journal

--- Starts listening. Gives the journal, and a frame that holds the world as it is.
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
  local kind = input[1]
  if kind == "cut" then
    self.cut = self.cut or input[2]
  elseif not self.cut then
    self.inputs[#self.inputs + 1] = input
  end
end

--- The frame of the tick that has just been stepped.
---@return gait.Frame
function Journal:frame()
  local frame = { tick = self.world.tick, cut = self.cut }
  if self.cut then
    frame.snapshot, frame.tuning = self.world:snapshot(), tuning.values(self.world)
  else
    frame.inputs = self.inputs[1] and self.inputs or nil
  end
  if self.cut or frame.inputs then
    self.inputs, self.cut = {}, nil
  end
  return frame
end

local APPLY = {
  feed = function(world, ...) world:feed(...) end,
  release = function(world) world:release_controls() end,
  input = outside.set_input,
  tune = tuning.replace,
}

local INPUT = form.such_that(
  form.TABLE,
  "be of a known kind",
  function(input) return APPLY[input[1]] end
)
local TUNING = form.map(form.STRING, form.map(form.STRING, form.map(form.STRING, form.ANY)))

--- What a frame that has been read from a file has to look like.
Journal.FRAME = form.such_that(
  form.record {
    tick = form.INTEGER,
    inputs = form.maybe(form.list(INPUT)),
    snapshot = form.maybe(form.STRING),
    tuning = form.maybe(TUNING),
  },
  "have a snapshot and a tuning at a cut",
  function(frame) return not frame.cut or frame.snapshot and frame.tuning end
)

--- Takes a world through one frame.
---@param world gait.World
---@param frame gait.Frame
---@param with_tuning? boolean as it was then; otherwise the world's own stays, as its code does
function Journal.play(world, frame, with_tuning)
  if frame.cut then
    if with_tuning then tuning.replace(world, frame.tuning) end
    return world:restore(frame.snapshot)
  end
  for _, input in ipairs(frame.inputs or data.EMPTY) do
    if with_tuning or input[1] ~= "tune" then APPLY[input[1]](world, table.unpack(input, 2)) end
  end
  world:step()
end

return Journal

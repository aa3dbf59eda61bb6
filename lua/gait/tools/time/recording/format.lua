-- What a recording's file holds. docs/recordings.md gives the layout.
local Journal = require "gait.tools.time.journal"
local validator = require "gait.base.validator"

local INTEGER, NUMBER, STRING = validator.INTEGER, validator.NUMBER, validator.STRING
local list, map, maybe, record = validator.list, validator.map, validator.maybe, validator.record

local format = {
  MAGIC = "GAITPLAY",
  NUMBER = 2,
  BLOCK = "<I4i8", -- the length and hash of what follows
  SAMPLE = "<i8ddd", -- a tick's checksum and its player's position, or NaN
}

format.SAMPLE_BYTES = format.SAMPLE:packsize()

---@class gait.RecordedFrame: gait.Frame
---@field tick integer
---@field checksum? integer
---@field hash? string
---@field meshes? table<integer, gait.PackedMesh|true> with a cut, by hash; true for as at the last cut

--- Some ticks in a row, with no reload but at the first.
---@class gait.RecordingBlock
---@field checks string a sample for each tick
---@field frames table<integer, gait.RecordedFrame> by place, for those that are more than a step
---@field files? gait.ContentHashes of those that were first read in these ticks
---@field is_reloaded? boolean `files` has all that the world had read

local PATH = validator.such_that(STRING, "be a path", function(path) return not path:find "\0" end)

--- Format 1 has only `scene`, `mods` and `release`.
format.HEADER = record {
  scene = maybe(PATH),
  project = maybe(PATH),
  mods = list(PATH),
  scripts = maybe(list(PATH)),
  rig = maybe(PATH),
  tuning = maybe(PATH),
  tick_rate = maybe(NUMBER),
  gravity = maybe(NUMBER),
  seed = maybe(INTEGER),
  release = STRING,
  simulation = maybe(INTEGER),
}

local FLOATS = record { floats = STRING, columns = maybe(INTEGER), spacing = maybe(NUMBER) }

local function MESH(packed)
  return packed ~= true and type(packed) ~= "string" and FLOATS(packed) or nil
end

local EXTRAS = record { hash = maybe(STRING), meshes = maybe(map(INTEGER, MESH)) }

local function FRAME(frame) return Journal.FRAME(frame) or EXTRAS(frame) end

--- By format number.
---@type gait.Validator[]
format.BLOCKS = {
  validator.such_that(list(FRAME), "hold a frame", next),
  validator.such_that(
    record { checks = STRING, frames = map(INTEGER, FRAME), files = maybe(map(PATH, maybe(INTEGER))) },
    "hold whole samples",
    function(block) return block.checks ~= "" and #block.checks % format.SAMPLE_BYTES == 0 end
  ),
}

return format

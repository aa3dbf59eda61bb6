-- Reads what an ability's `links` gives: the moves by which it might cross from one floor to another.
local core = require "gait.core"
local data = require "gait.base.data"
local problem = require "gait.base.problem"
local schema = require "gait.base.schema"

local moves = {}

local MAX_MOVES = 16 -- of one ability
local METRES = { type = "number", min = 0, max = 1e4 }
local BOUND = { type = "number" }

local KEYS = {
  name = { type = "string" },
  rise = { type = "raw_table" },
  distance = { type = "raw_table" },
  glide_ratio = { type = "number", min = 0, max = 1e4 },
  way = { type = "string", choices = { "air", "over", "under", "any", "lift" } },
  obstacle = METRES,
  from = { type = "names" },
  beyond = { type = "names" },
  run_up = { type = "number", min = 0, max = 100 },
  cost = METRES,
  style = { type = "raw" },
}

local DEFAULTS = { way = "air", glide_ratio = 0, run_up = 0, cost = 2 }

local function read_range(move, key, origin)
  local range = move[key] or move.way == "lift" and { 0, 0 } or data.EMPTY
  if not data.is_list(range) or #range ~= 2 then
    problem.raise(origin, "links", "a move needs '%s', as { least, most } in metres", key)
  end
  local low, high =
    schema.check(BOUND, range[1], key, origin), schema.check(BOUND, range[2], key, origin)
  return { low, high }
end

local function read(given, instance, origin)
  local move = data.merge(
    { name = instance.name },
    DEFAULTS,
    schema.check_table(KEYS, given, "a move", origin)
  )
  move.rise, move.distance = read_range(move, "rise", origin), read_range(move, "distance", origin)
  move.ability, move.obstacle = instance.name, move.obstacle or math.max(move.rise[2], 0)
  local is_plain, message = pcall(core.encode, instance.owner.world, move.style or false, true)
  if not is_plain then problem.raise(origin, "style", "'style' must be plain data: %s", message) end
  return move
end

--- To be run as one of the ability's callbacks.
---@param self table
---@param instance gait.Instance
---@return gait.Move[] moves with every default filled in, and their `ability`
function moves.of(self, instance)
  local definition = instance.script.definition
  local given, list = definition.callbacks.links(self, instance.owner) or {}, {}
  if type(given) ~= "table" or not data.is_list(given) or #given > MAX_MOVES then
    local format = "links must give a list of at most %d moves, not %s"
    problem.raise(definition.origin, "links", format, MAX_MOVES, core.show(given))
  end
  for index, move in ipairs(given) do
    list[index] = read(move, instance, definition.origin)
  end
  return list
end

return moves

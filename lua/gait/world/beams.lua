-- Reading what an author gives for a beam of the world's.
local core = require "gait.core"
local data = require "gait.base.data"
local problem = require "gait.base.problem"
local runaways = require "gait.authoring.scripts.runaways"
local schema = require "gait.base.schema"
local setup = require "gait.world.setup"

local beams = {}

local KEYS =
  data.merge({ name = core.body_keys.name, visible = core.body_keys.visible }, core.beam_keys)

---@param world gait.WorldRecord
---@param given table?
---@return gait.Beam
function beams.add(world, given)
  local options = schema.check_table(KEYS, given, "beam")
  for _, key in ipairs { "from", "to" } do
    local target = options[key]
    if target and core.type(target) ~= "vec" and target.world ~= world.handle then
      problem.raise(nil, key, "'%s' in beam belongs to another world", key)
    end
  end
  if world.building then
    local hash = core.hash_bytes(core.encode(world.handle, options))
    local key, earlier = setup.claim(world, ("beam %x"):format(hash))
    if earlier then return earlier end
    options.setup_key = key
  end
  local beam = problem.unless_refused(nil, nil, core.add_beam(world.handle, options))
  setup.keep(world, beam, options.setup_key)
  runaways.note_made(world, beam)
  return beam
end

return beams

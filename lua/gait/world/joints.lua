-- Reading what an author gives for a hinge, a slider or a rope.
local core = require "gait.core"
local data = require "gait.base.data"
local problem = require "gait.base.problem"
local runaways = require "gait.authoring.scripts.runaways"
local schema = require "gait.base.schema"
local setup = require "gait.world.setup"

local joints = {}

local ENDS, KEYS = { "body", "other" }, {}
for kind, declared in next, core.joint_keys do
  KEYS[kind] = data.merge({}, declared)
  KEYS[kind].setup_key = nil
end

--- Setup gives points as it placed the bodies. Those that a reload has kept may have moved since, so
--- they are put back for a moment.
local function add_as_placed(world, kind, options)
  local placed, moved = world.building and world.building.placed or data.EMPTY, {}
  for _, key in ipairs(ENDS) do
    local body = options[key]
    local pose = placed[body]
    if pose and not body.removed and body.position == pose.found_at then
      table.insert(moved, 1, { body, body.position, body.rotation })
      body:teleport(pose.position or core.vec(), pose.rotation or core.quat())
    end
  end
  local joint, message = core.add_joint(world.handle, kind, options)
  for _, was in ipairs(moved) do
    was[1]:teleport(was[2], was[3])
  end
  return joint, message
end

---@param world gait.WorldRecord
---@param kind "hinge"|"slider"|"rope"
---@param given table?
---@return gait.Joint
function joints.add(world, kind, given)
  local options = schema.check_table(KEYS[kind], given, kind)
  for _, key in ipairs(ENDS) do
    if options[key] and options[key].world ~= world.handle then
      problem.raise(nil, key, "'%s' in %s belongs to another world", key, kind)
    end
  end
  if world.building then
    local hash = core.hash_bytes(core.encode(world.handle, options))
    local key, earlier = setup.claim(world, ("%s %x"):format(kind, hash))
    if earlier and not earlier.removed then return earlier end
    options.setup_key = key
  end
  local joint = problem.unless_refused(nil, nil, add_as_placed(world, kind, options))
  setup.keep(world, joint, options.setup_key)
  runaways.note_made(world, joint)
  return joint
end

return joints

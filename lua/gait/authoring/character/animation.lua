-- A character's animator, built once for each rig that plays it.
local Lists = require "gait.authoring.animator.lists"
local core = require "gait.core"
local data = require "gait.base.data"
local problem = require "gait.base.problem"
local rigs = require "gait.authoring.animator.rig"

local animation = {}

---@class gait.Animation
---@field rig gait.Rig
---@field lists gait.AnimatorLists
---@field native userdata

local AT_REST = Lists.read { states = { { "rest" } } }

--- Reading and building an animator is most of a reload's work, so one that is as it was is kept.
local function read_lists(world, key, definition)
  local is_plain, content =
    pcall(core.encode, world.handle, { definition.source, definition.origin })
  local earlier = world.animator_lists[key]
  if is_plain and earlier and earlier.content == content then return earlier.lists end
  local lists = Lists.read(definition.source, definition.origin)
  world.animator_lists[key] = { content = content, lists = lists }
  return lists
end

local function lists_for(catalog, resolved)
  local key = resolved.animator and resolved.animator.key
    or resolved.animator == nil and resolved.rig.shipped
  if not key then return AT_REST end
  local script = catalog:get("animator", key)
  script.checked = script.checked or read_lists(catalog.world, key, script.definition)
  return script.checked
end

local function build(world, rig, lists)
  lists:check_against(rig)
  local native, message, index = core.build_animator(world.handle, rig.model, lists)
  if not native then
    local node = lists.nodes[index]
    problem.raise(
      lists.origin,
      node and (node.clip or lists.states[node.state].name) or "feet",
      "%s",
      message
    )
  end
  return { rig = rig, lists = lists, native = native }
end

--- Loads and checks all that the resolved spec's rig and animator need. Nil if it has no rig.
---@param catalog gait.Catalog
---@param resolved gait.Spec
---@return gait.Animation?
function animation.of(catalog, resolved)
  if resolved.animator and resolved.rig == nil then
    problem.raise(nil, "animator", "an animator needs a rig")
  end
  if not resolved.rig then return nil end
  local rig, lists = rigs.load(catalog, resolved.rig), lists_for(catalog, resolved)
  local built = catalog.world.animations[rig] or setmetatable({}, { __mode = "k" })
  catalog.world.animations[rig] = built
  built[lists] = built[lists] or build(catalog.world, rig, lists)
  return built[lists]
end

function core.members.character.playing(handle, layer_name)
  local lists = (core.archetype(handle).animation or data.EMPTY).lists
  if not lists then return nil end
  local numbers = lists.layer_numbers
  local layer = numbers[layer_name or "base"] or problem.unknown(nil, "layer", layer_name, numbers)
  local state, clip, phase = core.playing(handle, layer)
  return lists.states[state].name, clip, phase
end

return animation

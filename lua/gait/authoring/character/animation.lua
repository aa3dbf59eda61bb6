-- A character's animator, built once for each rig that plays it.
local Lists = require "gait.authoring.animator.lists"
local core = require "gait.core"
local extension = require "gait.authoring.animator.extension"
local problem = require "gait.base.problem"
local retargeting = require "gait.authoring.character.retargeting"

local animation = {}

---@class gait.Animation
---@field rig gait.Rig
---@field lists gait.AnimatorLists
---@field native userdata

local AT_REST = Lists.read { states = { { "rest" } } }

--- Reading and building an animator is most of a reload's work, so one that is as it was is kept.
local function read_lists(world, key, source, origin)
  local is_plain, content = pcall(core.encode, world.handle, { source, origin })
  local earlier = world.animator_lists[key]
  if is_plain and earlier and earlier.content == content then return earlier.lists end
  local lists = Lists.read(source, origin)
  world.animator_lists[key] = { content = content, lists = lists }
  return lists
end

--- A base is checked by itself first, so that its faults are reported in its own file.
---@param above gait.Script[] those that build on it, the outermost first
---@return gait.AnimatorLists
function animation.lists_of(catalog, script, above)
  if script.checked then return script.checked end
  local source, origin = script.definition.source, script.definition.origin
  if source[1] ~= nil then
    local entry, base = catalog:entry("animator", { source[1] }, origin)
    local names = {}
    above[#above + 1] = script
    for _, other in ipairs(above) do
      if other == base or names[1] then names[#names + 1] = other.name end
    end
    if names[1] then
      local format = "an animator cannot build on itself: %s -> %s"
      problem.raise(origin, entry.key, format, table.concat(names, " -> "), base.name)
    end
    source = extension.merge(animation.lists_of(catalog, base, above).source, source, origin)
  end
  script.checked = read_lists(catalog.world, script.key, source, origin)
  return script.checked
end

local function lists_for(catalog, resolved)
  local key = resolved.animator and resolved.animator.key
    or resolved.animator == nil and resolved.rig.shipped
  if not key then return AT_REST end
  return animation.lists_of(catalog, catalog:get("animator", key), {})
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
  local lists = lists_for(catalog, resolved)
  local rig = retargeting.rig_for(catalog, resolved, lists)
  local built = catalog.world.animations[rig] or setmetatable({}, { __mode = "k" })
  catalog.world.animations[rig] = built
  built[lists] = built[lists] or build(catalog.world, rig, lists)
  return built[lists]
end

return animation

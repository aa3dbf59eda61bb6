-- Gives a character's model the shipped humanoid's clips, where its animator needs them.
local data = require "gait.base.data"
local kinds = require "gait.authoring.scripts.kinds"
local portable = require "gait.authoring.portable"
local rigs = require "gait.authoring.animator.rig"

local retargeting = {}

local HUMANOID = { shipped = "humanoid", clips = {}, props = {} }

--- An animator that names this many of them is written for a humanoid. With fewer, a rig that is
--- none has only misspelt its own "idle".
local MANY_CLIPS = 8

--- A model that is this many times taller or shorter than its character is in some other unit.
local MAX_MISFIT = 2

local function height_of(resolved)
  return (resolved.motor or data.EMPTY).height or kinds.motor.settings.height.default
end

--- How many clips the animator names that the shipped humanoid has and the rig lacks.
local function count_wanted(catalog, rig, lists)
  local count = 0
  for _, node in ipairs(lists.nodes) do
    local is_lacking = node.clip and not rig.clips[node.clip]
    if is_lacking and rigs.load(catalog, HUMANOID).clips[node.clip] then count = count + 1 end
  end
  return count
end

--- The rig that plays an animator for a character.
---@param catalog gait.Catalog
---@param resolved gait.Spec one that has a rig
---@param lists gait.AnimatorLists
---@return gait.Rig
function retargeting.rig_for(catalog, resolved, lists)
  local spec = resolved.rig --[[@as gait.RigSpec]]
  local rig = rigs.load(catalog, spec)
  if count_wanted(catalog, rig, lists) < (rig.facts.humanoid and 1 or MANY_CLIPS) then
    return rig
  end
  spec = data.copy(spec)
  table.insert(spec.clips, { path = rigs.shipped_path(HUMANOID.shipped), fills_gaps = true })
  local height = height_of(resolved)
  local misfit = math.max(rig.facts.height / height, height / rig.facts.height)
  if not (spec.scale or spec.height) and misfit > MAX_MISFIT then spec.height = height end
  return rigs.load(catalog, spec)
end

--- Changes a character's spec to have another model, fitted to its height. The model takes the
--- clips and props of the rig that it replaces.
---@param catalog gait.Catalog
---@param spec gait.Spec
---@param resolved gait.Spec what that came to
---@param path string
function retargeting.replace_rig(catalog, spec, resolved, path)
  local old = data.copy(resolved.rig or HUMANOID)
  if old.shipped ~= HUMANOID.shipped then
    local own = old.path or rigs.shipped_path(old.shipped)
    local is_animated = next(rigs.load(catalog, { path = own, clips = {}, props = {} }).clips)
    if is_animated then table.insert(old.clips, 1, { path = own, humanoid = old.humanoid }) end
  end
  spec.rig = {
    path = portable.name(catalog.world, path, path),
    height = height_of(resolved),
    clips = old.clips,
    props = old.props,
  }
  if resolved.animator == nil and old.shipped or not resolved.rig then
    spec.animator = catalog:entry("animator", old.shipped)
  end
end

return retargeting

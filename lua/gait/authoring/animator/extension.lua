-- An animator that builds on another: laying its table over its base's. What is malformed is passed
-- on as it is, for the lists to report.
local core = require "gait.core"
local data = require "gait.base.data"
local problem = require "gait.base.problem"

local extension = {}

local function name_of(item) return type(item) == "table" and item[1] or nil end

local function find(list, matches)
  for index, item in ipairs(list) do
    if matches(item) then return index end
  end
end

--- Each of `own` takes the place of the item of the same name, or else goes at the end.
---@param combine fun(base: table, own: table): table
local function merge_named(base, own, combine)
  if not data.is_list(own) then return own end
  local merged, replaced = data.merge({}, base), {}
  for _, item in ipairs(own) do
    local name = name_of(item)
    local index = name and find(base, function(other) return name_of(other) == name end)
    if index and not replaced[index] then
      merged[index], replaced[index] = combine(base[index], item), true
    else
      merged[#merged + 1] = item
    end
  end
  return merged
end

local function as_list(names) return type(names) == "table" and names or { names } end

local function same_rule(a, b)
  return a.to == b.to
    and a.when == b.when
    and data.to_source(as_list(a.from)) == data.to_source(as_list(b.from))
end

local function is_default(rule) return not (rule.when or rule.from) end

--- The index of the base's transition that a new one goes ahead of.
local function place_of(rule, base, origin)
  local target = rule.before or rule.after
  if not target then return is_default(rule) and (find(base, is_default) or #base + 1) or 1 end
  if rule.before and rule.after then
    problem.raise(origin, "after", "a transition may have 'before' or 'after', but not both")
  end
  local place, targets = nil, {}
  for index, other in ipairs(base) do
    targets[other.to] = true
    if other.to == target then place = rule.after and index + 1 or place or index end
  end
  if place then return place end
  local format, name = "the base animator has no transition to '%s'%s", tostring(target)
  problem.raise(origin, name, format, name, core.suggest(name, targets))
end

local function merge_transitions(base, own, origin)
  if not data.is_list(own) then return own end
  local kept, ahead = data.merge({}, base), {}
  for _, rule in ipairs(own) do
    if type(rule) ~= "table" then return own end
    local same = find(base, function(other) return same_rule(rule, other) end)
    local plain = data.merge({}, rule)
    plain.before, plain.after = nil, nil
    if same and not (rule.before or rule.after) then
      kept[same] = plain
    else
      if same then kept[same] = false end
      local place = place_of(rule, base, origin)
      ahead[place] = ahead[place] or {}
      table.insert(ahead[place], plain)
    end
  end
  local merged = {}
  for index = 1, #base + 1 do
    for _, rule in ipairs(ahead[index] or data.EMPTY) do
      merged[#merged + 1] = rule
    end
    merged[#merged + 1] = kept[index] or nil
  end
  return merged
end

local function merge_layer(base, own, origin)
  local merged = data.merge({}, base, own)
  if own.states then
    merged.states = merge_named(base.states, own.states, function(_, state) return state end)
  end
  if own.transitions then
    merged.transitions = merge_transitions(base.transitions or data.EMPTY, own.transitions, origin)
  end
  return merged
end

--- The table of an animator that stands alone.
---@param base table one that stands alone, and has been checked
---@param own table
---@param origin gait.Origin? of `own`
---@return table
function extension.merge(base, own, origin)
  local merged = merge_layer(base, own, origin)
  merged[1] = nil
  if own.layers then
    local function combine(lower, upper) return merge_layer(lower, upper, origin) end
    merged.layers = merge_named(base.layers or data.EMPTY, own.layers, combine)
  end
  if own.parameters then
    local added = as_list(own.parameters)
    merged.parameters = data.merge({}, as_list(base.parameters))
    table.move(added, 1, #added, #merged.parameters + 1, merged.parameters)
  end
  if type(own.smoothing) == "table" then
    merged.smoothing = data.merge({}, base.smoothing, own.smoothing)
  end
  return merged
end

return extension

-- Clips, blends and choices, flattened into an animator's list of nodes.
local core = require "gait.core"
local data = require "gait.base.data"
local problem = require "gait.base.problem"
local schema = require "gait.base.schema"

local motions = {}

--- A clip has `clip`, a blend `x`, and a choice `parameter`. Numbers refer to the animator's lists.
---@class gait.AnimatorNode
---@field path string the names of its layer and state, and the choices that lead to it
---@field state integer
---@field place? number[] its `at`, or the value for which it is chosen
---@field first_child? integer
---@field child_count? integer
---@field x? integer
---@field y? integer
---@field parameter? string
---@field clip? string
---@field loop? boolean
---@field rate? number
---@field reverse? boolean
---@field mirror? boolean
---@field relative_to? string
---@field offset? number
---@field speed? number[]
---@field events? { name: string, time: number }[]

local MAX_NODES, MAX_BLEND_POINTS, MAX_BLEND_DEPTH, MAX_DEPTH = 10000, 64, 3, 16
local RAW, NUMBER = { type = "raw" }, { type = "number", min = -1e6, max = 1e6 }
local OTHER_SIDE = {}
for left, right in pairs { l = "r", L = "R", left = "right", Left = "Right", LEFT = "RIGHT" } do
  OTHER_SIDE[left], OTHER_SIDE[right] = right, left
end

--- What a state, blend or choice hands down to its clips.
motions.settings = {
  rate = { type = "number", min = 0.001, max = 1000 },
  reverse = { type = "boolean" },
  mirror = { type = "boolean" },
  relative_to = { type = "string" },
  offset = { type = "number", min = 0, max = 1 },
  speed = RAW,
  events = { type = "raw_table" },
}
local CLIP = data.merge({ { type = "string" }, at = RAW }, motions.settings)
local BLEND = data.merge({ blend = { type = "names" }, at = RAW }, motions.settings)
local CHOICE = data.merge({ choose = { type = "string" } }, motions.settings)

--- One number or a list of them, as a list.
local function numbers(given, key, origin)
  local list = data.is_list(given) and data.merge({}, given) or { given }
  for _, number in ipairs(list) do
    schema.check(NUMBER, number, key, origin)
  end
  return list
end

local function read_speed(given, origin)
  local speed = numbers(given, "speed", origin)
  if #speed == 1 then return { 0, speed[1] } end
  if #speed ~= 2 then problem.raise(origin, "speed", "'speed' must be a number, or { x, y }") end
  return speed
end

local function read_events(inherited, given, origin)
  local events = data.merge({}, inherited)
  for name, times in data.sorted(given or data.EMPTY) do
    if type(name) ~= "string" then
      problem.raise(origin, "events", "each of events needs a name: { footstep = 0.1 }")
    elseif core.standard_events[name] then
      problem.raise(origin, name, "'%s' is an event that Gait sends; choose another name", name)
    end
    for _, time in ipairs(numbers(times, name, origin)) do
      events[#events + 1] = { name = name, time = time }
    end
  end
  return events
end

--- Exchanges the words for left and right in a name such as "step_l" or "leftFoot".
local function other_side(name)
  local marked = name:gsub("(%l)(%u)", "%1\0%2")
  return (marked:gsub("%a+", OTHER_SIDE):gsub("\0", ""))
end

--- Events describe a clip as it is in its file, so its mirror image has those of the other side.
local function mirrored_events(events)
  local mirrored = {}
  for index, event in ipairs(events) do
    mirrored[index] = { name = other_side(event.name), time = event.time }
  end
  return mirrored
end

--- Rates multiply, events add up, and two mirrors cancel. Any other setting replaces the one from
--- outside.
local function inherit(outer, own, origin)
  local settings = data.merge(
    {},
    outer,
    { reverse = own.reverse, offset = own.offset, relative_to = own.relative_to }
  )
  if own.mirror then settings.mirror = not outer.mirror end
  settings.rate = schema.check(CLIP.rate, (outer.rate or 1) * (own.rate or 1), "rate", origin)
  settings.events = read_events(outer.events, own.events, origin)
  if own.speed ~= nil then settings.speed = read_speed(own.speed, origin) end
  return settings
end

--- Parts a table into its named keys, and its numbered items in order.
local function part(given)
  local keys, items = {}, {}
  for key, value in data.sorted(given) do
    if math.type(key) == "integer" then
      items[#items + 1] = { key = key, motion = value }
    else
      keys[key] = value
    end
  end
  return keys, items
end

---@param lists gait.AnimatorLists
local function add_node(lists, node)
  if #lists.nodes == MAX_NODES then
    problem.raise(lists.origin, "states", "an animator may hold at most %d motions", MAX_NODES)
  end
  lists.nodes[#lists.nodes + 1] = node
  return node
end

local fill

local function fill_children(lists, node, items, settings, nesting)
  node.first_child, node.child_count = #lists.nodes + 1, #items
  for _, item in ipairs(items) do
    item.node = add_node(lists, { state = node.state, path = node.path })
    if node.parameter then
      item.node.path, item.node.place = node.path .. "/" .. item.key, { item.key }
    end
  end
  for _, item in ipairs(items) do
    fill(lists, item.node, item.motion, settings, nesting)
  end
end

local function fill_blend(lists, node, own, items, settings, nesting)
  local origin, axes = lists.origin, own.blend
  if #axes < 1 or #axes > 2 then
    problem.raise(origin, "blend", "a blend follows one parameter, or a list of two")
  elseif #items < 1 or #items > MAX_BLEND_POINTS then
    problem.raise(origin, axes[1], "a blend needs from 1 to %d motions", MAX_BLEND_POINTS)
  elseif nesting.blends == MAX_BLEND_DEPTH then
    problem.raise(origin, axes[1], "blends may nest %d deep at most", MAX_BLEND_DEPTH)
  end
  node.x, node.y = lists:input(axes[1]), axes[2] and lists:input(axes[2])
  local inner = { depth = nesting.depth + 1, blends = nesting.blends + 1, axes = axes }
  fill_children(lists, node, items, settings, inner)
end

local function fill_choice(lists, node, own, items, settings, nesting)
  local origin = lists.origin
  if nesting.axes then
    problem.raise(origin, own.choose, "a choice cannot be inside a blend; put it outside")
  elseif #items == 0 then
    problem.raise(origin, own.choose, "a choice needs motions, each under its value: [0] = ...")
  elseif nesting.depth == MAX_DEPTH then
    problem.raise(origin, own.choose, "choices may nest %d deep at most", MAX_DEPTH)
  end
  node.parameter = lists:parameter(own.choose)
  fill_children(lists, node, items, settings, { depth = nesting.depth + 1, blends = 0 })
end

local function read_position(lists, own, axes)
  local origin, word = lists.origin, own[1] or "at"
  local place = own.at ~= nil and numbers(own.at, "at", origin) or nil
  if place and not axes then problem.raise(origin, word, "'at' belongs inside a blend") end
  if place and #place ~= #axes then
    problem.raise(origin, word, "'at' needs one number for each of the blend's parameters")
  end
  for _, axis in ipairs(place and data.EMPTY or axes or data.EMPTY) do
    if not core.animator_parameters[axis] then
      problem.raise(origin, own[1] or axis, "each motion of a blend over '%s' needs an 'at'", axis)
    end
  end
  return place
end

function fill(lists, node, given, outer, nesting)
  local origin = lists.origin
  if type(given) == "string" then given = { given } end
  if type(given) ~= "table" or not (given.blend or given.choose or type(given[1]) == "string") then
    local format =
      "a motion is a clip's name, { name, ... }, { blend = ... } or { choose = ... }, not %s"
    problem.raise(origin, lists.states[node.state].name, format, core.show(given))
  end
  local keys, items = part(given)
  local own = given.blend and schema.check_table(BLEND, keys, "a blend", origin)
    or given.choose and schema.check_table(CHOICE, keys, "a choice", origin)
    or schema.check_table(CLIP, given, ("the clip '%s'"):format(given[1]), origin)
  local settings = inherit(outer, own, origin)
  if own.choose then return fill_choice(lists, node, own, items, settings, nesting) end
  node.place = read_position(lists, own, nesting.axes) or node.place
  if own.blend then return fill_blend(lists, node, own, items, settings, nesting) end
  data.merge(node, settings, { clip = own[1] })
  if node.mirror then node.events = mirrored_events(node.events) end
end

--- Adds the motion of the newest state, and returns the number of its node.
---@param lists gait.AnimatorLists
---@param state table as its author wrote it, checked
---@param path string
---@return integer
function motions.add(lists, state, path)
  local node = add_node(lists, { state = #lists.states, path = path })
  local index = #lists.nodes
  local settings = inherit({ loop = state.loop }, state, lists.origin)
  if state[2] ~= nil then fill(lists, node, state[2], settings, { depth = 0, blends = 0 }) end
  return index
end

return motions

-- Checks an animator's definition, and flattens it into the lists that C builds it from. They hold
-- clips and joints by name, and so suit any rig.
local conditions = require "gait.authoring.animator.conditions"
local core = require "gait.core"
local data = require "gait.base.data"
local motions = require "gait.authoring.animator.motions"
local problem = require "gait.base.problem"
local schema = require "gait.base.schema"

---@class gait.AnimatorLists
---@field origin? gait.Origin
---@field source table what they were read from, for another animator to build on
---@field parameters table<string, any> all that it may name
---@field smoothing table<string, number>
---@field inputs { parameter: string, smoothing: number? }[] what blends and layers follow
---@field nodes gait.AnimatorNode[]
---@field states { name: string, layer: integer, node: integer, loop: boolean }[]
---@field layers { name: string, mask: string[]?, additive: boolean?, rules: table[] }[]
---@field layer_numbers table<string, integer>
---@field legs { ankle: string, knee: string?, hip: string? }[]
---@field rule_count integer
---@field ik boolean
---@field reach? number
---@field stride_warping boolean
---@field orientation_warping boolean
---@field lean number
---@field look string[] the joints that look_at turns
---@field look_yaw? number
---@field look_pitch? number
---@field footstep_event? string what to send for each footfall
local Lists = {}
Lists.__index = Lists

local MAX_LAYERS, MAX_INPUTS, MAX_RULES = 6, 16, 10000
local DEFAULT_FADE = 0.2
--- These can cross a whole blend in a tick or two, so a state that they blend has a blend_time.
local QUICK_PARAMETERS = {
  "horizontal",
  "forward",
  "speed",
  "yaw_rate",
  "travel",
  "travel_x",
  "travel_y",
  "rise",
  "moving",
  "grounded",
  "aiming",
  "height",
}
local DEFAULT_BLEND_TIME = 0.15
local FOOTSTEP = "footstep"
--- A state that is blended by one of these parameters has that setting by default.
local MATCHED_BY = { match_turn = "yaw_rate", match_direction = "travel_x" }
local OF_STATE = data.set { "time", "phase", "finished" }

local RAW, TABLE, NAMES = { type = "raw" }, { type = "raw_table" }, { type = "names" }
local STRING, BOOLEAN = { type = "string" }, { type = "boolean" }
local SHARE, SECONDS = { type = "number", min = 0, max = 1 }, { type = "number", min = 0, max = 60 }
local ANIMATOR = {
  name = STRING,
  summary = STRING,
  parameters = NAMES,
  smoothing = TABLE,
  states = TABLE,
  transitions = TABLE,
  layers = TABLE,
  feet = TABLE,
  ik = RAW,
  warping = RAW,
  look = TABLE,
}
local LAYER =
  { STRING, mask = NAMES, additive = BOOLEAN, weight = RAW, states = TABLE, transitions = TABLE }
local STATE = data.merge({}, motions.settings, {
  STRING,
  RAW,
  loop = BOOLEAN,
  match_speed = BOOLEAN,
  match_turn = BOOLEAN,
  match_direction = BOOLEAN,
  ik = BOOLEAN,
  aim = { type = "string", choices = { "hands", "hand_l", "hand_r" } },
  progress = STRING,
  blend_time = SECONDS,
  rate = RAW,
})
local TRANSITION = {
  from = NAMES,
  to = STRING,
  when = STRING,
  fade = SECONDS,
  cross_fade = BOOLEAN,
  phase = SHARE,
  sync = BOOLEAN,
  restart = BOOLEAN,
}
local FOOT = { STRING, knee = STRING, hip = STRING }
local AIM_SIDES = { hand_l = -1, hands = 0, hand_r = 1 }
local MAX_LOOK_JOINTS = 16
local LOOK = {
  yaw = { type = "number", min = 0, max = 140 },
  pitch = { type = "number", min = 0, max = 75 },
}
local IK = { reach = { type = "number", min = 0.001, max = 100 } }
local WARPING =
  { stride = BOOLEAN, orientation = BOOLEAN, lean = { type = "number", min = 0, max = 3 } }
local NO_WARPING = { stride = false, orientation = false, lean = 0 }

---@param name string
---@param word? string what to look for in the source, if not the name
---@return string name
function Lists:parameter(name, word)
  if self.parameters[name] ~= nil then return name end
  local format = "unknown animator parameter '%s' (your own go in 'parameters')%s"
  problem.raise(self.origin, word or name, format, name, core.suggest(name, self.parameters))
  return name
end

---@param name string
---@return integer
function Lists:input(name)
  for index, input in ipairs(self.inputs) do
    if input.parameter == name then return index end
  end
  if #self.inputs == MAX_INPUTS then
    problem.raise(self.origin, name, "blends may follow at most %d parameters", MAX_INPUTS)
  end
  table.insert(self.inputs, { parameter = self:parameter(name), smoothing = self.smoothing[name] })
  return #self.inputs
end

local function items_of(self, list, key)
  if list and not data.is_list(list) then
    problem.raise(self.origin, key, "'%s' must be a list", key)
  end
  return ipairs(list or data.EMPTY)
end

--- `taken` holds the names so far, each with its number.
local function claim_name(self, name, noun, taken, number)
  if not name then problem.raise(self.origin, noun .. "s", "a %s starts with its name", noun) end
  if taken[name] then problem.raise(self.origin, name, "two %ss are named '%s'", noun, name) end
  taken[name] = number
end

--- Whether the motion that starts at a node, and ends the list, is blended by a parameter.
local function blends_by(self, first, parameter)
  for index = first, #self.nodes do
    local node = self.nodes[index]
    for _, input in ipairs { node.x, node.y } do
      if self.inputs[input].parameter == parameter then return true end
    end
  end
  return false
end

local function add_state(self, given, layer, numbers)
  local state = schema.check_table(STATE, given, "a state", self.origin)
  claim_name(self, state[1], "state", numbers, #self.states + 1)
  state.loop = state.loop ~= false
  local listed = {
    name = state[1],
    layer = #self.layers,
    loop = state.loop,
    match_speed = state.match_speed,
    ik = state.ik ~= false,
    aim_side = AIM_SIDES[state.aim],
    progress = state.progress and self:input(state.progress),
  }
  if type(state.rate) == "string" then
    listed.rate, state.rate = self:input(state.rate), nil
  elseif state.rate ~= nil then
    schema.check(motions.settings.rate, state.rate, "rate", self.origin)
  end
  if listed.match_speed == nil then listed.match_speed = state.loop and not listed.rate end
  table.insert(self.states, listed)
  listed.node = motions.add(self, state, layer.name .. "/" .. state[1])
  for setting, parameter in next, MATCHED_BY do
    listed[setting] = state[setting]
    if state[setting] == nil then listed[setting] = blends_by(self, listed.node, parameter) end
  end
  listed.blend_time = state.blend_time
  for _, parameter in ipairs(QUICK_PARAMETERS) do
    if not listed.blend_time and blends_by(self, listed.node, parameter) then
      listed.blend_time = DEFAULT_BLEND_TIME
    end
  end
end

local function add_transitions(self, given, layer, numbers)
  local origin = self.origin
  local transition = schema.check_table(TRANSITION, given, "a transition", origin)
  local function number_of(name)
    return numbers[name] or problem.unknown(origin, "state", name, numbers)
  end
  if not transition.to then problem.raise(origin, "transitions", "a transition needs a 'to'") end
  transition.to, transition.fade = number_of(transition.to), transition.fade or DEFAULT_FADE

  for _, tests in ipairs(conditions.read(transition.when, origin)) do
    for _, test in ipairs(tests) do
      if not OF_STATE[test.parameter] then self:parameter(test.parameter, transition.when) end
    end
    for _, from in ipairs(transition.from or { false }) do
      local rule = data.merge({}, transition, { tests = tests, from = from and number_of(from) })
      table.insert(layer.rules, rule)
      self.rule_count = self.rule_count + 1
      if self.rule_count > MAX_RULES then
        problem.raise(origin, "transitions", "there may be at most %d transitions", MAX_RULES)
      end
    end
  end
end

local function add_layer(self, layer, given)
  layer.first_state, layer.rules = #self.states + 1, {}
  table.insert(self.layers, layer)
  local numbers = {}
  for _, state in items_of(self, given.states, "states") do
    add_state(self, state, layer, numbers)
  end
  if not next(numbers) then
    problem.raise(self.origin, "states", "'states' needs at least one state")
  end
  for _, transition in items_of(self, given.transitions, "transitions") do
    add_transitions(self, transition, layer, numbers)
  end
end

local function add_upper_layer(self, source)
  local given = schema.check_table(LAYER, source, "a layer", self.origin)
  local layer = { name = given[1], mask = given.mask, additive = given.additive }
  claim_name(self, layer.name, "layer", self.layer_numbers, #self.layers + 1)
  if not layer.mask and not layer.additive then
    problem.raise(self.origin, layer.name, "a layer needs a 'mask'")
  end
  if #self.layers == MAX_LAYERS then
    problem.raise(
      self.origin,
      layer.name,
      "there may be at most %d layers above the base",
      MAX_LAYERS - 1
    )
  end
  if type(given.weight) == "string" then
    layer.weight_input = self:input(given.weight)
  elseif given.weight ~= nil then
    layer.weight = schema.check(SHARE, given.weight, "weight", self.origin)
  end
  add_layer(self, layer, given)
end

local function sends(self, name)
  for _, node in ipairs(self.nodes) do
    for _, event in ipairs(node.events or data.EMPTY) do
      if event.name == name then return true end
    end
  end
  return false
end

local function add_feet(self, given)
  local origin = self.origin
  for index, item in items_of(self, given.feet, "feet") do
    local foot =
      schema.check_table(FOOT, type(item) == "string" and { item } or item, "a foot", origin)
    if not foot[1] then
      problem.raise(origin, "feet", "a foot starts with the name of its ankle")
    end
    self.legs[index] = { ankle = foot[1], knee = foot.knee, hip = foot.hip }
  end
  if (given.feet or given.ik) and #self.legs ~= 2 and #self.legs ~= 4 then
    problem.raise(origin, given.feet and "feet" or "ik", "'feet' must list two or four ankles")
  end
  -- An animator that places its own footsteps gets no others.
  if #self.legs > 0 and not sends(self, FOOTSTEP) then self.footstep_event = FOOTSTEP end
  self.ik = #self.legs > 0 and given.ik ~= false
  if type(given.ik) ~= "boolean" then
    self.reach = schema.check_table(IK, given.ik, "ik", origin).reach
  end
end

local function add_warping(self, given)
  local warping = given.warping == false and NO_WARPING or data.EMPTY
  if type(given.warping) ~= "boolean" then
    warping = schema.check_table(WARPING, given.warping, "warping", self.origin)
  end
  self.stride_warping = warping.stride ~= false
  self.orientation_warping = warping.orientation ~= false
  self.lean = warping.lean or 1
end

local function add_look(self, given)
  local limits = data.merge({}, given)
  self.look = {}
  for index, joint in ipairs(given) do
    self.look[index], limits[index] = schema.check(STRING, joint, "look", self.origin), nil
  end
  if #self.look > MAX_LOOK_JOINTS then
    problem.raise(self.origin, "look", "'look' can list at most %d joints", MAX_LOOK_JOINTS)
  end
  limits = schema.check_table(LOOK, limits, "look", self.origin)
  self.look_yaw, self.look_pitch = limits.yaw, limits.pitch
end

local function declare_parameters(self, given)
  for _, name in ipairs(given.parameters or data.EMPTY) do
    if OF_STATE[name] then
      problem.raise(self.origin, name, "conditions have their own '%s'; choose another name", name)
    end
    self.parameters[name] = true
  end
  for name, seconds in data.sorted(given.smoothing or data.EMPTY) do
    self.smoothing[self:parameter(tostring(name))] =
      schema.check(SECONDS, seconds, name, self.origin)
  end
end

---@param source table
---@param origin gait.Origin?
---@return gait.AnimatorLists
function Lists.read(source, origin)
  local given = schema.check_table(ANIMATOR, source, "gait.animator", origin)
  local self = setmetatable({
    origin = origin,
    source = source,
    parameters = data.merge({}, core.animator_parameters),
    smoothing = {},
    inputs = {},
    nodes = {},
    states = {},
    layers = {},
    layer_numbers = { base = 1 },
    legs = {},
    rule_count = 0,
  }, Lists)
  declare_parameters(self, given)
  add_layer(self, { name = "base" }, given)
  for _, layer in items_of(self, given.layers, "layers") do
    add_upper_layer(self, layer)
  end
  add_feet(self, given)
  add_warping(self, given)
  add_look(self, given.look or data.EMPTY)
  return self
end

--- Raises unless a rig has every clip and joint that is named.
---@param rig gait.Rig
function Lists:check_against(rig)
  local function check(noun, name, known)
    if name and not known[name] then problem.unknown(self.origin, noun, name, known, rig.name) end
  end
  for _, node in ipairs(self.nodes) do
    check("clip", node.clip, rig.clips)
    check("clip", node.relative_to, rig.clips)
    for _, event in ipairs(node.events or data.EMPTY) do
      local duration = rig.clips[node.clip].duration
      if math.abs(event.time) > duration + 1e-3 then
        local format = "the event '%s' at %g s is outside '%s', which lasts %.3f s"
        problem.raise(self.origin, event.name, format, event.name, event.time, node.clip, duration)
      end
    end
  end
  for _, layer in ipairs(self.layers) do
    for _, joint in ipairs(layer.mask or data.EMPTY) do
      check("joint", joint, rig.joints)
    end
  end
  for _, joint in ipairs(self.look) do
    check("joint", joint, rig.joints)
  end
  for _, leg in ipairs(self.legs) do
    check("joint", leg.ankle, rig.joints)
    check("joint", leg.knee, rig.joints)
    check("joint", leg.hip, rig.joints)
  end
end

return Lists

-- One way to drive an action, and the value that it has for given controls.
local controls = require "gait.input.controls"
local core = require "gait.core"
local data = require "gait.data"
local form = require "gait.form"
local problem = require "gait.problem"
local schema = require "gait.schema"

local bindings = {}

--- Checked, and plain data.
---@class gait.Binding
---@field [1]? string a control, taken with its sign
---@field positive? string a control, of which only the part above zero counts
---@field negative? string a button that is subtracted; or an axis, of which the part below zero counts
---@field modifier? string a control that must be down
---@field unless? string a control that must not be
---@field dead_zone? number
---@field curve? number an exponent
---@field scale? number
---@field invert? boolean
---@field shared? boolean the control is meant to have another job too

local CONTROL = { type = "raw" }
local KEYS = {
  CONTROL,
  positive = CONTROL,
  negative = CONTROL,
  modifier = CONTROL,
  unless = CONTROL,
  dead_zone = { type = "number", min = 0, max = 0.99 },
  curve = { type = "number", min = 0.1, max = 10 },
  scale = { type = "number", min = -1e4, max = 1e4 },
  invert = { type = "boolean" },
  shared = { type = "boolean" },
}
local DEFAULT_DEAD_ZONE = 0.15

--- The keys of a binding that name controls.
bindings.CONTROL_KEYS = { 1, "positive", "negative", "modifier", "unless" }

--- What `check` gives a list of.
bindings.FORM = form.such_that(form.options(KEYS), "name known controls", function(binding)
  for _, key in ipairs(bindings.CONTROL_KEYS) do
    if binding[key] and not controls.known[binding[key]] then return false end
  end
  return true
end)

local function check_one(given, action, origin)
  local where = ("a binding of '%s'"):format(action)
  local binding =
    schema.check_table(KEYS, type(given) == "string" and { given } or given, where, origin)
  if (binding[1] ~= nil) == ((binding.positive or binding.negative) ~= nil) then
    problem.raise(origin, action, "%s needs either one control, or positive and negative", where)
  end
  for _, key in ipairs(bindings.CONTROL_KEYS) do
    if binding[key] ~= nil then binding[key] = controls.check(binding[key], origin).name end
  end
  return binding
end

--- Reads a list of bindings, or a single one.
---@param given any
---@param action string
---@param origin gait.Origin?
---@return gait.Binding[]
function bindings.check(given, action, origin)
  local list = {}
  for index, item in ipairs(data.is_list(given) and given or { given }) do
    list[index] = check_one(item, action, origin)
  end
  return list
end

--- A stick's dead zone is round, and its curve acts on the length, so that neither bends the heading.
local function shaped(binding, name, read)
  local control, value = controls.known[name], read(name)
  if not control.analogue or value == 0 then return value end
  local other = control.partner and read(control.partner) or 0
  local length, dead_zone =
    math.sqrt(value * value + other * other), binding.dead_zone or DEFAULT_DEAD_ZONE
  if length <= dead_zone then return 0 end
  local strength = (math.min(length, 1) - dead_zone) / (1 - dead_zone)
  return value / length * core.exact.pow(strength, binding.curve or 1)
end

local function half(binding, name, read, sign)
  if not name then return 0 end
  local control, value = controls.known[name], shaped(binding, name, read)
  return math.max((control.partner or control.relative) and value * sign or value, 0)
end

---@param binding gait.Binding
---@param read fun(control: string): number
---@return number
function bindings.value(binding, read)
  if binding.modifier and read(binding.modifier) < 0.5 then return 0 end
  if binding.unless and read(binding.unless) >= 0.5 then return 0 end
  local value = binding[1] and shaped(binding, binding[1], read)
    or half(binding, binding.positive, read, 1) - half(binding, binding.negative, read, -1)
  return value * (binding.scale or 1) * (binding.invert and -1 or 1)
end

return bindings

-- The `when` of a transition: tests joined by `and` and `or`.
local problem = require "gait.base.problem"

local conditions = {}

--- Holds when the parameter is below, equal to or above the value, whichever of those are set.
---@class gait.AnimatorTest
---@field parameter string
---@field value number
---@field below? boolean
---@field equal? boolean
---@field above? boolean

local MAX_LENGTH = 2000
local OPERATORS = {
  ["=="] = { equal = true },
  ["~="] = { below = true, above = true },
  ["<"] = { below = true },
  ["<="] = { below = true, equal = true },
  [">"] = { above = true },
  [">="] = { above = true, equal = true },
}
local WORDS = { ["true"] = 1, ["false"] = 0 }
local FORMS = "write tests such as 'grounded', 'not moving' or 'speed > 0.5', joined by and, or"

local function split(text, word)
  local parts = {}
  for part in (text .. " " .. word .. " "):gmatch("(.-) " .. word .. " ") do
    parts[#parts + 1] = part
  end
  return parts
end

---@return gait.AnimatorTest?
local function read_condition(text)
  text = text:gsub("^not ([%a_][%w_]*)$", "%1 == 0"):gsub("^[%a_][%w_]*$", "%0 ~= 0")
  local name, operator, operand = text:match "^([%a_][%w_]*) ?([=~<>]+) ?(%S+)$"
  local orders, value = OPERATORS[operator], operand and (WORDS[operand] or tonumber(operand))
  if not (orders and value) then return nil end
  return {
    parameter = name,
    value = value,
    below = orders.below,
    equal = orders.equal,
    above = orders.above,
  }
end

--- The alternatives, each a list of tests that must all hold.
---@param text string?
---@param origin gait.Origin?
---@return gait.AnimatorTest[][]
function conditions.read(text, origin)
  if not text then return { {} } end
  if #text > MAX_LENGTH then
    problem.raise(origin, "when", "a condition may be at most %d characters long", MAX_LENGTH)
  end
  local alternatives = split(text:gsub("%s+", " "):match "^ ?(.-) ?$", "or")
  for index, alternative in ipairs(alternatives) do
    local tests = split(alternative, "and")
    for place, term in ipairs(tests) do
      tests[place] = read_condition(term)
        or problem.raise(origin, text, "cannot read '%s' as a condition; %s", term, FORMS)
    end
    alternatives[index] = tests
  end
  return alternatives
end

return conditions

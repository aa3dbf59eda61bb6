-- luassert assertions about a character. Each failure ends with the character's last ticks.
local api = require "gait.authoring.scripts.api"
local core = require "gait.core"
local luassert = require "luassert"
local say = require "say"
local trace = require "gait.spec.trace"

local function vec(given)
  return core.to_vec(given) or error("expected a vector, { x, y, z }, not " .. core.show(given), 0)
end

--- Each returns whether it holds, what was expected, and what is so.
---@type table<string, fun(character: gait.Character, ...): boolean, string, string>
local checks = {}

function checks.at(character, position, within)
  position, within = vec(position), within or 0.01
  local off = (character.position - position):length()
  return off <= within,
    ("to be within %g m of %s"):format(within, position),
    ("it is at %s, %.3f m away"):format(character.position, off)
end

function checks.facing(character, yaw, within)
  within = within or 0.5
  return math.abs(api.yaw.delta(character.yaw, yaw)) <= within,
    ("to face within %g° of %g"):format(within, yaw),
    ("its yaw is %.2f"):format(character.yaw)
end

function checks.up(character, up, within)
  up, within = vec(up), within or 1
  local off = character.up:angle(up)
  return off <= within,
    ("to have its up within %g° of %s"):format(within, up),
    ("its up is %s, %.2f° away"):format(character.up, off)
end

function checks.speed(character, speed, within)
  within = within or 0.01
  return math.abs(character.speed - speed) <= within,
    ("to move within %g m/s of %g"):format(within, speed),
    ("its speed is %.3f"):format(character.speed)
end

function checks.input(character, x, y, within)
  local right, forward = character:input_xy()
  return math.max(math.abs(right - x), math.abs(forward - y)) <= (within or 1e-4),
    ("to have the input (%g, %g)"):format(x, y),
    ("its input is (%g, %g)"):format(right, forward)
end

function checks.grounded(character)
  local where = character.grounded and "on the ground" or "off the ground"
  return character.grounded, "to be grounded", "it is " .. where
end

function checks.active(character, name)
  -- A misspelt name must not let is_not_active pass.
  if not character:ability(name) then error(character:why(name), 0) end
  return character:active(name), ("to have %s active"):format(name), character:why(name)
end

function checks.animating(character, index, int_data)
  local animator = character.animator
  local form = "ability_index %d with ability_int_data %s"
  return animator.ability_index == index and animator.ability_int_data == (int_data or 0),
    "to publish " .. form:format(index, int_data or 0),
    "it publishes " .. form:format(animator.ability_index, animator.ability_int_data)
end

say:set("assertion.gait", "%s")

for name, check in pairs(checks) do
  luassert:register("assertion", name, function(state, arguments, level)
    local character = arguments[1]
    if core.type(character) ~= "character" then
      error(
        ("assert.%s takes a character first, not %s"):format(name, core.show(character)),
        level + 1
      )
    end
    local holds, expected, actual = check(table.unpack(arguments, 1, arguments.n))
    if holds == state.mod then return holds end
    arguments[1] = ("Expected %s %s%s, but %s.\n%s"):format(
      character.name or "the character",
      state.mod and "" or "not ",
      expected,
      actual,
      trace.text(character)
    )
    arguments.n, arguments.nofmt = 1, { true }
    return holds
  end, "assertion.gait", "assertion.gait")
end

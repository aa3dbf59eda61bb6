-- Calls every method and sets every field with seeded nonsense. GAIT_FUZZ_SEEDS makes it longer.
local core = require "gait.core"
local gait = require "gait"
local spec = require "gait.spec"

local SEEDS, CALLS = tonumber(os.getenv "GAIT_FUZZ_SEEDS") or 3, 2500

-- stylua: ignore start
local WORDS = {
  "", "all", "jump", "fall", "adventure", "rpg", "humanoid", "horse", "default", "forward", "mud",
  "speed", "grounded", "trigger_enter", "key:w", "mouse:x", "pad:leftx", "root", "a\0b",
  ("x"):rep(300), "../..",
}
local NUMBERS =
  { 0, 1, -1, 2, 0.5, 90, -0.0, 1e-30, 1e4, 1e30, math.huge, -math.huge, 0 / 0, math.mininteger }
local KEYS = {
  "center", "position", "size", "radius", "height", "yaw", "name", "layer", "layers", "moving",
  "trigger", "velocity", "movement", "abilities", "add_abilities", "motor", "states", "capsules",
  "input_map", "character", "view", "vertices", "triangles", "ignore", "forward", "jump", "rig",
  "animator", "items", "from", "to", "up",
}
-- stylua: ignore end

local function pick(list) return list[math.random(#list)] end

local function nonsense(objects, depth)
  local kind = math.random(depth < 3 and 12 or 9)
  if kind <= 2 then return pick(NUMBERS) end
  if kind <= 4 then return pick(WORDS) end
  if kind == 5 then return pick(objects) end
  if kind == 6 then return math.random(2) == 1 end
  if kind == 7 then return gait.vec(math.random(-3, 3), math.random(-3, 3), math.random(-3, 3)) end
  if kind == 8 then return { pick(NUMBERS), pick(NUMBERS), pick(NUMBERS) } end
  if kind == 9 then return nil end
  local made = {}
  for index = 1, math.random(0, 2) do
    made[math.random(2) == 1 and index or pick(KEYS)] = nonsense(objects, depth + 1)
  end
  return made
end

--- Gives what it did, whether that worked, and the error if not.
local function poke(objects)
  local target = pick(objects)
  local members = core.members[gait.type(target)]
  if not members then return "nothing", true end
  local name = pick(core.sorted_keys(members))
  local arguments = {
    target,
    nonsense(objects, 0),
    nonsense(objects, 0),
    nonsense(objects, 0),
    nonsense(objects, 0),
  }
  local what = ("%s.%s"):format(gait.type(target), name)
  if name == "step" then arguments[2] = math.random(3) end
  if (name == "remove" and math.random(9) > 1) or name == "call" then return "nothing", true end
  local done, result
  if type(members[name]) == "function" then
    done, result = pcall(members[name], table.unpack(arguments, 1, math.random(5)))
  else
    done, result = pcall(function()
      if arguments[2] ~= nil then target[name] = arguments[2] end
      return target[name]
    end)
  end
  if done and core.members[gait.type(result)] and #objects < 40 then
    objects[#objects + 1] = result
  end
  return what, done, result
end

--- An error that names a line of Gait's own has not told the user what they did wrong.
local function check_error(what, message)
  assert(
    type(message) == "string" and not message:find "^[^\n]*gait/[%w_/]+%.lua:%d+",
    what .. ": " .. tostring(message)
  )
end

describe("nonsense given to the API", function()
  for seed = 1, SEEDS do
    it("is refused in words, or leaves a world that replays, with seed " .. seed, function()
      math.randomseed(seed)
      local objects, faults, meddling = {}, {}, true
      local meddler = gait.ability {
        name = "meddler",
        concurrent = true,
        update = function()
          if not meddling then return end
          local what, done, message = poke(objects)
          if not done then faults[#faults + 1] = { what, message } end
        end,
      }
      local world = spec.world { on_error = function() end }
      local hero = world:character { "humanoid", input_map = "default", states = { { "mud" } } }
      world:character { abilities = { meddler }, position = { 3, 0, 0 } }
      local lift, stranger = world:box { center = { 0, 0, 4 }, moving = true }, spec.character {}
      objects = {
        world,
        world,
        hero,
        hero,
        hero,
        hero,
        world:camera {},
        lift,
        stranger,
        hero:ability "jump",
        print,
      }
      for _ = 1, CALLS do
        local what, done, message = poke(objects)
        if not done then faults[#faults + 1] = { what, message } end
        if math.random(4) == 1 then world:step() end
      end
      for _, fault in ipairs(faults) do
        check_error(table.unpack(fault))
      end
      meddling = false
      local start = world:snapshot()
      world:step(5)
      local expected = world:hash()
      for _ = 1, 2 do
        world:restore(start)
        world:step(5)
        assert.equal(expected, world:hash())
      end
    end)
  end
end)

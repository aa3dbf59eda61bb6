-- What each shipped movement type, view and ability adds to a character's tick, the dearest first.
local Crowd = require "bench.crowd"
local data = require "gait.base.data"
local gait = require "gait"
local levels = require "bench.levels"
local shipped = require "spec.shipped"

local CHARACTERS, ROUNDS, SECONDS, WIDTH = 100, 2, 3, 60
local OPEN_WIDTH = 2000 -- metres: hardly any character comes to an edge
local PLAIN = { movement = "adventure" }

local function add_trigger(world, layer, center, size)
  world:box { center = center, size = { size, size, size }, trigger = true, layer = layer }
end

local function hundred_triggers(world)
  for i = 0, 99 do
    add_trigger(
      world,
      "default",
      { (i % 10 + 0.5) * WIDTH / 10, 0, (i // 10 + 0.5) * WIDTH / 10 },
      3
    )
  end
end

--- A crowd that tries to use an ability once a second, inside the trigger that it asks for, if any.
local function using(name)
  local listed = assert(gait.world({}):character({ abilities = { name } }):ability(name))
  local layer = listed.inside and (listed.inside[1] or listed.inside)
  return {
    character = data.merge({}, PLAIN, { abilities = { name } }),
    furnish = layer and function(world) add_trigger(world, layer, { 0, 0, 0 }, 4 * WIDTH) end
      or nil,
    prompt = function(character)
      if listed.action then
        character:set_input(listed.action, false)
        character:set_input(listed.action, true)
      elseif listed.start == "manual" then
        character:start(name)
      end
    end,
    sample = function(character) return character:active(name) end,
  }
end

--- Returns a function of two kinds of crowd: the µs that the first adds, and the result of each.
local function comparer(options, width)
  local level = levels.yard(width)
  local spawns = levels.standing_points(level, CHARACTERS)
  return function(kind, baseline)
    local results = Crowd.race({
      function() return Crowd.new(kind, level, spawns) end,
      function() return Crowd.new(baseline, level, spawns) end,
    }, math.min(options.rounds, ROUNDS), math.min(options.seconds, SECONDS))
    return math.max(0, results[1].cost - results[2].cost) * 1e6, results[1], results[2]
  end
end

local function rank_parts(report, added)
  local parts = report:table("Added to a character's tick by", { "cost" })
  local function add(label, kind, baseline)
    parts:add { (added(kind, baseline or { character = PLAIN })), label = label, format = "%s µs" }
  end
  for _, name in ipairs(shipped "movement") do
    add("the movement type " .. name, { character = { movement = name } }, { character = {} })
  end
  for _, name in ipairs(shipped "views") do
    local function equip(character, world) world:camera { character = character, view = name } end
    add("a camera with the view " .. name, { character = PLAIN, equip = equip })
  end
  add("100 triggers in the level", { character = PLAIN, furnish = hundred_triggers })
  for _, name in ipairs { "humanoid", "horse" } do
    local baseline = { character = { name, rig = false } }
    add(("the %s's animator"):format(name), { character = { name } }, baseline)
  end
  parts:rank(1)
end

local function rank_abilities(report, added)
  local abilities = report:table("Added by an ability", { "listed", "tried each second", "active" })
  for _, name in ipairs(shipped "abilities") do
    local kind, baseline = using(name), { character = PLAIN }
    local used, result = added(kind, baseline)
    abilities:add {
      (added({ character = kind.character }, baseline)),
      used,
      100 * result.grounded,
      label = name,
      format = { "%s µs", "%s µs", "%s%%" },
    }
  end
  abilities:rank(2)
end

local function compare_athlete(report, added)
  local _, athlete, humanoid = added({ character = { "athlete" } }, { character = { "humanoid" } })
  local costs = report:table("Walking on open ground", { "cost", "against the default humanoid" })
  costs:add {
    athlete.cost * 1e6,
    athlete.cost / humanoid.cost,
    label = "The athlete, with 16 more abilities and using none",
    goal = "1.25×",
    format = { "%s µs", "%s×" },
  }
end

---@param report bench.Report
---@param options bench.Options
return function(report, options)
  local added = comparer(options, WIDTH)
  compare_athlete(report, comparer(options, OPEN_WIDTH))
  rank_parts(report, added)
  rank_abilities(report, added)
end

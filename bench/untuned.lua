-- Levels that Gait was not tuned on, and one ability as it might be written at first and at last.
local Crowd = require "bench.crowd"
local gait = require "gait"
local levels = require "bench.levels"

local SECONDS = 3

--- Each slows the character when there is no ground a metre ahead of it.
local FIRST_DRAFT = gait.ability {
  name = "wary",
  concurrent = true,
  update = function(_, character)
    local ahead = character.position + character.forward + character.up
    local hit = character.world:raycast(ahead, -character.up, 2, { layers = { "default" } })
    character.motor.speed = hit and 4 or 2
  end,
}
local LAST_DRAFT = gait.ability {
  name = "wary",
  concurrent = true,
  when = { "grounded", "moving" },
  update = function(_, character)
    if not character:ground_at(0, 1, 1) then character:scale_input(0.5) end
  end,
}

local function with(ability)
  return { character = { movement = "adventure", abilities = { ability } } }
end

local CROWDS = {
  { "Bare motor", {} },
  { "Scripted", { character = Crowd.SCRIPTED } },
  { "One ability, with vectors and `raycast`", with(FIRST_DRAFT) },
  { "The same, with `when` and `ground_at`", with(LAST_DRAFT) },
}

---@param report bench.Report
---@param options bench.Options
return function(report, options)
  local names, results = {}, {}
  for i, width in ipairs { 20, 250 } do
    local level = levels.rubble(("rubble, %d m"):format(width), width)
    local spawns = levels.standing_points(level, math.max(1, options.characters // 4))
    local makers = { jolt = function() return Crowd.new({ jolt = true }, level, spawns) end }
    for _, crowd in ipairs(CROWDS) do
      makers[crowd] = function() return Crowd.new(crowd[2], level, spawns) end
    end
    names[i] = level.name
    results[i] = Crowd.race(makers, math.min(options.rounds, 2), math.min(options.seconds, SECONDS))
  end
  local untuned = report:table("Not tuned for", names)
  local function add(label, format, figure)
    untuned:each({ label = label, format = format }, function(i) return figure(results[i]) end)
  end
  add("Jolt's CharacterVirtual", "%s µs", function(of) return of.jolt.cost * 1e6 end)
  for _, crowd in ipairs(CROWDS) do
    add(crowd[1], "%s µs", function(of) return of[crowd].cost * 1e6 end)
    add("… against Jolt", "%s×", function(of) return of.jolt.cost / of[crowd].cost end)
  end
  add("Mean speed, Jolt", "%s m/s", function(of) return of.jolt.speed end)
  add("Mean speed, bare", "%s m/s", function(of) return of[CROWDS[1]].speed end)
end

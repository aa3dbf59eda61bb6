-- The headline figures, on levels that are new on each run, so that Gait cannot have been tuned on
-- them. They include one ability as it might be written at first and at last.
local Crowd = require "bench.crowd"
local gait = require "gait"
local levels = require "bench.levels"

--- Each slows the character when there is no ground a metre ahead of it.
local NAIVE_ABILITY = gait.ability {
  name = "wary",
  concurrent = true,
  update = function(_, character)
    local ahead = character.position + character.forward + character.up
    local hit = character.world:raycast(ahead, -character.up, 2, { layers = { "default" } })
    character.motor.speed = hit and 4 or 2
  end,
}
local OPTIMISED_ABILITY = gait.ability {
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

--- Each has its label, its kind, and what the chart calls it.
local CROWDS = {
  { "Bare motor", {}, "Gait, a bare capsule" },
  { "Scripted", { character = Crowd.SCRIPTED }, "Gait, scripted, with 7 abilities" },
  {
    "With animator and root motion",
    { character = Crowd.ANIMATED },
    "Gait, the animated humanoid",
  },
  { "Horse", { character = { "horse" } }, "Gait, the horse of 4 capsules" },
  { "One ability, with vectors and `raycast`", with(NAIVE_ABILITY) },
  { "The same, with `when` and `ground_at`", with(OPTIMISED_ABILITY) },
}

---@param report bench.Report
---@param options bench.Options
return function(report, options)
  local names, results = {}, {}
  for i, width in ipairs { 20, 250 } do
    local level = levels.rubble(("rubble, %d m"):format(width), width, options.seed)
    local spawns = levels.standing_points(level, math.max(1, options.characters // 4))
    local makers = { jolt = function() return Crowd.new({ jolt = true }, level, spawns) end }
    for _, crowd in ipairs(CROWDS) do
      makers[crowd] = function() return Crowd.new(crowd[2], level, spawns) end
    end
    names[i] = level.name
    results[i] = Crowd.race(makers, options.rounds, options.seconds)
  end
  local untuned = report:table(("Levels never profiled, from seed %d"):format(options.seed), names)
  untuned.leads = true
  local function add(label, format, figure, charted)
    local row = { label = label, format = format, charted = charted }
    untuned:each(row, function(i) return figure(results[i]) end)
  end
  local function jolt_cost(of) return of.jolt.cost * 1e6 end
  add("Jolt's CharacterVirtual", "%s µs", jolt_cost, "Jolt, a bare capsule")
  for _, crowd in ipairs(CROWDS) do
    add(crowd[1], "%s µs", function(of) return of[crowd].cost * 1e6 end, crowd[3])
    add("… against Jolt", "%s×", function(of) return of.jolt.cost / of[crowd].cost end)
  end
  add("Mean speed, Jolt", "%s m/s", function(of) return of.jolt.speed end)
  add("Mean speed, bare", "%s m/s", function(of) return of[CROWDS[1]].speed end)
end

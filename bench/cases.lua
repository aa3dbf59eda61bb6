-- Puts the motor's cases that need no moving parts to Gait and to Jolt, and prints a Markdown table.
local cases = require "spec.motor.static_cases"
local jolt = require "bench.jolt"
local trial = require "spec.motor.trial"

---@param refined boolean
local function jolt_driver(refined)
  return function(bodies, options)
    local world = jolt.world { tick_rate = options.tick_rate, back_faces = true, refined = refined }
    for _, body in ipairs(bodies) do
      world[body.shape](world, body)
    end
    local character = world:character(options)
    function character.step(_, x, z)
      character:walk(x, z)
      world:step(1)
    end
    return character
  end
end

local CONTROLLERS = {
  { name = "Gait", driver = require("spec.motor.driver").plain },
  { name = "Jolt, as its sample", driver = jolt_driver(false) },
  { name = "Jolt, refined", driver = jolt_driver(true) },
}

local function print_row(first, cell)
  local cells = {}
  for i, controller in ipairs(CONTROLLERS) do
    cells[i] = cell(controller)
  end
  print(("| %s | %s |"):format(first, table.concat(cells, " | ")))
end

local met = {}
print_row("the character…", function(controller) return controller.name end)
print_row("---", function() return "---" end)
for _, case in ipairs(cases) do
  print_row(case.name, function(controller)
    local ok, message = pcall(case.run, trial.on(controller.driver))
    met[controller] = (met[controller] or 0) + (ok and 1 or 0)
    return ok and "yes" or message
  end)
end
print_row(
  "**met**",
  function(controller) return ("**%d of %d**"):format(met[controller], #cases) end
)

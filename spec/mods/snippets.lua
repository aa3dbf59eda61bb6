-- Runs a snippet of code in the sandbox, as the ability `probe` of a hero who also has `other`.
local project = require "spec.mods.project"

--- An ability that runs `code`, which is on line 3, on every tick.
local function ability(code)
  return project.script(
    "ability",
    (
      "concurrent = true, params = { list = { 1, 2 } }, state = { out = false, kept = {} },\n"
      .. "update = function(self, character) %s end"
    ):format(code)
  )
end

local function project_with(code, files)
  files = files or {}
  files["scripts/lib/loop.lua"] = "while true do end"
  files["scripts/abilities/probe.lua"] = ability(code)
  files["scripts/abilities/other.lua"] = files["scripts/abilities/other.lua"]
    or ability "self.kept = { character.world.tick }"
  files["scenes/main.lua"] = project.scene 'abilities = { "probe", "other" }'
  return project.new(files)
end

--- What the code left in `self.out`, its fault, and the hero.
local function run(code, files)
  local folder <close> = project_with(code, files)
  local world, hero, faults = project.load(folder)
  world:step(2)
  return hero:ability("probe").out, faults[1], hero
end

local function fault_of(code, files) return select(2, run(code, files)) or "no fault" end

return {
  ability = ability,
  project_with = project_with,
  run = run,
  fault_of = fault_of,
  FOR_EVER = "function() while true do end end",
}

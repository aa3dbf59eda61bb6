-- Scratch projects, each with a floor and a hero, for the specs of mods, the sandbox and the check.
local gait = require "gait"
local spec = require "gait.spec"

local project = {}

--- The text of a script that returns `gait.KIND { BODY }`, with the body starting on line 2.
function project.script(kind, body)
  return ('local gait = require "gait"\nreturn gait.%s { %s }\n'):format(kind, body)
end

--- `more` starts on line 5.
function project.scene(character, more)
  return project.script(
    "scene",
    ([[setup = function(world)
      world:box { center = { 0, -0.5, 0 }, size = { 400, 1, 400 } }
      world:character { %s, name = "hero" }
      %s
    end]]):format(character, more or "")
  )
end

function project.manifest(name, more)
  return ('{ "name": "%s", "version": "1.0.0"%s }'):format(name, more and ", " .. more or "")
end

--- Adds a manifest to each folder under mods/ that has none, and a scene if there is none.
function project.new(files)
  local all = {
    ["scripts/characters/walker.lua"] = project.script(
      "character",
      'movement = "adventure", abilities = { "jump", "fall", "speed_change" }, speed = 3'
    ),
    ["scenes/main.lua"] = project.scene '"walker", input_map = "default"',
  }
  for name in pairs(files or {}) do
    local mod = name:match "^mods/([^/]+)/"
    if mod then all["mods/" .. mod .. "/mod.json"] = project.manifest(mod) end
  end
  for name, text in pairs(files or {}) do
    all[name] = text or nil
  end
  return spec.folder(all)
end

--- The world, its hero, and the list that gains its faults.
function project.load(folder, options)
  local faults = {}
  options = options or {}
  options.on_error = function(message) faults[#faults + 1] = message end
  local world = gait.load(folder.path .. "/scenes/main.lua", options)
  return world, world:find "hero", faults
end

--- Why it does not load, without the folder's path.
function project.refusal(files)
  local folder <close> = project.new(files)
  local loaded, message = pcall(project.load, folder)
  assert(not loaded, "the project loaded")
  return (message:gsub(folder.path:gsub("%p", "%%%0") .. "/", ""))
end

return project

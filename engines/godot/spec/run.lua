-- Behind `./dev godot-test [NAME...]`. A name is that of a file project/NAME_spec.gd, or a key of
-- OTHER_RUNS.
local here = arg[0]:match "^(.*)/"
local lfs = require "lfs"
local project = dofile(here .. "/../project.lua")

--- These depend on Godot's physics, and so run with both of its engines.
local ON_BOTH_ENGINES = { physics = true, shapes = true, lifetime = true }

local KNIGHT = [[return require("gait").character { "humanoid", rig = "../../models/knight.glb" }]]

local passed, failed = 0, 0

local function count(holds, what, output)
  if holds then
    passed = passed + 1
  else
    failed = failed + 1
    print(("FAILED %s\n%s"):format(what, output))
  end
end

local function run_specs(folder, engine, names)
  if #names == 0 then return end
  folder:write("override.cfg", ('[physics]\n3d/physics_engine="%s"\n'):format(engine))
  local output, succeeded = project.godot(folder.path, "-s", "main.gd", "--", table.unpack(names))
  for line in output:gmatch "[^\n]+" do
    if line:find "^ok " then passed = passed + 1 end
    if line:find "^FAILED " then failed = failed + 1 end
    if line:find "^FAILED " or line:find "^    %S" then print(engine .. ": " .. line) end
  end
  count(succeeded and output:find "\nfinished\n$", engine .. " ends cleanly", output)
end

local function has_finished(output)
  return output:find "finished\n" and not (output:find "ERROR" or output:find "something is wrong")
end

--- The editor exports the demo, which then plays with nothing but its pack and the two libraries.
local function run_export()
  local source <close> = project.copy "demo"
  local game <close> = require "gait.spec.folder"()
  -- A model that Godot imports as a scene, and that Gait must read as it is.
  local build = assert(package.searchpath("gait.core", package.cpath)):match "^(.*)/"
  local model <close> = assert(io.open(build .. "/rigs/humanoid.glb", "rb"))
  source:write("models/knight.glb", model:read "a")
  source:write("scripts/characters/knight.lua", KNIGHT)
  local pack = game.path .. "/game.pck"
  local output, is_exported = project.godot(source.path, "--export-pack", "Linux", pack)
  count(is_exported and not output:find "ERROR", "the editor exports the demo", output)
  project.execute { "env", "-C", source.path, "cp", "-r", "--parents", "addons/gait/bin", game.path }
  source.remove()
  output = project.godot(game.path, "--main-pack", pack, "-s", here .. "/exported.gd")
  count(has_finished(output), "the exported demo plays", output)
end

--- In a project that has nothing but the add-on.
local function run_editor()
  local folder <close> = project.copy "spec/editor"
  local output, succeeded = project.godot(folder.path, "--editor", "-s", "editing.gd")
  -- An editor that a script has quit reports leaks of its own.
  count(
    succeeded and has_finished(output:match "^.*finished\n" or ""),
    "the nodes work in the editor",
    output
  )
end

local OTHER_RUNS = { export = run_export, editor = run_editor }

local names = { ... }
if #names == 0 then
  for file in lfs.dir(here .. "/project") do
    names[#names + 1] = file:match "^(.*)_spec%.gd$"
  end
  table.sort(names)
  names[#names + 1] = "editor"
  names[#names + 1] = "export"
end

local first, second = {}, {}
for _, name in ipairs(names) do
  if OTHER_RUNS[name] then
    OTHER_RUNS[name]()
  else
    assert(lfs.attributes(here .. "/project/" .. name .. "_spec.gd"), "there is no spec " .. name)
    first[#first + 1] = name
  end
  if ON_BOTH_ENGINES[name] then second[#second + 1] = name end
end

do
  local folder <close> = project.copy "spec/project"
  folder:write("outside.json", dofile(here .. "/outside.lua")(folder.path .. "/scripts"))
  local manual <close> = assert(io.open(here .. "/../../../docs/godot.md"))
  local examples = manual:read("a"):gmatch "```gdscript\n(.-)```"
  folder:write("manual.gd", examples())
  folder:write("manual_network.gd", examples())
  run_specs(folder, "Jolt Physics", first)
  run_specs(folder, "GodotPhysics3D", second)
end
print(("%d passed, %d failed"):format(passed, failed))
os.exit(failed == 0)

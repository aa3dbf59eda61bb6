-- `gait check`: set-up mistakes, one to a line.
local arguments = require "gait.tools.host.arguments"

local JSON_KEYS = { "file", "line", "level", "message" }

local function counted(count, noun) return ("%d %s%s"):format(count, noun, count == 1 and "" or "s") end

--- A word that is no file or folder may be the name of a scene.
local function paths_of(given)
  local files, paths = require "gait.base.files", {}
  if #given == 0 and not (files.is_folder "scenes" or files.is_folder "scripts") then
    return nil, "there is no scenes/ or scripts/ in this folder; name what to check"
  end
  for index, path in ipairs(#given > 0 and given or { "." }) do
    if files.stamp(path) then
      paths[index] = path:match "^(.*[^/])/+$" or path
    else
      local scene, missing = arguments.scene_file(path)
      if not scene then return nil, missing end
      paths[index] = scene
    end
  end
  return paths
end

local function run(options)
  local paths, missing = paths_of(options.path)
  if not paths then return nil, missing end
  local check = require "gait.tools.check"
  local findings, checked = check.paths(paths, { mods = options.mod })
  if checked == 0 then
    return nil, "there is no script to check in " .. table.concat(paths, ", ")
  end
  local errors = 0
  for _, finding in ipairs(findings) do
    errors = errors + (finding.level == "error" and 1 or 0)
    if not options.json then print(check.format(finding)) end
  end
  if options.json then
    print(require("dkjson").encode(findings, { indent = true, keyorder = JSON_KEYS }))
  end
  local summary = ("%s and %s in %s"):format(
    counted(errors, "error"),
    counted(#findings - errors, "warning"),
    counted(checked, "file")
  )
  if errors > 0 then return nil, summary end
  io.stdout:flush()
  io.stderr:write("gait: ", summary, "\n")
  return true
end

---@type gait.Command
return {
  summary = "Find set-up mistakes without playing, and say how to fix each.",
  examples = {
    "gait check # the project in this folder",
    "gait check scenes/main.lua --json # one scene, for an editor",
  },
  declare = function(command)
    command
      :argument("path", "Scenes, scripts, mods or folders. (default: the project in this folder)")
      :args "*"
    command:flag("--json", "Print the findings as a JSON list.")
    arguments.declare_mods(command)
  end,
  run = run,
}

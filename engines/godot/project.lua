-- A scratch Godot project that has the add-on, for the specs and the benchmark.
local folder = require "gait.spec.folder"

local here = debug.getinfo(1, "S").source:match "^@(.*)/"
local command_line = dofile(here .. "/../../spec/command_line.lua")

local project = {}

---@param words string[]
---@return string output with that of standard error
---@return boolean succeeded
function project.execute(words)
  local pipe = assert(io.popen(command_line(words) .. " 2>&1"))
  return pipe:read "a", pipe:close() == true
end

--- Copies a folder of engines/godot, and installs the add-on in the copy.
---@param source string
---@return gait.Folder
function project.copy(source)
  local made = folder { [".godot/extension_list.cfg"] = "res://addons/gait/gait.gdextension\n" }
  local output, is_copied =
    project.execute { "cp", "-r", here .. "/" .. source .. "/.", here .. "/demo/addons", made.path }
  assert(is_copied, output)
  return made
end

--- Runs headless Godot in a folder, as fast as it will go. It keeps its settings there too.
---@param path string
---@param ... string
---@return string output
---@return boolean succeeded
function project.godot(path, ...)
  local home = path .. "/.home"
  local words = { "env", "-C", path, "HOME=" .. home, "timeout", "600", os.getenv "GODOT" }
  for _, word in ipairs { "--headless", "--no-header", "--fixed-fps", "60", ... } do
    words[#words + 1] = word
  end
  return project.execute(words)
end

return project

-- Starts a project, a mod or a script, by copying a folder of templates/.
local atomic_write = require "gait.base.atomic_write"
local core = require "gait.core"
local data = require "gait.base.data"
local files = require "gait.base.files"

local scaffold = {}

local TEMPLATES = files.library .. "/tools/templates/"

--- Each template's text, by its path within the project; NAME stands for the name in both.
local function read_templates(folder, prefix, name, texts)
  for _, entry in ipairs(core.list_folder(folder)) do
    local path, target = files.join(folder, entry), prefix .. entry:gsub("NAME", { NAME = name })
    if files.is_folder(path) then
      read_templates(path, target .. "/", name, texts)
    else
      texts[target] = assert(files.read_source(path)):gsub("NAME", { NAME = name })
    end
  end
  return texts
end

--- What tells busted and the language server where this copy of Gait is.
local function settings()
  local lua, modules =
    files.folder_of(files.library), core.real_path(files.folder_of(core.module_path) .. "/..")
  local busted = {
    lua = "lua5.4",
    lpath = ("./?.lua;%s/?.lua;%s/?/init.lua"):format(lua, lua),
    cpath = modules .. "/?.so",
  }
  local editor = {
    ["runtime.version"] = "Lua 5.4",
    -- Once installed, the shipped scripts are inside the first library, and are found only from there.
    ["runtime.path"] = { "?.lua", "?/init.lua", "scripts/?.lua", "gait/shipped/scripts/?.lua" },
    ["runtime.pathStrict"] = true,
    ["workspace.library"] = { lua, files.join(files.home, "scripts") },
    ["workspace.checkThirdParty"] = "Disable",
    ["workspace.ignoreDir"] = { "spec" },
  }
  local json =
    require("dkjson").encode(editor, { indent = true, keyorder = core.sorted_keys(editor) })
  return {
    [".busted"] = "return " .. data.to_source { _all = busted } .. "\n",
    [".luarc.json"] = json .. "\n",
  }
end

local function new_project(folder)
  if #core.list_folder(folder) > 0 or files.is_file(folder) then
    return nil, folder .. " is there already, and is not an empty folder"
  end
  local texts = {}
  for path, text in next, read_templates(TEMPLATES .. "project", "", folder, settings()) do
    texts[files.join(folder, path)] = text
  end
  return atomic_write.create_all(texts)
end

local function is_shipped_name(path, name)
  local shipped = files.folder_of(files.join(files.home, path))
  return path:find "^scripts/" and files.scripts_in(shipped, {})[name:lower()]
end

--- Makes all of the files or none, and never writes over one.
---@param kind string a folder of templates/
---@param name string
---@return string[]? paths
---@return string? message
function scaffold.new(kind, name)
  if kind == "project" then return new_project(name) end
  if not (files.is_folder "scenes" or files.is_folder "scripts") then
    return nil,
      "this folder is not a project, as it has no scenes/ or scripts/; `gait new project NAME` starts one"
  end
  local texts = read_templates(TEMPLATES .. kind, "", name, {})
  for path in data.sorted(texts) do
    if is_shipped_name(path, name) then
      return nil, ("%s would replace the shipped one; choose another name"):format(path)
    end
  end
  return atomic_write.create_all(texts)
end

return scaffold

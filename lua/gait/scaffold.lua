-- Starts a project, a mod or a script, by copying a folder of templates/.
local core = require "gait.core"
local data = require "gait.data"
local files = require "gait.files"
local lfs = require "lfs"

local scaffold = {}

local LIBRARY = core.real_path(
  files.folder_of(package.searchpath("gait.scaffold", package.path) --[[@as string]])
)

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
    files.folder_of(LIBRARY), core.real_path(files.folder_of(core.module_path) .. "/..")
  local busted = {
    lua = "lua5.4",
    lpath = ("./?.lua;%s/?.lua;%s/?/init.lua"):format(lua, lua),
    cpath = modules .. "/?.so",
  }
  local editor = {
    ["runtime.version"] = "Lua 5.4",
    ["runtime.path"] = { "?.lua", "?/init.lua", "scripts/?.lua" },
    ["runtime.pathStrict"] = true,
    ["workspace.library"] = { lua },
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

--- `made` gains each folder and file, for taking back.
local function write(path, text, made)
  for finish in path:gmatch "[^/]()/" do
    local folder = path:sub(1, finish - 1)
    if not files.is_folder(folder) then
      local done, failure = lfs.mkdir(folder)
      if not done then return nil, ("%s: cannot be made: %s"):format(folder, failure) end
      made[#made + 1] = folder
    end
  end
  made[#made + 1] = path
  return files.write_whole(path, text)
end

local function write_all(texts)
  local made, paths = {}, core.sorted_keys(texts)
  for _, path in ipairs(paths) do
    if lfs.symlinkattributes(path) then
      return nil, path .. " is there already, so nothing was made"
    end
  end
  for _, path in ipairs(paths) do
    local done, failure = write(path, texts[path], made)
    if not done then
      for index = #made, 1, -1 do
        os.remove(made[index])
      end
      return nil, failure
    end
  end
  return paths
end

local function new_project(folder)
  if #core.list_folder(folder) > 0 or files.is_file(folder) then
    return nil, folder .. " is there already, and is not an empty folder"
  end
  local texts = {}
  for path, text in next, read_templates(LIBRARY .. "/templates/project", "", folder, settings()) do
    texts[files.join(folder, path)] = text
  end
  return write_all(texts)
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
  local texts = read_templates(LIBRARY .. "/templates/" .. kind, "", name, {})
  for path in data.sorted(texts) do
    if
      path:find "^scripts/"
      and files.scripts_in(files.folder_of(files.join(files.home, path)), {})[name:lower()]
    then
      return nil, ("%s would take the place of the shipped one; choose another name"):format(path)
    end
  end
  return write_all(texts)
end

return scaffold

-- Paths, and reading source files as editors really save them.
local core = require "gait.core"

local files = {}

local MAX_SOURCE_BYTES = 16 << 20
local BYTE_ORDER_MARK = "\xEF\xBB\xBF"

local library = debug.getinfo(1, "S").source:match "^@(.*)base[/\\]files%.lua$"
core.set_library("@" .. library)

--- Whether a function is written in C or is part of Gait's library.
---@param fn function
---@return boolean
function files.is_library(fn)
  local info = debug.getinfo(fn, "S")
  return info.what == "C" or string.sub(info.source, 2, #library + 1) == library
end

---@param path string
---@return string
function files.folder_of(path) return path:match "^(.+)/[^/]*$" or path:match "^/" or "." end

---@param path string
---@return string
function files.name_of(path) return path:match "^.*/(.*)" or path end

local IS_WINDOWS = package.config:sub(1, 1) == "\\"

---@param path string
---@return boolean
function files.is_absolute(path)
  return path:find "^/" ~= nil or IS_WINDOWS and path:find "^%a:[/\\]" ~= nil
end

--- `path` as seen from `folder`, unless it is absolute.
---@param folder string
---@param path string
---@return string
function files.join(folder, path)
  if folder == "." or files.is_absolute(path) then return path end
  return (folder:gsub("/$", "")) .. "/" .. path
end

---@param folder string
---@return string
function files.parent_of(folder)
  local name = files.name_of(folder)
  if name == "." or name == ".." then return files.join(folder, "..") end
  return files.folder_of(folder)
end

--- The folder of this library.
files.library = core.real_path(library .. ".")

--- The folder that holds the shipped scripts/ and scenes/: within an installed library, or else the
--- checkout.
files.home = core.real_path(library .. "shipped") or core.real_path(library .. "../..")

--- The shipped rigs are built, and so lie beside the native module.
files.rigs = files.folder_of(core.module_path) .. "/rigs"

---@param path string
---@return boolean
function files.is_file(path) return core.file_info(path) == "file" end

---@param path string
---@return boolean
function files.is_folder(path) return core.file_info(path) == "folder" end

--- Differs after each save; false where there is no file.
---@param path string
---@return string|false
function files.stamp(path) return select(2, core.file_info(path)) or false end

--- The names, without their endings, of the Lua files in a folder.
---@param folder string
---@param names table<string, string> gains each name that it lacks, with the file's path
---@return table<string, string>
function files.scripts_in(folder, names)
  for _, file in ipairs(core.list_folder(folder)) do
    local name = file:match "^(.+)%.[lL][uU][aA]$"
    if name and not names[name] then names[name] = files.join(folder, file) end
  end
  return names
end

--- The Lua files in a folder, and in those up to `depth` levels below it.
---@param folder string
---@param depth integer
---@param paths? string[] to add to
---@return string[]
function files.scripts_under(folder, depth, paths)
  paths = paths or {}
  for _, name in ipairs(core.list_folder(folder)) do
    local path = files.join(folder, name)
    if name:lower():find "%.lua$" then
      paths[#paths + 1] = path
    elseif depth > 0 and files.is_folder(path) then
      files.scripts_under(path, depth - 1, paths)
    end
  end
  return paths
end

--- Text with no byte-order mark, and with "\n" for each line's end.
---@param text string
---@return string
function files.normalise(text)
  if text:sub(1, #BYTE_ORDER_MARK) == BYTE_ORDER_MARK then text = text:sub(#BYTE_ORDER_MARK + 1) end
  return string.find(text, "\r", 1, true) and string.gsub(text, "\r\n?", "\n") or text
end

--- A source file's text, normalised; or nil and a message that names the file.
---@param path string
---@return string? text
---@return string? message
function files.read_source(path)
  local kind = core.file_info(path)
  if kind ~= "file" then return nil, path .. (kind and ": not a file" or ": no such file") end
  local text, reason, too_large = core.read_file(path, MAX_SOURCE_BYTES)
  if not text then return nil, path .. ": " .. (too_large and "larger than 16 MB" or reason) end
  return files.normalise(text)
end

--- A source file's text; or, for a path that ends in "/", the folders and scripts in that folder.
---@param path string
---@return string|false
---@return string? message
function files.content(path)
  if path:sub(-1) ~= "/" then
    local text, message = files.read_source(path)
    return text or false, message
  end
  local names = {}
  for _, name in ipairs(core.list_folder(path)) do
    if name:lower():find "%.lua$" or files.is_folder(path .. name) then names[#names + 1] = name end
  end
  return table.concat(names, "/")
end

--- The path of a file or folder in a folder, whatever the case of its letters.
---@param folder string
---@param name string in lower case
---@return string
function files.find_in(folder, name)
  local exact = files.join(folder, name)
  if core.file_info(exact) then return exact end
  for _, found in ipairs(core.list_folder(folder)) do
    if found:lower() == name then return files.join(folder, found) end
  end
  return exact
end

--- With a slash before and after each name, and no "." or "..". Links are not followed.
local function absolute(path)
  local names = {}
  local whole = files.join(core.real_path "." or "/", path)
  for name in whole:gmatch(IS_WINDOWS and "[^/\\]+" or "[^/]+") do
    if name == ".." then
      names[#names] = nil
    elseif name ~= "." then
      names[#names + 1] = name .. "/"
    end
  end
  return "/" .. table.concat(names)
end

files.absolute = absolute

--- Whether a path, as it is written, leads into a folder.
---@param path string
---@param folder string
---@return boolean
function files.within(path, folder)
  folder = absolute(folder)
  return absolute(path):sub(1, #folder) == folder
end

--- Whether a file is there, and in a folder once every link has been followed.
---@param path string
---@param folder string
---@return boolean
function files.really_within(path, folder)
  local real_path, real_folder = core.real_path(path), core.real_path(folder)
  return real_path ~= nil and real_folder ~= nil and files.within(real_path, real_folder)
end

--- The way from a folder to a path, as the two are written. On another drive, it is absolute.
local function way_to(path, folder)
  local to, from, ups = absolute(path), absolute(folder), ""
  while to:sub(1, #from) ~= from do
    from, ups = from:gsub("[^/]*/$", ""), ups .. "../"
  end
  local way = (IS_WINDOWS and from == "/" and "" or ups) .. to:sub(#from + 1)
  return way == "" and "." or way:sub(1, -2)
end

--- The path that `files.join` turns back into this one. A link inside the folder keeps its name.
---@param path string
---@param folder string
---@return string
function files.relative(path, folder)
  local written, real, real_folder =
    way_to(path, folder), core.real_path(path), core.real_path(folder)
  if not (real and real_folder) then return written end
  local leaves_needlessly = files.within(real, real_folder) and not files.within(path, folder)
  local leads_there = core.real_path(files.join(folder, written)) == real
  return leads_there and not leaves_needlessly and written or way_to(real, real_folder)
end

--- The first path that nothing has: the stem alone, or else with 2, 3 and so on after it.
---@param folder string
---@param stem string
---@param joint string between the stem and a number
---@param ... string endings, all of which have to be free; the path has the first
---@return string
function files.unused(folder, stem, joint, ...)
  local number, start = 1, files.join(folder, stem)
  local function is_taken(ending, ...)
    return ending and (core.file_info(start .. ending) or is_taken(...))
  end
  while is_taken(...) do
    number = number + 1
    start = files.join(folder, stem .. joint .. number)
  end
  return start .. ...
end

--- Whether a script is one of those that come with Gait.
---@param path string?
---@return boolean
function files.is_shipped(path)
  return path ~= nil and files.really_within(path, files.join(files.home, "scripts"))
end

return files

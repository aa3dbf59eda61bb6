-- A scratch folder of scripts, for specs that save files.
local atomic_write = require "gait.base.atomic_write"
local files = require "gait.base.files"

---@class gait.Folder
---@field path string
---@field remove fun() needs no self, so it can be given to busted's `finally`
local Folder = {}
Folder.__index = Folder

--- Saves a file, making the folders on the way to it.
---@param name string such as "abilities/dash.lua"
---@param text string
---@return string path
function Folder:write(name, text)
  local path = files.join(self.path, name)
  assert(atomic_write.make_way(path))
  local file <close> = assert(io.open(path, "wb"))
  assert(file:write(text))
  return path
end

function Folder:__close() self.remove() end

---@param texts? table<string, string> by name
---@return gait.Folder
return function(texts)
  local folder = setmetatable({ path = os.tmpname() }, Folder)
  function folder.remove()
    assert(os.execute(("rm -rf '%s'"):format((folder.path:gsub("'", [['\'']])))))
  end
  os.remove(folder.path)
  assert(atomic_write.make_way(folder.path .. "/"))
  for name, text in pairs(texts or {}) do
    folder:write(name, text)
  end
  return folder
end

-- Folders of files that last for one spec.
local lfs = require "lfs"

local Scratch = {}
Scratch.__index = Scratch

local function remove_tree(path)
  if lfs.symlinkattributes(path, "mode") == "directory" then
    for name in lfs.dir(path) do
      if name ~= "." and name ~= ".." then remove_tree(path .. "/" .. name) end
    end
  end
  os.remove(path)
end

--- A new folder with these files, by their paths within it. Pass its `remove` to `finally`.
function Scratch.new(files)
  local self = setmetatable({ path = os.tmpname() }, Scratch)
  os.remove(self.path)
  assert(lfs.mkdir(self.path))
  function self.remove() remove_tree(self.path) end
  for name, text in pairs(files or {}) do
    self:write(name, text)
  end
  return self
end

function Scratch:write(name, text)
  for finish in name:gmatch "()/" do
    lfs.mkdir(self.path .. "/" .. name:sub(1, finish))
  end
  local path = self.path .. "/" .. name
  local file <close> = assert(io.open(path, "wb"))
  file:write(text)
  return path
end

return Scratch

-- What the names and custom properties of a level's nodes say that they are.
local core = require "gait.core"
local data = require "gait.data"
local schema = require "gait.schema"

local markup = {}

---@class gait.Marks
---@field role? "spawn"|"trigger"|"gravity"|"drawonly"|"solidonly"|"ignore"|"plain"
---@field layer? string
---@field friction? number
---@field state? string
---@field shape? "box"|"sphere"
---@field pull? string|gait.Vec
---@field weight? number
---@field fade? number

local ROLES = { "spawn", "trigger", "gravity", "drawonly", "solidonly", "ignore", "plain" }
local STRING = { type = "string" }
local MARKS = {
  role = { type = "choice", choices = ROLES },
  layer = STRING,
  friction = { type = "number", min = 0, max = 100 },
  state = STRING,
  shape = { type = "choice", choices = { "box", "sphere" } },
  pull = { type = "choice", choices = { "toward", "away", "down" } },
  weight = { type = "number", min = 0, max = 1e6 },
  fade = { type = "number", min = 1e-3, max = 1e6 },
}

--- A word that stands alone at the end of a name, and the mark whose value it is.
local WORDS = { sphere = "shape" }
for _, role in ipairs(ROLES) do
  WORDS[role] = "role"
end

local MAX_EXTRAS_BYTES = 1 << 20

local function put(marks, key, value)
  local declaration = MARKS[key]
  if not declaration then
    error(("unknown mark '%s'%s"):format(key, core.suggest(key, MARKS)), 0)
  end
  if type(value) == "string" and declaration.type ~= "string" then
    value = declaration.type == "number" and tonumber(value) or value:lower()
  end
  local kept, complaint = schema.accept(declaration, value)
  if complaint then error(("'%s' %s"):format(key, complaint), 0) end
  marks[key] = kept
end

--- Takes "-word" and "-key=value" off the end of a name, and gives what is left.
local function read_name(name, marks)
  while true do
    local rest, last = name:match "^(.*)%-(.*)$"
    local key, value = (last or name):match "^%s*([%a_]+)%s*=%s*(.*%S)"
    local word = (last or name):lower():match "%S.*" or ""
    word = word:match "^.*%S" or ""
    if rest and key and MARKS[key:lower()] then
      put(marks, key:lower(), value)
    elseif WORDS[word] and (rest or word == "spawn") then
      put(marks, WORDS[word], word)
    else
      return name:match "^.*%S" or ""
    end
    if not rest then return name end
    name = rest
  end
end

--- Takes the properties `gait` and `gait_KEY`, and gives the others.
local function read_extras(text, marks)
  local parsed, extras =
    pcall(require("dkjson").decode, #text < MAX_EXTRAS_BYTES and text or "", 1, nil, nil, nil)
  local others = {}
  for key, value in data.sorted(parsed and type(extras) == "table" and extras or others) do
    local mark = tostring(key):lower():match "^gait_(.*)"
      or tostring(key):lower() == "gait" and "role"
    if mark then
      put(marks, mark, value)
    else
      others[key] = data.copy(value)
    end
  end
  return others
end

--- Raises, with no place, if a mark is wrong.
---@param joint { name: string, extras: string? }
---@return string name without its marks, or the number that Blender gives a copy
---@return gait.Marks marks
---@return table properties its other custom properties
function markup.read(joint)
  local marks = {}
  local name = read_name((joint.name:sub(1, 1024):gsub("%.%d%d%d$", "")), marks)
  return name, marks, joint.extras and read_extras(joint.extras, marks) or {}
end

return markup

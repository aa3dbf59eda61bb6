-- What the names and custom properties of a level's nodes say that they are.
local core = require "gait.core"
local data = require "gait.base.data"
local node_names = require "gait.authoring.models.node_names"
local schema = require "gait.base.schema"

local markup = {}

---@class gait.Marks
---@field role? "spawn"|"trigger"|"gravity"|"drawonly"|"solidonly"|"ignore"|"plain"|"spline"|"viewpoint"
---@field layer? string
---@field friction? number
---@field mass? number
---@field restitution? number
---@field state? string
---@field shape? gait.Shape
---@field sphere? boolean a trigger's shape; to scenery it means nothing
---@field one_way? boolean
---@field closed? boolean
---@field straight? boolean
---@field pull? string|gait.Vec
---@field weight? number
---@field fade? number
---@field view? string
---@field camera? string the name of a viewpoint or a spline
---@field priority? number
---@field blend? number
---@field view_values? table<string, any> the properties gait_view_KEY

local ROLES = {
  "spawn",
  "trigger",
  "gravity",
  "drawonly",
  "solidonly",
  "ignore",
  "plain",
  "spline",
  "viewpoint",
}
local SHAPES = { "box", "sphere", "capsule", "cylinder", "hull", "heightfield" }
local STRING = { type = "string" }
local MARKS = {
  role = { type = "choice", choices = ROLES },
  layer = STRING,
  friction = { type = "number", min = 0, max = 100 },
  mass = core.body_keys.mass,
  restitution = core.body_keys.restitution,
  state = STRING,
  shape = { type = "choice", choices = SHAPES },
  sphere = { type = "boolean" },
  one_way = { type = "boolean" },
  closed = { type = "boolean" },
  straight = { type = "boolean" },
  pull = { type = "choice", choices = { "toward", "away", "down" } },
  weight = { type = "number", min = 0, max = 1e6 },
  fade = { type = "number", min = 1e-3, max = 1e6 },
  view = STRING,
  camera = STRING,
  priority = { type = "number", min = -1e6, max = 1e6 },
  blend = { type = "number", min = 0, max = 60 },
}

--- A word that stands alone at the end of a name, and the mark whose value it is.
local WORDS = { oneway = "one_way", sphere = "sphere" }
for _, shape in ipairs { "capsule", "cylinder", "hull", "heightfield" } do
  WORDS[shape] = "shape"
end
for _, role in ipairs(ROLES) do
  WORDS[role] = "role"
end

--- How a switch is written in a name, or by an editor that has no booleans.
local SWITCHES = { ["true"] = true, ["false"] = false, ["1"] = true, ["0"] = false }

local MAX_NAME_BYTES, MAX_EXTRAS_BYTES = 1024, 1 << 20

local function fail(format, ...) error(format:format(...), 0) end

local function trimmed(text) return text:match "%S.*%S" or text:match "%S" or "" end

local function put(marks, key, value)
  local declaration = MARKS[key]
  if not declaration then fail("unknown mark '%s'%s", key, core.suggest(key, MARKS)) end
  if type(value) == "string" and declaration.type ~= "string" then
    value = declaration.type == "number" and tonumber(value) or value:lower()
  end
  if declaration.type == "boolean" then
    local switch = SWITCHES[tostring(math.tointeger(value) or value)]
    if switch ~= nil then value = switch end
  end
  local kept, error_text = schema.accept(declaration, value)
  if error_text then fail("'%s' %s", key, error_text) end
  marks[key] = kept
end

--- The key and the value of "key=value", if that key is a mark's.
local function setting_of(text)
  local key, value = text:match "^%s*([%a_]+)%s*=(.*)$"
  if key and MARKS[key:lower()] then return key:lower(), trimmed(value) end
end

local function word_of(text)
  local word = node_names.numbered_word(trimmed(text):lower())
  return WORDS[word] and word or nil
end

--- The number that ends a name, where a copy's number is put too. Nothing if the two cannot be told
--- apart: Blender makes "0.001" of "0.5", and other tools make "0.006", "0_5" or "05" of it.
local function final_number(value)
  local number, copy_number = value:match "^(%d*%.?%d*)(.*)$"
  if copy_number ~= "" and not copy_number:find "^[%s._]+[%d._]*%d$" then
    number, copy_number = value, ""
  end
  local is_unclear = number:find "%.%d%d%d"
    or number:find "^0%d"
    or copy_number ~= "" and not number:find "%."
  return not is_unclear and number or nil
end

local function put_setting(marks, key, value, is_last)
  local kind = MARKS[key].type
  if kind == "number" then
    if value:find "," then fail("'%s' must be a finite number, written with a point", key) end
    local number = is_last and final_number(value) or not is_last and value
    if not number then return key end
    value = number
  elseif kind == "choice" then
    value = node_names.numbered_word(value) or value
  elseif is_last then
    value = node_names.without_blender_number(value)
  end
  if value == "" then fail("'%s' has no value", key) end
  put(marks, key, value)
end

--- Takes "-word" and "-key=value" off the end of a name. Returns what is left, and the key of a number
--- that may not be the one that was typed.
local function take_marks(name, marks)
  local unnumbered = name:match "^(.*)%-%d+$"
  if unnumbered and word_of(unnumbered:match "[^%-]*$") then name = unnumbered end
  local is_last, unclear = true, nil
  while true do
    local rest, last = name:match "^(.*)%-(.*)$"
    local key, value = setting_of(last or "")
    local word = word_of(last or name)
    if key then
      unclear = put_setting(marks, key, value, is_last) or unclear
    elseif word and (rest or word == "spawn") then
      put(marks, WORDS[word], MARKS[WORDS[word]].type == "boolean" or word)
      if not rest then return name:match "%a+", unclear end
    else
      return name:match "^.*%S" or "", unclear
    end
    name, is_last = rest, false
  end
end

--- The same marks, with the role last.
local function safe_spelling(name, role)
  local function drop_role(piece) return word_of(piece) == role and "" or nil end
  return name:gsub("%-([^%-]*)", drop_role) .. "-" .. role
end

--- In "Pool-trigger_Basin", the mesh's name starts at an underscore in the last mark.
local function without_mesh(name)
  local object, unclear = name, nil
  for start, piece in name:gmatch "%-_*()([^%-]*)" do
    local key, after = piece:match "^(%a+)_*=_*[^_]*()"
    local setting, word = key and MARKS[key:lower()], piece:match "^[^_]*"
    if setting then
      local mesh = piece:sub(after)
      object = name:sub(1, start + after - 2)
      unclear = setting.type == "string" and mesh ~= "" and not mesh:find "^_%u[^_]*$" and key
    elseif word_of(word) then
      object, unclear = name:sub(1, start + #word - 1), nil
    end
  end
  if unclear then
    fail(
      "the exporter may have added a mesh's name, so it is not clear where '%s' ends; "
        .. "put the role last in the object's name, or export it as glTF",
      unclear
    )
  end
  return object
end

--- A node's name as it was in the editor, as far as its marks go.
local function object_name(name, naming)
  name =
    name:sub(1, MAX_NAME_BYTES):gsub("(%-[%s_]*[Oo][Nn][Ee])[%-_ ]([Ww][Aa][Yy])%f[^%a=]", "%1%2")
  if naming == "kept" then return node_names.without_instance(name) end
  name = node_names.without_known_mesh(name)
    or naming == "obj_with_mesh" and without_mesh(name)
    or name
  return (name:gsub("_*[%-=]_*", function(gap) return (gap:gsub("_", " ")) end))
end

--- Whether the end of a name could be what is left of a longer mark.
local function may_be_cut(name)
  local last = name:match "%-([^%-]*)$"
  if not last or word_of(last) then return false end
  for _, marks in ipairs { WORDS, MARKS } do
    for word in pairs(marks) do
      if word:sub(1, #last) == last:lower() then return true end
    end
  end
  return setting_of(last) ~= nil
end

local function read_name(name, marks, context)
  local stem = node_names.without_blender_number(name)
  if #stem == node_names.CUT_LENGTH and (context.cut_names[stem] or may_be_cut(stem)) then
    fail(
      "Blender cuts the name of a copy to %d bytes, and this one may have lost part of its marks; "
        .. "shorten it, or use custom properties",
      node_names.CUT_LENGTH
    )
  end
  local marked = node_names.without_copy_endings(name)
  local left, unclear = take_marks(marked, marks)
  for piece in left:gmatch "%-([^%-]*)" do
    local key = setting_of(piece)
    if key then
      fail("'%s' is followed by something that is not a mark, or has a dash in its value", key)
    end
  end
  if next(marks) or unclear then return left, unclear, marked end
  return stem:match "^.*%S" or ""
end

--- Takes the properties `gait` and `gait_KEY`, and gives the others.
local function read_extras(text, marks)
  local parsed, extras =
    pcall(require("dkjson").decode, #text < MAX_EXTRAS_BYTES and text or "", 1, nil, nil, nil)
  local others = {}
  for key, value in data.sorted(parsed and type(extras) == "table" and extras or others) do
    local mark = tostring(key):lower():match "^gait_(.*)"
      or tostring(key):lower() == "gait" and "role"
    local parameter = mark and mark:match "^view_(.+)"
    if parameter then
      marks.view_values = data.merge(marks.view_values or {}, { [parameter] = data.copy(value) })
    elseif mark then
      put(marks, mark, value)
    else
      others[key] = data.copy(value)
    end
  end
  return others
end

--- What a file's names have in common.
---@class gait.MarkupContext
---@field naming gait.Naming
---@field cut_names table<string, true> what Blender would make of the long ones on copying

---@param joints { name: string }[]
---@param naming gait.Naming
---@return gait.MarkupContext
function markup.context(joints, naming)
  local cut_names = {}
  for _, joint in ipairs(joints) do
    if #joint.name > node_names.CUT_LENGTH then
      local marks = {}
      local fine, name = pcall(object_name, joint.name, naming)
      local is_marked = fine and pcall(take_marks, name, marks) and next(marks)
      if is_marked and #node_names.without_blender_number(name) > node_names.CUT_LENGTH then
        cut_names[name:sub(1, node_names.CUT_LENGTH)] = true
      end
    end
  end
  return { naming = naming, cut_names = cut_names }
end

--- Raises, with no place, if a mark is wrong.
---@param joint { name: string, extras: string? }
---@param context gait.MarkupContext
---@param usual_role string the one that it has unless it is marked with another
---@return string name without its marks, or the number of a copy
---@return gait.Marks marks
---@return table properties its other custom properties
function markup.read(joint, context, usual_role)
  local marks = {}
  local name, unclear, marked = read_name(object_name(joint.name, context.naming), marks, context)
  local properties = joint.extras and read_extras(joint.extras, marks) or {}
  if unclear and not marks[unclear] then
    fail(
      "the value of '%s' may be the number that a copy is given; check it, and put the role "
        .. "last, as in '%s', or use the custom property gait_%s",
      unclear,
      safe_spelling(marked, marks.role or usual_role),
      unclear
    )
  end
  return name, marks, properties
end

return markup

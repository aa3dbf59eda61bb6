-- Fills the parameter tables of the manual from the scripts' declarations: `./dev docs`.
--
-- A table stands between `<!-- parameters: SUBJECT -->` and `<!-- end -->`. The subject is a script,
-- such as abilities/jump, or a kind whose common settings are wanted: motor, ability, movement, view.
local core = require "gait.core"
local data = require "gait.data"
local files = require "gait.files"
local gait = require "gait"
local kinds = require "gait.scripting.kinds"

local tables = {}

local KIND_IN = { abilities = "ability", movement = "movement", views = "view" }
local MARKED = "(<!%-%- parameters: (%S+) %-%->\n).-(<!%-%- end %-%->)"

local function show(value)
  if value == math.huge then return "math.huge" end
  if type(value) == "number" then return ("%g"):format(value) end
  if type(value) == "string" then return ("%q"):format(value) end
  if core.type(value) == "vec" then value = { value:unpack() } end
  if type(value) ~= "table" then return tostring(value) end
  local items = {}
  for key, item in data.sorted(value) do
    items[#items + 1] = (type(key) == "string" and key .. " = " or "") .. show(item)
  end
  return #items > 0 and "{ " .. table.concat(items, ", ") .. " }" or "{}"
end

local function values_of(declaration)
  if declaration.choices then return table.concat(declaration.choices, ", ") end
  local min, max = declaration.min or -math.huge, declaration.max or math.huge
  local text = declaration.type
  if text == "number" or text == "integer" then
    if min > -math.huge then
      text = (max < math.huge and "%g to %g" or "%g or more"):format(min, max)
    end
    if declaration.type == "integer" and text ~= "integer" then text = "whole, " .. text end
  end
  return (declaration.unit or "") ~= "" and ("%s (%s)"):format(text, declaration.unit) or text
end

local function table_of(declarations)
  if not next(declarations) then return "It has no parameters of its own.\n" end
  local rows = { "| parameter | default | values | meaning |\n| --- | --- | --- | --- |\n" }
  for name, declaration in data.sorted(declarations) do
    rows[#rows + 1] = ("| `%s` | `%s` | %s | %s |\n"):format(
      name,
      show(declaration.default),
      values_of(declaration),
      ((declaration.help or ""):gsub("|", "\\|"))
    )
  end
  return table.concat(rows)
end

local function settings_of(definition)
  local items = {}
  for name, value in data.sorted(definition.settings) do
    items[#items + 1] = ("`%s = %s`"):format(name, show(value))
  end
  return #items > 0 and "\nSettings: " .. table.concat(items, ", ") .. ".\n" or ""
end

--- The definition of a shipped script, such as "abilities/jump".
---@param subject string
---@return gait.Definition
function tables.definition(subject)
  local folder, name = subject:match "^(.-)/(.*)$"
  local kind = KIND_IN[folder] or error(("there are no parameters for '%s'"):format(subject), 0)
  return core.record(gait.world(), "world").catalog:get(kind, name).definition
end

local function text_for(subject)
  if kinds[subject] then return table_of(kinds[subject].settings) end
  local definition = tables.definition(subject)
  return table_of(definition.params) .. settings_of(definition)
end

--- A page with its tables brought up to date.
---@param page string
---@param subjects? table<string, true> gains those that the page has
---@return string
function tables.fill(page, subjects)
  return (
    page:gsub(MARKED, function(opening, subject, closing)
      if subjects then subjects[subject] = true end
      return opening .. text_for(subject) .. closing
    end)
  )
end

--- Every shipped script that has to have a table somewhere.
---@return string[]
function tables.subjects()
  local subjects = {}
  for folder in data.sorted(KIND_IN) do
    for name in data.sorted(files.scripts_in(files.join(files.home, "scripts/" .. folder), {})) do
      subjects[#subjects + 1] = folder .. "/" .. name
    end
  end
  return subjects
end

--- The text of each page of the manual, by its path.
---@return table<string, string>
function tables.pages(folder, pages)
  folder, pages = folder or files.join(files.home, "docs"), pages or {}
  for _, name in ipairs(core.list_folder(folder)) do
    local path = files.join(folder, name)
    if name:find "%.md$" then pages[path] = files.read_source(path) end
    if name:find "^%w" and files.is_folder(path) then tables.pages(path, pages) end
  end
  return pages
end

if ... == "docs.tables" then return tables end

for path, page in data.sorted(tables.pages()) do
  local filled = tables.fill(page)
  if filled ~= page then
    local file <close> = assert(io.open(path, "wb"))
    assert(file:write(filled))
    print("updated " .. path)
  end
end

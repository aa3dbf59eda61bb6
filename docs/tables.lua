-- Fills the parameter tables of the manual from the scripts' declarations: `./dev docs`.
--
-- A table stands between `<!-- parameters: SUBJECT -->` and `<!-- end -->`. The subject is a script,
-- such as abilities/jump, or a kind whose common settings are wanted: motor, ability, movement, view.
-- `views/combat like views/adventure` leaves out the parameters that the second script has too.
local core = require "gait.core"
local data = require "gait.base.data"
local files = require "gait.base.files"
local gait = require "gait"
local kinds = require "gait.authoring.scripts.kinds"

local tables = {}

local KIND_IN = { abilities = "ability", movement = "movement", views = "view" }
local MARKED = "(<!%-%- parameters: ([^\n]-) %-%->\n).-(<!%-%- end %-%->)"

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
  if not next(declarations) then return nil end
  local rows = { "| Parameter | Default | Values | Meaning |\n| --- | --- | --- | --- |\n" }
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

--- A sentence that lists some values by name, or nil if there are none.
local function sentence_of(opening, values)
  local items = {}
  for name, value in data.sorted(values) do
    items[#items + 1] = ("`%s = %s`"):format(name, show(value))
  end
  return items[1] and ("%s %s.\n"):format(opening, table.concat(items, ", "))
end

local function phases_of(definition)
  local names = {}
  for index, phase in ipairs(definition.phases) do
    names[index] = ("`%s`"):format(phase.name)
  end
  return names[1] and ("Phases: %s.\n"):format(table.concat(names, ", "))
end

--- The declarations that a base lacks, and the defaults in which the rest differ from its.
local function compare(params, base)
  local added, changed = {}, {}
  for name, declaration in pairs(params) do
    if not base[name] then
      added[name] = declaration
    elseif show(declaration.default) ~= show(base[name].default) then
      changed[name] = declaration.default
    end
  end
  return added, changed
end

--- The definition of a shipped script, such as "abilities/jump".
---@param subject string
---@return gait.Definition
function tables.definition(subject)
  local folder, name = subject:match "^(.-)/(.*)$"
  local kind = KIND_IN[folder] or error(("there are no parameters for '%s'"):format(subject), 0)
  return core.record(gait.world(), "world").catalog:get(kind, name).definition
end

local function text_for(subject, base)
  if kinds[subject] then return table_of(kinds[subject].settings) end
  local definition, paragraphs = tables.definition(subject), {}
  local added, changed = compare(definition.params, base and tables.definition(base).params or {})
  if base then
    local opening = ("It has the parameters of `%s`, with"):format(files.name_of(base))
    paragraphs[1] = assert(sentence_of(opening, changed), subject .. " changes no default")
  end
  paragraphs[#paragraphs + 1] = table_of(added)
  paragraphs[#paragraphs + 1] = phases_of(definition)
  paragraphs[#paragraphs + 1] = sentence_of("Settings:", definition.settings)
  return paragraphs[1] and table.concat(paragraphs, "\n") or "It has no parameters of its own.\n"
end

--- A page with its tables brought up to date.
---@param page string
---@param subjects? table<string, true> gains those that the page has
---@return string
function tables.fill(page, subjects)
  return (
    page:gsub(MARKED, function(opening, words, closing)
      local subject, base = words:match "^%S+", words:match " like (%S+)$"
      if subjects then subjects[subject] = true end
      return opening .. text_for(subject, base) .. closing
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
function tables.pages()
  local folder, pages = files.join(files.home, "docs"), {}
  for _, name in ipairs(core.list_folder(folder)) do
    local path = files.join(folder, name)
    if name:find "%.md$" then pages[path] = files.read_source(path) end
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

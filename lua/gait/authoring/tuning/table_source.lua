-- Changing one field in the text of a Lua file that returns a table, and leaving every other byte as
-- its author wrote it.
local data = require "gait.base.data"
local lexer = require "gait.base.lexer"

local table_source = {}

---@class gait.Token
---@field text string
---@field from integer
---@field to integer

--- A field of a table constructor, by the numbers of its tokens.
---@class gait.SourceField
---@field key? string nil where it has none, or one that has to be computed
---@field first integer
---@field value integer the first of the value
---@field last integer the last of the value

local INDENT = "  "
local NESTING = { ["{"] = 1, ["("] = 1, ["["] = 1, ["}"] = -1, [")"] = -1, ["]"] = -1 }
for word, change in pairs {
  ["function"] = 1,
  ["if"] = 1,
  ["do"] = 1,
  ["repeat"] = 1,
  ["end"] = -1,
  ["until"] = -1,
} do
  NESTING[word] = change
end
local SEPARATORS = data.set { ",", ";" }

--- Of text that compiles.
---@return gait.Token[] code
---@return gait.Token[] comments
local function tokens_of(text)
  local code, comments = {}, {}
  for kind, from, to in lexer.tokens(text) do
    table.insert(
      kind == "comment" and comments or code,
      { text = text:sub(from, to), from = from, to = to }
    )
  end
  return code, comments
end

local function text_at(code, index) return code[index] and code[index].text end

local function read_field(code, first, last)
  if text_at(code, first + 1) == "=" then
    return { key = code[first].text, first = first, value = first + 2, last = last }
  end
  local is_quoted = code[first].text == "[" and code[first + 1].text:find "^[\"'[]."
  if is_quoted and text_at(code, first + 2) == "]" then
    local key = load("return " .. code[first + 1].text, "key", "t", {})()
    return { key = key, first = first, value = first + 4, last = last }
  end
  return { first = first, value = first, last = last }
end

---@return gait.SourceField[]
---@return integer close the number of the closing brace
local function fields_of(code, open)
  local fields, depth, first = {}, 0, open + 1
  for index = open + 1, #code do
    local text = code[index].text
    if depth == 0 and (SEPARATORS[text] or text == "}") then
      if index > first then fields[#fields + 1] = read_field(code, first, index - 1) end
      if text == "}" then return fields, index end
      first = index + 1
    end
    depth = depth + (NESTING[text] or 0)
  end
  error "a table is not closed"
end

--- The opening brace of an expression that is one constructor, or the name of a local that is.
local function constructor_of(code, first, last)
  if code[first].text == "{" then
    return select(2, fields_of(code, first)) == last and first or nil
  end
  for index = first == last and first - 1 or 0, 2, -1 do
    local is_declared = code[index - 1].text == "local" and code[index].text == code[first].text
    if is_declared and code[index + 1].text == "=" and code[index + 2].text == "{" then
      return index + 2
    end
  end
end

local function returned_table(code)
  local last, depth = #code - (text_at(code, #code) == ";" and 1 or 0), 0
  for index = 1, last - 1 do
    if depth == 0 and code[index].text == "return" then
      return constructor_of(code, index + 1, last)
    end
    depth = depth + (NESTING[code[index].text] or 0)
  end
end

--- The text of a file, with its tokens.
---@class gait.TableSource
---@field text string
---@field code gait.Token[]
---@field comments gait.Token[]
---@field newline string as the file has it
local Source = {}
Source.__index = Source

local function parse(text)
  local code, comments = tokens_of(text)
  local newline = text:match "\r\n?" or "\n"
  return setmetatable({ text = text, code = code, comments = comments, newline = newline }, Source)
end

function Source:start_of_line(at)
  while at > 1 and not self.text:find("^[\r\n]", at - 1) do
    at = at - 1
  end
  return at
end

function Source:indent_at(at) return self.text:match("^[ \t]*", self:start_of_line(at)) end

function Source:starts_line(at) return self:start_of_line(at) + #self:indent_at(at) == at end

--- Puts `new` instead of the bytes from `from` to `to`, after any comments that were among them.
function Source:splice(from, to, new)
  local parts = { self.text:sub(1, from - 1) }
  for _, comment in ipairs(self.comments) do
    if comment.from >= from and comment.to <= to then
      parts[#parts + 1] = comment.text .. self.newline .. self:indent_at(from)
    end
  end
  return table.concat(parts) .. new:gsub("\n", self.newline) .. self.text:sub(to + 1)
end

local function on_one_line(source) return (source:gsub(",\n%s*}", " }"):gsub("\n%s*", " ")) end

local function field_source(key, value, indent)
  return data.key_to_source(key) .. " = " .. data.to_source(value, indent)
end

--- On a line of its own if the closing brace has one, and otherwise after the last field.
function Source:insert(open, key, value)
  local fields, close = fields_of(self.code, open)
  local last, brace = fields[#fields], self.code[close].from
  local before, outer = self.code[close - 1], self:indent_at(brace)
  local separator = last and not SEPARATORS[before.text] and "," or ""
  if self:starts_line(brace) then
    local start = last and self.code[last.first].from
    local indent = start and self:starts_line(start) and self:indent_at(start) or outer .. INDENT
    local line = self:start_of_line(brace)
    local text = self:splice(line, line - 1, indent .. field_source(key, value, indent) .. ",\n")
    return text:sub(1, before.to) .. separator .. text:sub(before.to + 1)
  end
  if last or brace > before.to + 1 then
    local source = separator .. " " .. on_one_line(field_source(key, value))
    return self:splice(before.to + 1, before.to, source)
  end
  return self:splice(before.from, brace, data.to_source({ [key] = value }, outer))
end

--- With its separator, and with its line if it has that to itself.
function Source:remove(field)
  local last = field.last + (SEPARATORS[self.code[field.last + 1].text] and 1 or 0)
  local from, to = self.code[field.first].from, self.code[last].to
  to = select(2, self.text:find("^[ \t]*", to + 1))
  local rest = parse(self:splice(from, to, ""))
  local gap = #rest.text - (#self.text - to) + 1
  local _, line_end = rest.text:find("^" .. self.newline, gap)
  if not (line_end and rest:starts_line(gap)) then return rest.text end
  return rest.text:sub(1, rest:start_of_line(gap) - 1) .. rest.text:sub(line_end + 1)
end

--- Of two with one key, the later counts.
local function field_named(fields, key)
  for index = #fields, 1, -1 do
    if fields[index].key == key then return fields[index] end
  end
end

local function nested(keys, depth, value)
  if depth == #keys then return value end
  return { [keys[depth + 1]] = nested(keys, depth + 1, value) }
end

--- Returns the text with one field set, or nil where a table on the way to it is not written out.
--- Code may still override the field, so the caller has to check what the result gives.
---@param text string that compiles
---@param keys string[] from the returned table inward
---@param value any plain data; nil removes the field, and any tables that this leaves blank
---@return string?
function table_source.set(text, keys, value)
  local source = parse(text)
  local code = source.code
  local open, field, lone = returned_table(code), nil, nil
  for depth, key in ipairs(keys) do
    if not open then return nil end
    local fields = fields_of(code, open)
    field = field_named(fields, key)
    if not field then
      return value == nil and text or source:insert(open, key, nested(keys, depth, value))
    end
    lone = #fields == 1 and lone or field
    open = constructor_of(code, field.value, field.last)
  end
  ---@cast field gait.SourceField
  if value == nil then
    local is_within = lone.first <= field.first and field.last <= lone.last
    return table_source.set(source:remove(is_within and lone or field), keys, nil)
  end
  local from = code[field.value].from
  return source:splice(from, code[field.last].to, data.to_source(value, source:indent_at(from)))
end

return table_source

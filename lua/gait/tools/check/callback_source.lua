-- The source of the functions that a script runs in play, as tokens.
local data = require "gait.base.data"
local lexer = require "gait.base.lexer"

local callback_source = {}

---@class gait.SourceToken
---@field kind string as the lexer gives it
---@field text string
---@field line integer

--- One function's lines. `comments` has those of its whole file, by line.
---@class gait.SourceSpan
---@field [integer] gait.SourceToken
---@field file string
---@field comments table<integer, string>

--- By the modules that have read the files, and then by path.
---@type table<gait.Modules, table<string, gait.SourceSpan>>
local lexed = setmetatable({}, { __mode = "k" })

local function lex(text, file)
  local tokens, line, newline = { file = file, comments = {} }, 1, string.find(text, "\n", 1, true)
  for kind, first, last in lexer.tokens(text) do
    while newline and newline < first do
      line, newline = line + 1, string.find(text, "\n", newline + 1, true)
    end
    if kind == "comment" then
      tokens.comments[line] = string.sub(text, first, last)
    else
      tokens[#tokens + 1] = { kind = kind, text = string.sub(text, first, last), line = line }
    end
  end
  return tokens
end

--- Nil for a function that is no script's.
local function span_of(modules, fn)
  local info = debug.getinfo(fn, "S")
  local file = info.source:sub(2)
  if not modules.texts[file] then return nil end
  lexed[modules] = lexed[modules] or {}
  local whole = lexed[modules][file] or lex(modules.texts[file], file)
  lexed[modules][file] = whole
  local span = { file = file, comments = whole.comments }
  for _, token in ipairs(whole) do
    if token.line > info.lastlinedefined then break end
    if token.line >= info.linedefined then span[#span + 1] = token end
  end
  return span
end

--- Of a module, only the functions that the caller names.
local function visit_callees(fn, span, visit)
  for index = 1, debug.getinfo(fn, "u").nups do
    local name, value = debug.getupvalue(fn, index)
    visit(value)
    for _, token in ipairs(name ~= "_ENV" and type(value) == "table" and span or data.EMPTY) do
      visit(rawget(value, token.text))
    end
  end
end

--- Its callbacks, less `check`, and what they call.
---@param script gait.Script
---@return gait.SourceSpan[]
function callback_source.of(script)
  local definition, spans, seen = script.definition, {}, {}
  local function visit(fn)
    if type(fn) ~= "function" or seen[fn] then return end
    seen[fn] = true
    local span = span_of(script.world.catalog.modules, fn)
    spans[#spans + 1] = span
    -- Of Gait's own functions, only a mod's wrap has a script's beneath it.
    if span or debug.getinfo(fn, "S").source:find "wraps%.lua$" then
      visit_callees(fn, span, visit)
    end
  end
  seen[definition.callbacks.check or visit] = true
  for _, functions in ipairs { definition.callbacks, definition.events, definition.timers } do
    for _, fn in data.sorted(functions) do
      visit(fn)
    end
  end
  return spans
end

return callback_source

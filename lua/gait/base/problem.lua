-- Errors in what users write, pointing at the file and line to change.
local core = require "gait.core"
local files = require "gait.base.files"

local problem = {}

--- Where a table was handed to Gait.
---@class gait.Origin
---@field file string
---@field line integer

---@return gait.Origin?
function problem.here()
  local file, line = core.caller()
  return file and { file = file, line = line }
end

--- A table has no line numbers, so this looks in its source for the word, from its first line on.
--- A key is the word followed by `=`; a name stands in quotes.
---@param origin gait.Origin
---@param word any
---@return integer
---@return boolean? found
function problem.line_of(origin, word)
  local text = type(word) == "string" and files.read_source(origin.file)
  if not text then return origin.line end
  local plain = word:gsub("%p", "%%%0")
  local key, quoted = "%f[%w_]" .. plain .. "%s*=[^=]", "[\"']" .. plain .. "[\"']"
  local number, depth = 0, 0
  for line in string.gmatch(text, "([^\n]*)\n?") do
    number = number + 1
    if number >= origin.line then
      local code = line:gsub("%-%-.*", "") .. " "
      if code:find(key) or code:find(quoted) then return number, true end
      depth = depth + select(2, code:gsub("[{(]", "")) - select(2, code:gsub("[})]", ""))
      if depth <= 0 then break end
    end
  end
  return origin.line
end

--- Where a word stands in a table.
---@param origin gait.Origin
---@param word any
---@return gait.Origin
function problem.place_of(origin, word)
  return { file = origin.file, line = (problem.line_of(origin, word)) }
end

--- Raises "file:line: message". With no origin, the place is that of the call into Gait.
---@param origin gait.Origin?
---@param word any what to look for in the source, for a closer line
---@param format string
---@param ... any
function problem.raise(origin, word, format, ...)
  local message = format:format(...)
  origin = origin or problem.here()
  if not origin then error(message, 0) end
  error(("%s:%d: %s"):format(origin.file, (problem.line_of(origin, word)), message), 0)
end

--- Returns the value, or else raises the core's error message at the first name that it quotes.
---@generic T
---@param origin gait.Origin?
---@param word any what to look for if it quotes none
---@param value T?
---@param message string?
---@return T
function problem.unless_refused(origin, word, value, message)
  if message then problem.raise(origin, message:match "'(.-)'" or word, "%s", message) end
  return value
end

--- Raises at the call into Gait.
---@param format string
---@param ... any
function problem.fail(format, ...) problem.raise(nil, nil, format, ...) end

---@param origin gait.Origin?
---@param noun string
---@param word any
---@param known table<string, any>
---@param where? string
function problem.unknown(origin, noun, word, known, where)
  local place, hint = where and " in " .. where or "", core.suggest(tostring(word), known)
  problem.raise(origin, word, "unknown %s '%s'%s%s", noun, word, place, hint)
end

return problem

-- The tokens of Lua source, for what has to edit it and leave the rest as it was written.
local data = require "gait.base.data"

local lexer = {}

local find, match, sub = string.find, string.match, string.sub

local KEYWORDS = data.set {
  "and",
  "break",
  "do",
  "else",
  "elseif",
  "end",
  "for",
  "function",
  "goto",
  "if",
  "in",
  "local",
  "not",
  "or",
  "repeat",
  "return",
  "then",
  "until",
  "while",
}

local function end_of_long_bracket(text, at)
  local level = match(text, "^%[(=*)%[", at)
  return level and select(2, find(text, "]" .. level .. "]", at, true))
end

local function end_of_quote(text, at)
  local stops = "[\\" .. sub(text, at, at) .. "]"
  at = assert(find(text, stops, at + 1))
  while sub(text, at, at) == "\\" do
    at = assert(find(text, stops, at + 2))
  end
  return at
end

---@return integer
local function end_of_number(text, at)
  local exponent = find(text, "^0[xX]", at) and "^[pP][-+]" or "^[eE][-+]"
  local last = match(text, "^[%w.]+()", at) - 1
  return find(text, exponent, last) and select(2, find(text, "^%d+", last + 2)) or last
end

--- The kind of the token that starts here, and where it ends.
local function token_at(text, at)
  local word = match(text, "^[A-Za-z_][A-Za-z_0-9]*", at)
  if word then return KEYWORDS[word] and word or "name", at + #word - 1 end
  if find(text, "^%.?%d", at) then return "number", end_of_number(text, at) end
  if find(text, "^%-%-", at) then
    return "comment", end_of_long_bracket(text, at + 2) or match(text, "^[^\r\n]*()", at) - 1
  end
  local last = find(text, "^[\"']", at) and end_of_quote(text, at) or end_of_long_bracket(text, at)
  if last then return "string", last end
  local symbol = match(text, "^%.%.?%.?", at) or match(text, "^[=~<>]=", at) or sub(text, at, at)
  return symbol, at + #symbol - 1
end

--- For a loop over source that compiles. It gives each token's kind, first byte and last byte. A kind
--- is "name", "number", "string", "comment", or else the token's own text.
---@param text string
---@return fun(): string?, integer, integer
function lexer.tokens(text)
  local last = 0
  return function()
    local first = find(text, "[!-~]", last + 1)
    if not first then return nil, last, last end
    local kind
    kind, last = token_at(text, first)
    return kind, first, last
  end
end

return lexer

-- Lua's `^` calls the system's pow, whose last bit differs between systems. So in a script's
-- source, each `a ^ b` becomes a call of Gait's own. Lines keep their numbers.
local core = require "gait.core"
local data = require "gait.base.data"
local lexer = require "gait.base.lexer"
local problem = require "gait.base.problem"

local powers = {}

local find, sub = string.find, string.sub
local exact_pow = core.exact.pow

--- What the rewritten source calls. It must be in the script's environment.
powers.NAME = "exact_power_"

local function has_power(value)
  return type(value) ~= "string" and rawget(debug.getmetatable(value) or {}, "__pow")
end

---@param base any
---@param exponent any
---@return any
function powers.raise(base, exponent)
  local x, y = tonumber(base), tonumber(exponent)
  if x and y then return exact_pow(x, y) end
  if not (has_power(base) or has_power(exponent)) then
    problem.fail(
      "attempt to perform arithmetic on a %s value",
      type(select(x and 2 or 1, base, exponent))
    )
  end
  return base ^ exponent
end

local OPENING, CLOSING = data.set { "(", "[", "{" }, data.set { ")", "]", "}" }
local UNARY = data.set { "-", "not", "#", "~" }
local IN_OPERAND = data.set { "name", "number", "string", "...", ".", ":" }

--- Lists of each token's kind, first byte and last byte, and of each bracket's partner.
local function tokens_of(text)
  local kinds, firsts, lasts, partners, open = {}, {}, {}, {}, {}
  for kind, first, last in lexer.tokens(text) do
    if kind ~= "comment" then
      local index = #kinds + 1
      kinds[index], firsts[index], lasts[index] = kind, first, last
      if OPENING[kind] then open[#open + 1] = index end
      if CLOSING[kind] then
        partners[index] = table.remove(open)
        partners[partners[index]] = index
      end
    end
  end
  return kinds, firsts, lasts, partners
end

--- No statement starts with a power, so an operator, a keyword or a separator comes before it.
local function start_of_base(kinds, partners, index)
  while IN_OPERAND[kinds[index - 1]] or CLOSING[kinds[index - 1]] do
    index = partners[index - 1] or index - 1
  end
  return index
end

local function end_of_suffixes(kinds, partners, index)
  while true do
    local kind = kinds[index + 1]
    if kind == "." or kind == ":" and kinds[index + 2] == "name" then
      index = index + 2
    elseif OPENING[kind] or kind == "string" then
      index = partners[index + 1] or index + 1
    else
      return index
    end
  end
end

--- Nothing for a function, which only a metamethod can take.
local function end_of_exponent(kinds, partners, index)
  repeat
    repeat
      index = index + 1
    until not UNARY[kinds[index]]
    local kind = kinds[index]
    if kind == "function" then return nil end
    index = partners[index] or index
    if kind == "name" or kind == "(" then index = end_of_suffixes(kinds, partners, index) end
    index = index + 1
  until kinds[index] ~= "^"
  return index - 1
end

--- Returns nothing if there is no power to change. Lua squares by multiplying, so `x ^ 2` stays.
---@param text string source that has no syntax error
---@return string?
function powers.rewrite(text)
  if not find(text, "^", 1, true) then return nil end
  local kinds, firsts, lasts, partners = tokens_of(text)
  local opens, closes, commas = {}, {}, {}
  for index, kind in ipairs(kinds) do
    local last = kind == "^"
      and kinds[index - 1] ~= "end"
      and end_of_exponent(kinds, partners, index)
    if last and not (last == index + 1 and sub(text, firsts[last], lasts[last]) == "2") then
      opens[start_of_base(kinds, partners, index)] = true
      commas[index], closes[last] = true, (closes[last] or "") .. "))"
    end
  end
  if not next(commas) then return nil end
  local pieces, copied = { "local ", powers.NAME, " = ", powers.NAME, "; " }, 0
  local function replace(first, last, replacement)
    pieces[#pieces + 1] = sub(text, copied + 1, first - 1) .. replacement
    copied = last
  end
  for index = 1, #kinds do
    local first, last = firsts[index], lasts[index]
    if opens[index] then replace(first, first - 1, "(" .. powers.NAME .. "(") end
    if commas[index] then replace(first, last, ",") end
    -- After a bracket, a statement that starts with one would be read as a call.
    if closes[index] then
      replace(last + 1, last, closes[index] .. (kinds[index + 1] == "(" and ";" or ""))
    end
  end
  return table.concat(pieces) .. sub(text, copied + 1)
end

return powers

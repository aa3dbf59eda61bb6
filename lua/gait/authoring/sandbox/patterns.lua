-- Lua's pattern matcher backtracks in C, where the guard cannot stop it. So a search that could be
-- long is first done as a dry run here, where it can: this takes the same steps, many times more slowly, and
-- so once it is through, the real search is known to be short. Results always come from the real one.
local patterns = {}

local byte, find, gsub, sub = string.byte, string.find, string.gsub, string.sub

local MAX_STEPS = 1e7
local MALFORMED = math.maxinteger

--- Whether no subject of this length can take the matcher long. Each item that varies in length is
--- one more way to share the subject out, as is the choice of where to start.
---@param length integer
---@param pattern string
---@param anchored boolean
---@return boolean
function patterns.is_quick(length, pattern, anchored)
  local steps, choices = #pattern + 1.0, anchored and 0 or 1
  if #pattern > 1000 then return false end
  if find(pattern, "[-*+?%%]") then
    choices = choices
      + select(2, gsub(pattern, "[-*+?]", ""))
      + select(2, gsub(pattern, "%%[b%d]", ""))
  end
  for count = 1, choices do
    steps = steps * (length + count) / count
    if steps > MAX_STEPS then return false end
  end
  return true
end

--- Where the character class that starts at `at` ends; nil if it does not.
local function class_end(pattern, at)
  local first = sub(pattern, at, at)
  if first ~= "[" then
    at = first == "%" and at + 1 or at
    return at <= #pattern and at or nil
  end
  at = sub(pattern, at + 1, at + 1) == "^" and at + 2 or at + 1
  repeat
    at = at + (sub(pattern, at, at) == "%" and 2 or 1)
  until at > #pattern or sub(pattern, at, at) == "]"
  return at <= #pattern and at or nil
end

--- Whether each byte is in a class, which the real matcher is asked once.
local function members_of(class)
  local anchored_class = "^" .. class
  return setmetatable({}, {
    __index = function(members, code)
      if code == nil then return false end
      members[code] = #class == 1 and (class == "." or byte(class) == code)
        or #class > 1 and find(string.char(code), anchored_class) ~= nil
      return members[code]
    end,
  })
end

--- The item at `at`, and where the next starts. `open` lists the captures that have yet to close.
local function read_item(pattern, at, captures, open)
  local first, second = sub(pattern, at, at), sub(pattern, at + 1, at + 1)
  if first == "(" then
    captures[#captures + 1] = { is_position = second == ")" }
    open[#open + 1] = captures[#captures]
    return { opens = captures[#captures] }, at + 1
  elseif first == ")" then
    return #open > 0 and { closes = table.remove(open) } or nil, at + 1
  elseif first == "$" and at == #pattern then
    return { at_end = true }, at + 1
  elseif first == "%" and second == "b" then
    return at + 3 <= #pattern and { left = byte(pattern, at + 2), right = byte(pattern, at + 3) }
      or nil,
      at + 4
  elseif first == "%" and find(second, "%d") then
    local capture = captures[tonumber(second)]
    return capture and { repeats = capture }, at + 2
  elseif first == "%" and second == "f" then
    local last = sub(pattern, at + 2, at + 2) == "[" and class_end(pattern, at + 2)
    return last and { frontier = members_of(sub(pattern, at + 2, last)) }, (last or at) + 1
  end
  local last = class_end(pattern, at)
  if not last then return nil, at end
  local quantifier = string.match(pattern, "^[-*+?]", last + 1)
  local item = { members = members_of(sub(pattern, at, last)), quantifier = quantifier }
  return item, last + (quantifier and 2 or 1)
end

local function compile(pattern, at)
  local items, captures, open = {}, {}, {}
  while at <= #pattern do
    local item
    item, at = read_item(pattern, at, captures, open)
    items[#items + 1] = item or { malformed = true }
    if not item then break end
  end
  return items
end

local function balanced_end(subject, at, item)
  if byte(subject, at) ~= item.left then return nil end
  local depth = 1
  for index = at + 1, #subject do
    local code = byte(subject, index)
    depth = depth + (code == item.right and -1 or code == item.left and 1 or 0)
    if depth == 0 then return index + 1 end
  end
end

--- The place after an item that leaves no choice; nil if it does not match.
local function advance(subject, at, item)
  if item.members then return item.members[byte(subject, at)] and at + 1 or nil end
  if item.at_end then return at > #subject and at or nil end
  if item.left then return balanced_end(subject, at, item) end
  if item.frontier then
    local before, after = at > 1 and byte(subject, at - 1) or 0, byte(subject, at) or 0
    return not item.frontier[before] and item.frontier[after] and at or nil
  end
  local capture = item.repeats
  if capture then
    local text = sub(subject, capture.first, (capture.after or 1) - 1)
    return not capture.is_position and sub(subject, at, at + #text - 1) == text and at + #text
      or nil
  end
  if item.opens then item.opens.first = at end
  if item.closes then item.closes.after = at end
  return at
end

--- The place after a match of the items from `index` on; MALFORMED where the real one raises.
local function match(subject, at, items, index)
  local item = items[index]
  if not (item and at) then return at end
  if item.malformed then return MALFORMED end
  local quantifier, members = item.quantifier, item.members
  if not quantifier then return match(subject, advance(subject, at, item), items, index + 1) end
  local furthest = at
  while quantifier == "-" do
    local after = match(subject, furthest, items, index + 1)
    if after or not members[byte(subject, furthest)] then return after end
    furthest = furthest + 1
  end
  while members[byte(subject, furthest)] and (quantifier ~= "?" or furthest == at) do
    furthest = furthest + 1
  end
  for from = furthest, quantifier == "+" and at + 1 or at, -1 do
    local after = match(subject, from, items, index + 1)
    if after then return after end
  end
end

--- Goes through a search from `at`, until it has found `maximum` matches.
---@param subject string
---@param pattern string
---@param anchored boolean by the pattern's first character
---@param at integer
---@param maximum number
---@return integer found
---@return integer? after the place after the last
function patterns.dry_run(subject, pattern, anchored, at, maximum)
  local items, found, last = compile(pattern, anchored and 2 or 1), 0, nil
  while found < maximum and at <= #subject + 1 do
    local after = match(subject, at, items, 1)
    if after and after ~= last then
      found, at, last = found + 1, after, after
    else
      at = at + 1
    end
    if anchored then break end
  end
  return found, last
end

return patterns

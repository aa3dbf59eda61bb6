-- Measuring and breaking text, for a font whose letters are all one width. Text that is not UTF-8
-- counts a letter for each byte.
local text_layout = {}

---@param text string
---@return integer
function text_layout.count(text) return utf8.len(text) or #text end

--- The first so many letters, and the rest.
---@param text string
---@param count integer no more than it has
---@return string
---@return string
function text_layout.split(text, count)
  local rest = utf8.len(text) and utf8.offset(text, count + 1) or count + 1
  return text:sub(1, rest - 1), text:sub(rest)
end

---@param lines string[]
---@return integer
function text_layout.widest(lines)
  local widest = 0
  for _, line in ipairs(lines) do
    widest = math.max(widest, text_layout.count(line))
  end
  return widest
end

--- Breaks text into lines, at spaces where it can. Empty lines are left out.
---@param text string
---@param columns integer above 0
---@return string[]
function text_layout.wrap(text, columns)
  local lines = {}
  for line in text:gsub("\t", "  "):gmatch "[^\r\n]+" do
    while text_layout.count(line) > columns do
      local fitting, rest = text_layout.split(line, columns)
      local taken = (fitting .. rest:sub(1, 1)):match "^(.*%S) " or fitting
      lines[#lines + 1], line = taken, line:sub(#taken + 1):match "^ *(.*)"
    end
    lines[#lines + 1] = line
  end
  return lines
end

return text_layout

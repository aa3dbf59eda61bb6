-- What a check has found, and the lines to which it points.
local data = require "gait.base.data"
local problem = require "gait.base.problem"

---@class gait.Findings
---@field by_text table<string, gait.Finding>
local Findings = {}
Findings.__index = Findings

---@return gait.Findings
function Findings.new() return setmetatable({ by_text = {} }, Findings) end

---@param finding gait.Finding
---@return string
function Findings.format(finding)
  return ("%s:%d: %s: %s"):format(finding.file, finding.line, finding.level, finding.message)
end

---@param finding gait.Finding
function Findings:put(finding) self.by_text[Findings.format(finding)] = finding end

---@param level "error"|"warning"
---@param place gait.Origin
---@param format string
---@param ... any
function Findings:add(level, place, format, ...)
  self:put { file = place.file, line = place.line, level = level, message = format:format(...) }
end

--- Adds an error that was raised, at the place that it names or else at the top of `path`.
---@param raised any
---@param path string
---@param level? "error"|"warning"
---@param advice? string to follow it
function Findings:add_raised(raised, path, level, advice)
  local text = tostring(raised):match "^[^\n]*"
  local file, line, message = text:match "^(.-):(%d+): (.*)"
  if not file and text:sub(1, #path + 2) == path .. ": " then text = text:sub(#path + 3) end
  local place = { file = file or path, line = math.tointeger(tonumber(line or 1)) or 1 }
  self:add(level or "error", place, "%s%s", message or text, advice or "")
end

--- Where a word first stands in one of these tables; failing that, where the first of them starts.
---@param origins gait.Origin[]
---@param ... string? words, the most telling first
---@return gait.Origin
function Findings.place_of(origins, ...)
  for index = 1, select("#", ...) do
    for _, origin in ipairs(origins) do
      local line, found = problem.line_of(origin, (select(index, ...)))
      if found then return { file = origin.file, line = line } end
    end
  end
  return origins[1]
end

--- By file and line.
---@return gait.Finding[]
function Findings:list()
  local ordered, list = {}, {}
  for text, finding in next, self.by_text do
    ordered[("%s\n%10d%s"):format(finding.file, finding.line, text)] = finding
  end
  for _, finding in data.sorted(ordered) do
    list[#list + 1] = finding
  end
  return list
end

return Findings

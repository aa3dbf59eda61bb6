-- Gathers figures and prints them as one Markdown table, with a column for each level.

---@class bench.Row
---@field label string
---@field goal? string
---@field format? string
---@field overall? number otherwise the geometric mean of the levels
---@field [integer] number by level

---@class bench.Report
---@field columns string[]
---@field rows bench.Row[]
local Report = {}
Report.__index = Report

---@param columns string[]
---@return bench.Report
function Report.new(columns) return setmetatable({ columns = columns, rows = {} }, Report) end

---@param row bench.Row
function Report:add(row) table.insert(self.rows, row) end

--- Adds a row whose figure for each level comes from a function of the level's number.
---@param row bench.Row
---@param figure fun(level: integer): number
function Report:each(row, figure)
  for i = 1, #self.columns do
    row[i] = figure(i)
  end
  self:add(row)
end

local function geometric_mean(values)
  local sum = 0
  for _, value in ipairs(values) do
    sum = sum + math.log(value)
  end
  return math.exp(sum / #values)
end

local function cell(row, value)
  if not value then return "" end
  local decimals = value >= 100 and 0 or value >= 10 and 1 or 2
  return (row.format or "%s"):format(("%." .. decimals .. "f"):format(value))
end

function Report:print()
  print("| | " .. table.concat(self.columns, " | ") .. " | overall | goal |")
  print("| --- |" .. (" --: |"):rep(#self.columns + 1) .. " --- |")
  for _, row in ipairs(self.rows) do
    local cells = { row.label }
    for i = 1, #self.columns do
      table.insert(cells, cell(row, row[i]))
    end
    table.insert(cells, cell(row, row.overall or geometric_mean(row)))
    print("| " .. table.concat(cells, " | ") .. " | " .. (row.goal or "") .. " |")
  end
end

return Report

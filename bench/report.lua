-- Gathers figures as Markdown tables. The main one has a column for each level.

---@class bench.Row
---@field label string
---@field goal? string
---@field format? string|string[] one for all its columns, or one for each
---@field charted? string what the chart calls it, if it is drawn there
---@field overall? number otherwise the geometric mean of the levels
---@field [integer] number by level

---@class bench.Report
---@field columns string[]
---@field rows bench.Row[]
---@field title? string of a further table, which has no overall figures
---@field leads? boolean whether a further table comes before the main one
---@field further bench.Report[]
local Report = {}
Report.__index = Report

---@param columns string[]
---@return bench.Report
function Report.new(columns)
  return setmetatable({ columns = columns, rows = {}, further = {} }, Report)
end

--- Begins a further table.
---@param title string
---@param columns string[]
---@return bench.Report
function Report:table(title, columns)
  local further = Report.new(columns)
  further.title = title
  table.insert(self.further, further)
  return further
end

--- Puts the rows in order of one column, the largest first.
---@param column integer
function Report:rank(column)
  table.sort(self.rows, function(a, b) return a[column] > b[column] end)
end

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

---@param row bench.Row
---@return number
function Report.overall(row)
  if row.overall then return row.overall end
  local sum = 0
  for _, value in ipairs(row) do
    sum = sum + math.log(value)
  end
  return math.exp(sum / #row)
end

local function cell(row, value, column)
  if not value then return "" end
  local format = type(row.format) == "table" and row.format[column] or row.format or "%s"
  local decimals = value >= 100 and 0 or value >= 10 and 1 or 2
  return format:format(("%." .. decimals .. "f"):format(value))
end

local function line(cells) return "| " .. table.concat(cells, " | ") .. " |" end

---@param show_goals boolean
---@return string
function Report:markdown(show_goals)
  local has_goals = false
  for _, row in ipairs(self.rows) do
    has_goals = has_goals or show_goals and row.goal ~= nil
  end
  local heads, rules = { self.title or "", table.unpack(self.columns) }, { "---" }
  for i = 1, #self.columns do
    rules[i + 1] = "--:"
  end
  if not self.title then
    heads[#heads + 1], rules[#rules + 1] = "overall", "--:"
  end
  if has_goals then
    heads[#heads + 1], rules[#rules + 1] = "goal", "---"
  end
  local lines = { line(heads), line(rules) }
  for _, row in ipairs(self.rows) do
    local cells = { row.label }
    for i = 1, #self.columns do
      table.insert(cells, cell(row, row[i], i))
    end
    if not self.title then table.insert(cells, cell(row, Report.overall(row))) end
    if has_goals then table.insert(cells, row.goal or "") end
    table.insert(lines, line(cells))
  end
  return table.concat(lines, "\n")
end

--- Every table that has rows, in order.
---@return bench.Report[]
function Report:tables()
  local tables = {}
  for _, report in ipairs { self, table.unpack(self.further) } do
    if #report.rows > 0 then table.insert(tables, report.leads and 1 or #tables + 1, report) end
  end
  return tables
end

---@param show_goals boolean
---@return string
function Report:text(show_goals)
  local tables = {}
  for i, report in ipairs(self:tables()) do
    tables[i] = report:markdown(show_goals)
  end
  return table.concat(tables, "\n\n")
end

return Report

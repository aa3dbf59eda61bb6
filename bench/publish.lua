-- Writes a whole run into the manual: the tables of docs/performance.md, and its chart.
local Report = require "bench.report"
local files = require "gait.base.files"

local WIDTH, ROW, TOP, LEFT, LONGEST = 760, 34, 52, 250, 340 -- pixels
local PEER, GAIT = "#8b949e", "#2f81f7"

local function bar(index, row, peer_cost, longest_cost)
  local cost, y = Report.overall(row), TOP + (index - 1) * ROW
  local length = LONGEST * cost / longest_cost
  local ratio = index > 1 and (", %.1f× as fast"):format(peer_cost / cost) or ""
  return table.concat({
    ('<text x="%d" y="%d" text-anchor="end">%s</text>'):format(LEFT - 10, y + 17, row.charted),
    ('<rect x="%d" y="%d" width="%.1f" height="24" rx="3" fill="%s"/>'):format(
      LEFT,
      y,
      length,
      index > 1 and GAIT or PEER
    ),
    ('<text x="%.1f" y="%d">%.2f µs%s</text>'):format(LEFT + length + 8, y + 17, cost, ratio),
  }, "\n")
end

--- A bar for each charted row. The first is the peer.
local function chart(report)
  local rows, longest, bars = {}, 0, {}
  for _, row in ipairs(report.rows) do
    if row.charted then
      rows[#rows + 1], longest = row, math.max(longest, Report.overall(row))
    end
  end
  for index, row in ipairs(rows) do
    bars[index] = bar(index, row, Report.overall(rows[1]), longest)
  end
  return ([[
<svg xmlns="http://www.w3.org/2000/svg" width="%d" height="%d" font-family="sans-serif" font-size="14" fill="#1f2328">
<rect width="100%%" height="100%%" rx="6" fill="#ffffff"/>
<text x="20" y="30" font-size="16" font-weight="bold">Time for one character and one tick, on one core</text>
%s
</svg>
]]):format(WIDTH, TOP + #rows * ROW + 10, table.concat(bars, "\n"))
end

local function read(path)
  local file <close> = assert(io.open(path, "rb"))
  return file:read "a"
end

local function write(path, text)
  local file <close> = assert(io.open(path, "wb"))
  assert(file:write(text))
end

---@param report bench.Report
---@param options bench.Options
return function(report, options)
  local page = files.join(files.home, "docs/performance.md")
  local before, after =
    read(page):match "^(.-<!%-%- figures %-%->\n).-(<!%-%- end of figures %-%->.*)$"
  local source = ("Taken on %s, with %d characters, at the best of %d rounds of %d s."):format(
    options.publish,
    options.characters,
    options.rounds,
    options.seconds
  )
  write(page, before .. source .. "\n\n" .. report:text(false) .. "\n" .. after)
  write(files.join(files.home, "docs/performance.svg"), chart(report:tables()[1]))
end

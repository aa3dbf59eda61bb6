-- What 64 players cost their server and their connections.
local native = require "bench.native"
local players = require "bench.players"

local NETWORKS = {
  { "no lag", lag = 0, loss = 0 },
  { "150 ms", lag = 150, loss = 0 },
  { "150 ms, 5% loss", lag = 150, loss = 5 },
}

---@type [string, string, number, string, string?][] a label, a result's key, its scale, a format, a goal
local ROWS = {
  {
    "The most that a client receives, with headers",
    "bits_per_second",
    1e-3,
    "%s kbit/s",
    "150 kbit/s",
  },
  { "Packets to a client, each second", "updates_per_second", 1, "%s", "20" },
  { "The furthest that a character is drawn from its path", "worst_error", 100, "%s cm", "5 cm" },
  { "The mean of that", "mean_error", 100, "%s cm" },
  { "How far behind the server the others are drawn", "delay", 1e3, "%s ms" },
  { "Ticks on which the view waits for a packet", "stalls", 100, "%s%%" },
  { "The server's tick", "tick_cost", 1e6, "%s µs" },
}

---@param report bench.Report
---@param options bench.Options
return function(report, options)
  local names, results = {}, {}
  for i, network in ipairs(NETWORKS) do
    names[i] = network[1]
    results[i] = players.measure {
      count = 64,
      seconds = options.seconds,
      lag = network.lag,
      loss = network.loss,
      seed = options.seed,
      clock = native.thread_time,
    }
    collectgarbage()
  end
  local figures = report:table("64 clients on one server", names)
  for _, row in ipairs(ROWS) do
    local label, key, scale, format, goal = row[1], row[2], row[3], row[4], row[5]
    figures:each(
      { label = label, format = format, goal = goal },
      function(i) return scale * results[i][key] end
    )
  end
end

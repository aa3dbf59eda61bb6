-- The long camera soak: `./dev lua spec/views/soak/run.lua [TICKS [FIRST_SEED [SEEDS]]]` plays that
-- many ticks for each seed, view and level. It fails if the judge finds a fault.
local soak = require "spec.views.soak"

local FAULTS = "%-17s ticks=$ticks inside=$inside cut=$cut jump=$jump hidden=$hidden fought=$fought"
local COMFORT =
  "%17s %.2f m away, %.2f%% unseen, %.2f%% undrawn; a minute: %.1f forced, %.1f reversals, %.1f pumps"
local TICKS_A_MINUTE = 3600

local function describe_comfort(tally)
  local function mean(name, scale) return tally[name] / tally.ticks * scale end
  return COMFORT:format(
    "",
    mean("distance", 1),
    mean("unseen", 100),
    mean("undrawn", 100),
    mean("forced", TICKS_A_MINUTE),
    mean("reversals", TICKS_A_MINUTE),
    mean("pumps", TICKS_A_MINUTE)
  )
end

local ticks, first, seeds = tonumber(arg[1] or 6000), tonumber(arg[2] or 1), tonumber(arg[3] or 4)
local levels, failed = soak.levels(), false
for _, style in ipairs(soak.STYLES) do
  local tally = { inside = 0, cut = 0, jump = 0, hidden = 0, fought = 0 }
  for _, level in ipairs(levels) do
    for seed = first, first + seeds - 1 do
      soak.play(level, style, seed, level.is_scene and ticks // 4 or ticks, tally)
    end
  end
  print(FAULTS:gsub("%$(%a+)", tally):format(style.name), tally.first or "")
  print(describe_comfort(tally))
  failed = failed or tally.first ~= nil
end
os.exit(not failed)

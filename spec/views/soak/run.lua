-- The long camera soak: `./dev lua spec/views/soak/run.lua [TICKS [FIRST_SEED [SEEDS]]]` plays that
-- many ticks for each seed, view and level. It fails if the judge finds a fault.
local soak = require "spec.views.soak"

local ticks, first, seeds = tonumber(arg[1] or 6000), tonumber(arg[2] or 1), tonumber(arg[3] or 4)
local levels, failed = soak.levels(), false
for _, style in ipairs(soak.STYLES) do
  local tally = { cuts = 0, inside = 0, jump = 0, hidden = 0, fought = 0 }
  for _, level in ipairs(levels) do
    for seed = first, first + seeds - 1 do
      soak.play(level, style, seed, level.is_scene and ticks // 4 or ticks, tally)
    end
  end
  local line =
    "%-17s ticks=$ticks inside=$inside jump=$jump hidden=$hidden fought=$fought cuts=$cuts"
  print(line:gsub("%$(%a+)", tally):format(style.name), tally.first or "")
  failed = failed or tally.first ~= nil
end
os.exit(not failed)

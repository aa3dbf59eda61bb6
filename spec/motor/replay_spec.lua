local new_folder = require "gait.spec.folder"
local gait = require "gait"

local BUILD = assert(package.searchpath("gait.core", package.cpath)):match "^(.*)/lib/gait/"

local function scene_of(seed)
  local soak = ("'%s/bench/soak' --replay --seed %d 2>/dev/null"):format(
    BUILD:gsub("'", [['\'']]),
    seed
  )
  local output <close> = assert(io.popen(soak))
  return output:read "a"
end

describe("the scene that a random trial of the motor prints", function()
  it("leaves every character exactly where the trial did", function()
    local scratch = new_folder()
    finally(scratch.remove)
    for seed = 0, 7 do
      local scene = scene_of(seed)
      local tick_rate = tonumber(scene:match "tick_rate = (%d+)")
      local world = gait.load(scratch:write(seed .. ".lua", scene), { tick_rate = tick_rate })
      world:step(tonumber(scene:match "after (%d+) ticks"))
      for _, character in ipairs(world:characters()) do
        local x, y, z = scene:match("\n%-%- " .. character.name .. " (%S+) (%S+) (%S+)")
        assert.same(
          { tonumber(x), tonumber(y), tonumber(z) },
          { character:position_xyz() },
          "seed " .. seed
        )
      end
      assert.equal(8, #world:characters())
    end
  end)
end)

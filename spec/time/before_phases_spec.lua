-- Snapshots that commit 61f3d69 wrote in the middle of moves, whose scripts then had no phases.
local gait = require "gait"
local shell = require "spec.shell"
local yard = require "spec.physics.yard"

local TICKS, METRES = 90, 0.03

--- The file's name is that of the ability and of the phase that it is to be in. After `TICKS`, that
--- commit had the character at `place`, with that `ability_index`; or with false, the ability over.
local function carries_on(name, index, place, tolerance)
  local ability, phase = name:match "^(.*)%-(.*)$"
  it(("carries on in %s, in the phase %s"):format(ability, phase), function()
    local world = gait.world {}
    world:restore(shell.read("spec/time/before_phases/" .. name .. ".snapshot"))
    local hero = world:characters()[1]
    world:step()
    assert.equal(phase, (hero:phase(ability)))
    world:step(TICKS - 1)
    assert.equal(index, hero:active(ability) and hero.animator.ability_index)
    assert.near(0, hero.position:distance(place), tolerance or METRES, tostring(hero.position))
  end)
end

describe("a snapshot from before abilities had phases", function()
  carries_on("free_climb-climb_up", false, { 0.870, 3.546, -6.390 })
  carries_on("interact-walk", false, { 0.998, 0.005, -0.998 })
  carries_on("interact-use", false, { 0.998, 0.005, -0.998 })
  carries_on("ladder-step_down", 28, { 0, 0.123, -1.630 })
  carries_on("ladder-climb", 24, { 0, 4.008, -2.221 })
  carries_on("ladder-climb_up", false, { 0, 4.005, -5.833 })
  carries_on("ledge_hang-hang", 25, { 1.360, 1.050, -2.404 })
  carries_on("ledge_hang-climb_up", false, { 3.007, 2.197, -7.833 })
  carries_on("ride-walk", 12, { -2.563, 0.240, 0.114 })
  carries_on("ride-mount", 12, { -2, 0.705, 0 })
  carries_on("ride-sit", 12, { -2, 0.705, 0 })
  carries_on("ride-dismount", false, { -1.125, 0.005, -11.057 })
  carries_on("swim-climb_up", false, { 0, 0.005, -14.767 })
end)

yard.describe(describe, pending, "such a snapshot with a prop", function()
  carries_on("carry-hold", 0, { 0, 0.005, -4.988 })
  -- A timed phase begins again, and the throw was five ticks old.
  carries_on("carry-throw", false, { 0, 0.005, -7.808 }, 0.1)

  it("picks up at once a prop that it was stooping for", function()
    local world = gait.world {}
    world:restore(shell.read "spec/time/before_phases/carry-stoop.snapshot")
    local hero = world:characters()[1]
    world:step(TICKS)
    assert.equal("hold", (hero:phase "carry"))
    assert.near(1.08, hero:ability("carry").prop.position.y, 0.05)
  end)
end)

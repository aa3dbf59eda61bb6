local gait = require "gait"
local spec = require "gait.spec"

local BEND = { { 0, 0, 0 }, { 4, 0, 0 }, { 8, 0, -4 } }

local RIDER = gait.ability {
  name = "rider",
  start = "manual",
  params = { track = { false, type = "spline" } },
  state = { rail = false },
}

describe("a spline as a value", function()
  it("is what a parameter makes of a list of points", function()
    local rider = spec.character({ abilities = { { RIDER, track = BEND } } }):ability "rider"
    assert.equal("spline", gait.type(rider.track))
    assert.equal(gait.spline(BEND), rider.track)
    rider.track = gait.spline(BEND, { closed = true })
    assert.is_true(rider.track.closed)
    assert.error_matches(function() rider.track = { BEND[1] } end, "fewer than two")
    rider.track = false
    assert.is_false(rider.track)
  end)

  it(
    "is saved in state, in a parameter and in a surface, and restored into another world",
    function()
      local function make() return spec.character { abilities = { RIDER } } end
      local hero, world = make()
      local rider, plain = hero:ability "rider", world:hash()
      rider.rail, rider.track = gait.spline(BEND, { straight = true }), BEND
      hero.ground_body.surface = { rail = gait.spline(BEND, { closed = true }) }
      assert.not_equal(plain, world:hash())
      local twin, other = make()
      other:restore(world:snapshot())
      assert.equal(world:hash(), other:hash())
      assert.equal(rider.rail, twin:ability("rider").rail)
      assert.equal(rider.track, twin:ability("rider").track)
      assert.is_true(twin.ground_body.surface.rail.closed)
    end
  )

  it("is made of the points that a snapshot has from before the parameter was a spline", function()
    local old = gait.ability {
      name = "rider",
      start = "manual",
      params = { track = { false, type = "points" } },
    }
    local before = spec.character { abilities = { old } }
    before:ability("rider").track = BEND
    local hero = spec.character { abilities = { RIDER } }
    hero:restore(before:snapshot())
    assert.equal(gait.spline(BEND), hero:ability("rider").track)
  end)

  it("outlasts a reload in state, unless it is a default that has been edited", function()
    local SCRIPT = [[local gait = require "gait"
      local line = gait.spline { { 0, 0, 0 }, { %d, 0, 0 } }
      return gait.ability { start = "manual", state = { kept = line, edited = line } }]]
    local folder = spec.folder { ["abilities/rider.lua"] = SCRIPT:format(1) }
    finally(folder.remove)
    local hero, world = spec.character({ abilities = { "rider" } }, { scripts = { folder.path } })
    hero:ability("rider").kept = gait.spline(BEND)
    folder:write("abilities/rider.lua", SCRIPT:format(20))
    assert(world:reload())
    assert.equal(gait.spline(BEND), hero:ability("rider").kept)
    assert.is_near(20, hero:ability("rider").edited.length, 1e-9)
  end)
end)

-- A short run of the camera soak. `./dev release-check cameras` is the long one.
local Judge = require "spec.views.soak.judge"
local gait = require "gait"
local soak = require "spec.views.soak"
local spec = require "gait.spec"

describe("the camera soak", function()
  for index, style in ipairs(soak.STYLES) do
    it("finds no fault in " .. style.name, function()
      local tally = {}
      for _, level in ipairs(soak.levels()) do
        if not level.is_scene then soak.play(level, style, index, 600, tally) end
      end
      assert.is_nil(tally.first)
    end)
  end
end)

describe("the camera soak's judge", function()
  --- The first fault of a camera that ignores walls, and that `place(camera, tick)` puts.
  local function verdict(place, build)
    local hero, world = spec.character()
    local view = gait.view {
      name = "careless",
      collides = false,
      place = function(_, camera) place(camera, world.tick) end,
    }
    if build then build(world) end
    local judge = Judge.new(world:camera { character = hero, view = view })
    for _ = 1, 40 do
      world:step()
      local fault = judge:watch(0, 0)
      if fault then return fault end
    end
  end

  local function behind(camera) camera:orbit(1.6, 0, 4) end
  local function block(center, size, kind)
    local blocks = { { center = center, size = size } }
    return function(world) require("spec.views.soak.levels")[kind or "as_bodies"](world, blocks) end
  end

  it("passes a camera in the open", function() assert.is_nil(verdict(behind)) end)

  it("finds an eye in a box or a closed mesh, and a post through the near plane", function()
    assert.equal("inside", verdict(behind, block({ 0, 2, 4 }, { 4, 4, 2 })))
    assert.equal("inside", verdict(behind, block({ 0, 2, 4 }, { 4, 4, 2 }, "as_mesh")))
    assert.equal("inside", verdict(behind, block({ 0.1, 2, 3.92 }, { 0.02, 4, 0.02 }, "as_mesh")))
  end)

  it("finds a jump of 26 cm, and none of 24", function()
    local function jumping(metres)
      return function(camera, tick) camera:orbit(1.6, 0, tick > 9 and 4 - metres or 4) end
    end
    assert.equal("jump", verdict(jumping(0.26)))
    assert.is_nil(verdict(jumping(0.24)))
  end)

  it("excuses a jump from where the eye meets a wall, and not from further off", function()
    local function jumping_from(distance)
      return function(camera, tick) camera:orbit(1.6, 0, tick > 9 and 1 or distance) end
    end
    local wall = block({ 0, 2, 2 }, { 0.6, 4, 0.1 })
    assert.is_nil(verdict(jumping_from(2.4), wall))
    assert.equal("jump", verdict(jumping_from(2.6), wall))
  end)

  it("finds a cut, unless it is for a teleport", function()
    local function cutting(act)
      return function(camera, tick)
        if tick == 9 then act(camera) end
        behind(camera)
      end
    end
    assert.equal("cut", verdict(cutting(function(camera) camera:cut() end)))
    assert.is_nil(verdict(cutting(function(camera) camera.character:teleport { 9, 0, 0 } end)))
  end)

  it("takes a one-way body to be opaque", function()
    local function build(world)
      world:box { center = { 0, 2, 2 }, size = { 0.6, 4, 0.1 }, one_way = true }
    end
    assert.equal("hidden", verdict(behind, build))
  end)

  it(
    "finds a hidden character",
    function() assert.equal("hidden", verdict(behind, block({ 0, 2, 2 }, { 0.6, 4, 0.1 }))) end
  )
end)

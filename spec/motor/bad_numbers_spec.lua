local gait = require "gait"

describe("bad numbers", function()
  local world, hero
  before_each(function()
    world = gait.world {}
    world:box { center = { 0, -0.5, 0 }, size = { 10, 1, 10 } }
    hero = world:character {}
    world:step()
  end)

  it("that are not finite raise an error and change nothing", function()
    local before = world:hash()
    for _, bad in ipairs { 0 / 0, math.huge, -math.huge } do
      for name, attempt in pairs {
        forward = function() hero:set_input { forward = bad } end,
        position = function() hero:teleport { 0, bad, 0 } end,
        gravity_direction = function() hero.gravity_direction = { bad, 0, 0 } end,
        velocity = function() hero.velocity = { 0, 0, bad } end,
        impulse = function() hero:impulse { bad, 0, 0 } end,
        displacement = function() hero:move { bad, 0, 0 } end,
        yaw = function() hero.yaw = bad end,
      } do
        assert.error_matches(attempt, name)
      end
    end
    assert.equal(before, world:hash())
  end)

  it("that are tiny or zero move nothing, and keep the last up", function()
    local start = hero.position
    hero:set_input { forward = 1e-30 }
    hero.gravity_direction = { 0, 0, 0 }
    world:step(0)
    world:step(60)
    assert.is_near(0, hero.position:distance(start), 1e-6)
    assert.equal(gait.vec(0, 1, 0), hero.up)
  end)

  it("that are huge leave the state finite", function()
    hero.motor.speed = 1e5
    hero:set_input { forward = 1e6, horizontal = -1e6 }
    world:step(5)
    assert.is_true(hero.position:length() < 1e5 and hero.velocity:length() <= 1.5e5)
  end)
end)

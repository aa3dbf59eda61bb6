local demo = require "gait.demo"
local gait = require "gait"

describe("a demo", function()
  local world, hero

  before_each(function()
    world = gait.world {}
    world:box { center = { 0, -0.5, 0 }, size = { 100, 1, 100 } }
    hero = world:character { input_map = "default" }
  end)

  it("holds each step's actions and controls for its time, and then lets go", function()
    local player =
      demo.new(world, { { 2 / 60, forward = 1 }, { 1 / 60, ["key:d"] = true }, { 1 / 60 } })
    local inputs = {}
    while player:advance() do
      world:step()
      inputs[#inputs + 1] = { hero.raw_input.x, hero.raw_input.y }
    end
    assert.same({ { 0, 1 }, { 0, 1 }, { 1, 0 }, { 0, 0 } }, inputs)
  end)

  it("lets a function steer until it gives nothing", function()
    demo.play(world, function() return hero.position.z > -3 and { forward = 1 } or nil end)
    assert.is_near(-3, hero.position.z, 0.07)
    assert.equal(0, hero:axis "forward")
  end)

  it("ends a function's step when its time is up", function()
    local last
    local function stand(_, seconds)
      last = seconds
      return {}
    end
    demo.play(world, { { 1 }, { 0.5, stand } })
    assert.equal(90, world.tick)
    assert.is_near(29 / 60, last, 1e-9)
  end)

  it("names the step that is wrong", function()
    assert.error_matches(function() demo.new(world, { { 1 }, { -1 } }) end, "step 2 .*seconds")
    assert.error_matches(function() demo.new(world, { 1, forward = 1 }) end, "step 1 .*table")
    local _, message = pcall(demo.play, world, { { 0.1 }, { 1, forwrad = 1 } })
    assert.matches("step 2 .*'forwrad'.*'forward'", message)
    assert.error_matches(function()
      demo.play(world, function() return 1 end)
    end, "table or nothing")
  end)
end)

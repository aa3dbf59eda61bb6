local gait = require "gait"

describe("vectors and headings", function()
  local vec, yaw = gait.vec, gait.yaw

  it("add, scale and multiply, with plain tables too", function()
    assert.equal(vec(3, 5, 7), 2 * vec(1, 2, 3) + { 1, 1, 1 })
    assert.equal(vec(-1, 0, 0.5), -(vec { x = 2, y = 1, z = 0 } - { 0, 1, 1 }) / 2)
    assert.equal(vec(0, 0, 1), vec(1, 0, 0):cross { 0, 1, 0 })
    assert.equal(vec(1, 0, 3), vec(1, 2, 3):flatten { 0, 5, 0 })
    assert.equal(vec(), vec():unit())
    assert.near(90, vec(2, 0, 0):angle { 0, 0, 3 }, 1e-6)
    assert.equal("(1, 0, 2.5)", tostring(vec(1, -0.0, 2.5)))
  end)

  it("cannot be changed", function()
    assert.error_matches(function() vec().x = 1 end, "cannot be changed")
  end)

  it("turn by the right-hand rule", function()
    local quarter = gait.quat({ 0, 1, 0 }, 90)
    assert.near(0, (quarter * { 1, 0, 0 }):distance { 0, 0, -1 }, 1e-6)
    assert.near(0, (quarter * quarter:inverse() * { 1, 0, 0 }):distance { 1, 0, 0 }, 1e-6)
    assert.near(0, (gait.quat({ 0, 1, 0 }, { 0, -1, 0 }) * { 0, 1, 0 }):distance { 0, -1, 0 }, 1e-6)
  end)

  it("go the short way round, and right when exactly opposite", function()
    assert.same(
      { 180, 2, 180, -179 },
      { yaw.wrap(-180), yaw.delta(179, -179), yaw.delta(90, -90), yaw.toward(179, -170, 2) }
    )
    assert.same(
      { 0, 90, 180, -90 },
      { yaw.of_input(0, 1), yaw.of_input(1, 0), yaw.of_input(0, -1), yaw.of_input(-1, 0) }
    )
    assert.same({ 1, 0 }, { yaw.rotate(0, 1, 90) })
  end)

  it("ease alike at any rate", function()
    local halves = gait.smooth(gait.smooth(0, 1, 0.2, 0.1), 1, 0.2, 0.1)
    assert.near(1 - math.exp(-1), halves, 1e-12)
    assert.equal(5, gait.smooth(0, 5, 0, 0.1))
  end)
end)

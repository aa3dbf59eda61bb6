local gait = require "gait"

local DOWN = { 0, -1, 0 }

describe("a cast", function()
  local world, floor, roof, pool, hero

  before_each(function()
    world = gait.world {}
    floor = world:box { center = { 0, -0.5, 0 }, size = { 20, 1, 20 } }
    roof = world:box { center = { 0, 5.5, 0 }, size = { 2, 1, 2 }, layer = "glass" }
    pool = world:sphere { center = { 5, 0, 0 }, radius = 2, trigger = true, layer = "water" }
    hero = world:character { position = { -5, 0, 0 } }
  end)

  it("stops at the nearer of two floors", function()
    local hit = world:raycast({ 0, 10, 0 }, { 0, -3, 0 }, 20)
    assert.equal(roof, hit.body)
    assert.near(4, hit.distance, 1e-5)
    assert.near(6, hit.point.y, 1e-5)
    assert.equal(gait.vec(0, 1, 0), hit.normal)
  end)

  it(
    "gives nil where it runs out first",
    function() assert.is_nil(world:raycast({ 0, 10, 0 }, DOWN, 3.9)) end
  )

  it("passes through what is on other layers, or ignored", function()
    for _, options in ipairs {
      { layers = "default" },
      { layers = { except = { "glass" } } },
      { ignore = roof },
    } do
      assert.equal(floor, world:raycast({ 0, 10, 0 }, DOWN, 20, options).body)
    end
    assert.is_nil(world:raycast({ 3, 10, 0 }, DOWN, 20, { layers = { "glass", "water" } }))
  end)

  it("hits triggers and characters only when asked to", function()
    assert.equal(floor, world:raycast({ 5, 10, 0 }, DOWN).body)
    assert.equal(floor, world:raycast({ -5, 10, 0 }, DOWN).body)
    assert.equal(pool, world:raycast({ 5, 10, 0 }, DOWN, 20, { triggers = true }).body)
    local hit = world:raycast({ -5, 10, 0 }, DOWN, 20, { characters = true })
    assert.equal(hero, hit.character)
    assert.near(8.2, hit.distance, 1e-3)
    assert.equal(
      floor,
      world:raycast({ -5, 10, 0 }, DOWN, 20, { characters = true, ignore = hero }).body
    )
  end)

  it("finds a triangle solid from both sides", function()
    local sheet = world:mesh {
      position = { 30, 0, 0 },
      scale = 2,
      vertices = { { 0, 0, 0 }, { 0, 0, 1 }, { 1, 0, 0 } },
      triangles = { { 1, 2, 3 } },
    }
    for _, side in ipairs { 1, -1 } do
      local hit = world:raycast({ 31.5, side, 0.2 }, { 0, -side, 0 }, 5)
      assert.equal(sheet, hit.body)
      assert.near(side, hit.normal.y, 1e-6)
    end
  end)

  it("of a sphere or capsule stops a radius short", function()
    assert.near(3.5, world:spherecast({ 0, 10, 0 }, 0.5, DOWN, 20).distance, 1e-3)
    local lying = world:capsulecast({ 3, 10, 0 }, { 0.5, 10, 0 }, 0.25, DOWN, 20)
    assert.equal(roof, lying.body)
    assert.near(3.75, lying.distance, 1e-3)
  end)

  it("meets a body where it has been put", function()
    roof.position = { 0, 2.5, 0 }
    assert.near(7, world:raycast({ 0, 10, 0 }, DOWN).distance, 1e-5)
    roof:remove()
    assert.equal(floor, world:raycast({ 0, 10, 0 }, DOWN).body)
  end)

  it("that overlaps lists each thing once, with its depth", function()
    local hits = world:overlap_sphere({ 5, 0.25, 0 }, 1, { triggers = true })
    assert.same({ floor, pool }, { hits[1].body, hits[2].body, hits[3] })
    assert.near(-0.75, hits[1].distance, 1e-4)
    hits = world:overlap_capsule({ -8, 1, 0 }, { -2, 1, 0 }, 0.2, { characters = true })
    assert.same({ hero }, { hits[1].character, hits[2] })
  end)

  it("that overlaps lists however many there are", function()
    for index = 1, 40 do
      world:box { center = { 50 + index / 100, 0, 0 } }
    end
    assert.equal(40, #world:overlap_sphere({ 50, 0, 0 }, 1))
  end)
end)

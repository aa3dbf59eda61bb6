local yard = require "spec.motor.yard"

local function pile(world, count, place)
  local characters = {}
  math.randomseed(count)
  for i = 1, count do
    characters[i] = world:character { position = place() }
  end
  return characters
end

local function at_origin() return { 0, 0, 0 } end

local function in_cube() return { math.random(), math.random(), math.random() } end

local function expect_apart(characters)
  assert.is_true(yard.least_distance(characters) > 0.699)
  for _, character in ipairs(characters) do
    assert.same({ true, 0, false }, { character.grounded, character.speed, character.crushed })
  end
end

describe("a pile of characters", function()
  it("comes apart from one point, and from a heap", function()
    for _, place in ipairs { at_origin, in_cube } do
      for _, count in ipairs { 3, 4, 7, 30, 400 } do
        local world = yard.new()
        local characters = pile(world, count, place)
        yard.run(world, 8)
        expect_apart(characters)
      end
    end
  end)

  it("fills a room from its corner, and stays inside", function()
    local world = yard.new()
    for _, side in ipairs { -1, 9 } do
      world:box { center = { side, 2, 4 }, size = { 1, 4, 11 } }
      world:box { center = { 4, 2, side }, size = { 11, 4, 1 } }
    end
    local characters = pile(world, 110, at_origin)
    yard.run(world, 12)
    expect_apart(characters)
    for _, character in ipairs(characters) do
      local x, _, z = character:position_xyz()
      assert.is_true(math.abs(x - 4) < 4.151 and math.abs(z - 4) < 4.151)
    end
  end)

  it("comes apart on a lift", function()
    local world = yard.new()
    world:box { center = { 0, 1, 0 }, size = { 40, 1, 40 }, velocity = { 0, 1, 0 } }
    local characters = pile(world, 60, function() return { 0, 1.5, 0 } end)
    yard.run(world, 5)
    expect_apart(characters)
  end)

  it("neither enters nor moves one who stands beside it", function()
    local world = yard.new()
    local bystander = world:character { position = { 0.8, 0, 0 } }
    world:step()
    local place, characters = bystander.position, pile(world, 100, at_origin)
    yard.run(world, 3, function()
      assert.equal(place, bystander.position)
      for _, character in ipairs(characters) do
        assert.is_true(character.position:distance(place) > 0.699)
      end
    end)
  end)

  it("is found whole by a query, in order, and goes on the same after a restore", function()
    local world = yard.new()
    local characters = pile(world, 200, in_cube)
    world:step(10)
    local hits = world:overlap_sphere({ 0, 1, 0 }, 9, { characters = true, solids = false })
    for i, character in ipairs(characters) do
      assert.equal(character, hits[i].character)
    end
    assert.is_true(yard.repeats(world, 60))
  end)
end)

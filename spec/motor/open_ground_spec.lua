-- On flat, empty ground the motor remembers that there is nothing to probe for.
local gait = require "gait"

local LEGS = {
  { from = { 0, 0.3, -0.6 }, to = { 0, 1.2, -0.6 }, radius = 0.3 },
  { from = { 0, 0.3, 0.6 }, to = { 0, 1.2, 0.6 }, radius = 0.3 },
}

describe("a character that has long been walking over open ground", function()
  local world, floor, hero

  local function ahead(distance, height) return hero.position + { 0, height, -distance } end
  local function barrier(center, more)
    local keys = { center = center, size = { 4, 1, 0.2 } }
    for key, value in pairs(more or {}) do
      keys[key] = value
    end
    return world:box(keys)
  end
  local function is_stopped_by(wall)
    world:step(40)
    assert.is_near(0.455, hero.position.z - wall.position.z, 1e-3)
  end

  local function set_off(moving)
    world = gait.world {}
    floor = world:box { center = { 0, -0.5, 0 }, size = { 100, 1, 100 }, moving = moving }
    hero = world:character { position = { 20, 0, 40 } }
    hero:set_input { forward = 1 }
    world:step(150)
  end

  before_each(function() set_off(false) end)

  it("keeps its height, and its ground's point under it", function()
    assert.is_near(0.005, hero.position.y, 1e-6)
    assert.is_near(0, hero.ground_point:distance(ahead(0, -0.005)), 1e-5)
  end)

  it("stops at a wall that is put in its way", function() is_stopped_by(barrier(ahead(1, 0.5))) end)

  it("stops at a moving body that comes into its way", function()
    local gate = barrier(ahead(9, 0.5) + { 30, 0, 0 }, { moving = true })
    world:step(110)
    gate.position = gate.position - { 30, 0, 0 }
    is_stopped_by(gate)
  end)

  it("stops at a wall whose layer has become solid to it", function()
    hero.motor.solid_layers = { "default" }
    local wall = barrier(ahead(9, 0.5), { layer = "glass" })
    world:step(110)
    hero.motor.solid_layers = "all"
    is_stopped_by(wall)
  end)

  it("stops at a bar that it has grown too tall for", function()
    local bar = barrier(ahead(9, 4))
    world:step(110)
    hero.motor.height = 6
    is_stopped_by(bar)
  end)

  it("falls when the floor is taken away", function()
    floor:remove()
    world:step()
    assert.is_false(hero.grounded)
  end)

  it("falls at the floor's edge", function()
    repeat
      world:step()
    until not hero.grounded or hero.position.z < -51
    assert.is_near(-50.25, hero.position.z, 0.25)
  end)

  it("rises onto a mat a millimetre thick", function()
    local mat = world:box { center = ahead(12, -0.005), size = { 6, 0.002, 6 } }
    world:step(180)
    assert.equal(mat, hero.ground_body)
    assert.is_near(0.006, hero.position.y, 1e-5)
  end)

  it("stops at a fixed wall that its moving floor takes it to", function()
    set_off(true)
    floor.velocity = { 0, 0, -3 }
    local wall = barrier(ahead(15, 0.7))
    world:step(120)
    is_stopped_by(wall)
  end)
end)

describe("a run that is restored from a snapshot before every tick", function()
  local function yard(deck)
    local world = gait.world {}
    world:box {
      center = { 0, -0.5, 0 },
      size = { 200, 1, 200 },
      rotation = gait.quat({ 1, 0, 2 }, deck.degrees),
      moving = deck.velocity ~= nil,
      velocity = deck.velocity,
      angular_velocity = deck.spin,
    }
    world:box { center = { 4, 0, -7 }, size = { 3, 0.4, 3 } }
    for i, keys in ipairs { {}, { capsules = LEGS, abilities = { "align_to_ground" } } } do
      keys.position = { 8 * i - 8, 3, 0 }
      world:character(keys):set_input { forward = 1, turn = 25 }
    end
    return world
  end

  for name, deck in pairs {
    ["level ground"] = { degrees = 0 },
    ["a slope"] = { degrees = 12 },
    ["a turning deck"] = { degrees = 0, velocity = { 1, 0.1, 0 }, spin = { 0, 9, 0 } },
  } do
    it("goes just as one that is not, on " .. name, function()
      local steady, restored = yard(deck), yard(deck)
      for tick = 1, 400 do
        restored:restore(restored:snapshot())
        steady:step()
        restored:step()
        assert.equal(steady:hash(), restored:hash(), "tick " .. tick)
      end
    end)
  end
end)

describe("a long body that is tilted slightly", function()
  local LEAN = gait.quat({ 1, 0, 0 }, 1) * gait.vec(0, 1, 0)
  local world, horse, given

  before_each(function()
    local nod = gait.ability {
      name = "nod",
      start = "manual",
      update = function(self, character)
        given = gait.vec(character:ease_up(LEAN, 0, 1))
        character:stop(self)
      end,
    }
    world = gait.world {}
    world:box { center = { 0, -0.5, 0 }, size = { 20, 1, 20 } }
    horse = world:character {
      capsules = LEGS,
      abilities = { nod },
      motor = { align_up_to_gravity = false },
    }
    world:step(2)
  end)

  it("has its new up at once between ticks", function()
    horse:ease_up(LEAN, 0, 1)
    assert.is_near(0, horse.up:distance(LEAN), 1e-6)
  end)

  it("has it by the end of a tick, and stands on its lower leg", function()
    horse:start "nod"
    world:step()
    assert.is_near(0, given:distance(LEAN), 1e-6)
    assert.is_near(0, horse.up:distance(LEAN), 1e-6)
    assert.is_near(0.005 + 0.6 * math.sin(math.rad(1)), horse.position.y, 2e-4)
  end)

  it("tilts only as far as a ceiling allows", function()
    world:box { center = { 0, 2.02, 0 }, size = { 20, 1, 20 } }
    horse:start "nod"
    world:step()
    assert.is_true(horse.up:angle { 0, 1, 0 } < 0.6)
    assert.is_true(horse.position.y > 0)
  end)
end)

-- What a character has cached about its surroundings never hides a change in them.
local gait = require "gait"

local LEGS = {
  { from = { 0, 0.3, -0.6 }, to = { 0, 1.2, -0.6 }, radius = 0.3 },
  { from = { 0, 0.3, 0.6 }, to = { 0, 1.2, 0.6 }, radius = 0.3 },
}
local LOG = { { from = { 0, 0.35, -0.6 }, to = { 0, 0.35, 0.6 }, radius = 0.35 } }
local CIRCLE = gait.movement { name = "circle", yaw = function() return 0, 25 end }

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
  local function goes_the_same(make, ticks)
    local steady, restored = make(), make()
    for tick = 1, ticks do
      restored:restore(restored:snapshot())
      steady:step()
      restored:step()
      assert.equal(steady:hash(), restored:hash(), "tick " .. tick)
    end
  end

  local function yard(deck)
    local world = gait.world {}
    world:box {
      center = { 0, -0.5, 0 },
      size = { 200, 1, 200 },
      rotation = gait.quat({ 1, 0, 2 }, deck.degrees),
      moving = deck.velocity ~= nil,
      velocity = deck.velocity,
      angular_velocity = deck.spin,
      conveyor = deck.conveyor,
    }
    world:box { center = { 4, 0, -7 }, size = { 3, 0.4, 3 } }
    for i, keys in ipairs {
      {},
      { capsules = LEGS, abilities = { "align_to_ground" } },
      {
        capsules = LOG,
        up = gait.quat({ 1, 0, 0 }, -4) * gait.vec(0, 1, 0),
        gravity_direction = { 0, -1, 0 },
      },
      { capsules = LEGS },
      { capsules = LEGS, yaw = 180 },
    } do
      keys.position, keys.movement = i < 5 and { 8 * i - 8, 3, 0 } or { 24, 3, -5 }, CIRCLE
      world:character(keys):set_input { forward = 1 }
    end
    return world
  end

  for name, deck in pairs {
    ["level ground"] = { degrees = 0 },
    ["a slope"] = { degrees = 12 },
    ["a conveyor"] = { degrees = 0, conveyor = { 6, 0, 0 } },
    ["a turning deck"] = { degrees = 0, velocity = { 1, 0.1, 0 }, spin = { 0, 9, 0 } },
  } do
    it("goes just as one that is not, on " .. name, function()
      goes_the_same(function() return yard(deck) end, 400)
    end)
  end

  it("does so for a long body that a conveyor takes toward someone", function()
    for _, x in ipairs { 0.66, 0.75, 0.9, 5 } do
      goes_the_same(function()
        local world = gait.world {}
        local belt = world:box { center = { 0, -0.5, 0 }, size = { 60, 1, 60 } }
        world:character { capsules = LEGS, movement = CIRCLE }
        world:character { position = { x, 0.1, 0.6 }, use_gravity = false }
        world:step(3)
        belt.conveyor = { 20, 0, 0 }
        return world
      end, 60)
    end
  end)

  it("does so for a capsule that settles flat on the floor as it goes", function()
    for yaw = 0, 345, 15 do
      goes_the_same(function()
        local world = gait.world {}
        world:box { center = { 0, -0.5, 0 }, size = { 200, 1, 200 } }
        local log = world:character { position = { 20, 0, 40 }, yaw = yaw, capsules = LOG }
        log:set_input { forward = 1 }
        world:step(5)
        log.up = { 0.01, 1, 0.015 }
        return world
      end, 100)
    end
  end)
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

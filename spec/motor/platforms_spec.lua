local driver = require "spec.motor.driver"
local gait = require "gait"
local obstacles = require "course.obstacles"
local shapes = require "course.shapes"
local trial = require "spec.motor.trial"

local block, near, within = shapes.block, trial.near, trial.within

local MOVING, CRUSHING = { moving = true }, { moving = true, crushes = true }

driver.in_each_setting(function(setting, begin)
  local function set_velocity(t, body, velocity) body.velocity = t.driver:direction(velocity) end

  -- A character standing on a deck whose top is at y = 0, with nothing else about.
  local function on_deck(deck, options)
    options = options or {}
    options.floor, options.settle, options.disturbance = false, false, options.disturbance or 10
    local t = begin({}, options)
    local body = t.driver:add(deck or block({ -2, -0.2, -2 }, { 2, 0, 2 }), options.keys or MOVING)
    t:step(0, 0)
    t:expect_grounded()
    return t, body
  end

  local function place_on(t, body) return gait.vec(body:to_local(t.driver.character.position)) end

  local function keeps_its_place(t, body)
    local start = place_on(t, body)
    return function()
      t:expect_grounded()
      near("the slip on the deck", place_on(t, body):distance(start), 0, 0.001)
    end
  end

  describe("on a moving body " .. setting .. ", a character", function()
    it("keeps its place on a shuttle that reverses at once", function()
      local t, deck = on_deck()
      local check = keeps_its_place(t, deck)
      for second = 1, 60 do
        set_velocity(t, deck, { second % 2 == 0 and -5 or 5, 0, 0 })
        t:wait(1, check)
      end
    end)

    it("keeps its place and its facing on a turntable", function()
      local t, deck = on_deck(block({ -4, -0.2, -4 }, { 4, 0, 4 }), { position = { 3, 0, 0 } })
      local character, check = t.driver.character, keeps_its_place(t, deck)
      local facing = deck.rotation:inverse() * character.forward
      deck.angular_velocity = t.driver:axis { 0, 90, 0 }
      t:wait(60, function()
        check()
        near(
          "the turn on the deck",
          facing:angle(deck.rotation:inverse() * character.forward),
          0,
          0.1
        )
      end)
    end)

    it("never leaves a lift that reverses at once", function()
      local t, deck = on_deck()
      local check, events = keeps_its_place(t, deck), 0
      t.driver.character:on("grounded", function() events = events + 1 end)
      for leg = 1, 10 do
        set_velocity(t, deck, { 0, leg % 2 == 0 and -8 or 8, 0 })
        t:wait(2, check)
      end
      assert.equal(0, events)
    end)

    it("jumps from a deck as it would from the ground, keeping the deck's velocity", function()
      for _, velocity in ipairs { { 3, 0, 0 }, { 0, -6, 0 }, { 20, 8, 0 } } do
        local t, deck = on_deck(nil, { disturbance = 25 })
        set_velocity(t, deck, velocity)
        t:wait(0.5)
        local start, rise = place_on(t, deck), 0
        t:jump(nil, function()
          rise = math.max(rise, place_on(t, deck):distance(start))
          near("the speed along x", t.dx, velocity[1], 0.01)
          near("the velocity along x", t.vx, t.grounded and 0 or velocity[1], 0.01)
        end)
        near("the rise above the deck", rise, 1.274, 0.02)
        near("the distance from the take-off", place_on(t, deck):distance(start), 0, 0.06)
        near("the landing speed", t.driver.character.landing_speed, 5, 0.2)
      end
    end)

    it("steers a jump relative to the train that it left", function()
      local t, deck = on_deck(block({ -2, -0.2, -2 }, { 12, 0, 2 }), { disturbance = 25 })
      set_velocity(t, deck, { 20, 0, 0 })
      t:wait(0.1)
      t:jump(0, function() near("the speed along x", t.dx, 24, 0.01) end)
    end)

    it("stays put on a deck that tilts, and slides once it is too steep", function()
      local t, deck = on_deck()
      deck.angular_velocity = t.driver:axis { 0, 0, 20 }
      t:wait(2.4, t.expect_grounded)
      near(
        "x, which follows the centre of its lower end",
        t.x,
        -0.455 * math.sin(math.rad(48)),
        0.01
      )
      t:wait(0.3)
      assert.is_true(t.driver.character.sliding)
    end)

    it("is scraped off a deck by a fixed wall", function()
      local t, deck = on_deck()
      t.driver:add(block({ 3, 0.1, -2 }, { 3.01, 3, 2 }))
      set_velocity(t, deck, { 5, 0, 0 })
      t:wait(0.9, t.expect_grounded)
      within("x", t.x, 2.63, 2.65)
      assert.is_false(t.driver.character.crushed)
      t:wait(0.5)
      assert.is_false(t.grounded)
    end)

    it("is caught by a lift that rises faster than it does", function()
      local t = begin({}, { floor = false, position = { 0, 1, 0 }, disturbance = 30 })
      local deck = t.driver:add(block({ -2, -0.01, -2 }, { 2, 0, 2 }), MOVING)
      set_velocity(t, deck, { 0, 30, 0 })
      t.driver:impulse(0, 3, 0)
      t:wait(0.1)
      t:wait(1, keeps_its_place(t, deck))
    end)

    it("is carried by a conveyor, and keeps its speed off the end", function()
      local t, belt = on_deck(nil, { keys = {} })
      belt.conveyor = belt.rotation:inverse() * t.driver:direction { 2, 0, 0 }
      t:wait(0.5, function()
        near("the speed along x", t.dx, 2, 0.001)
        near("its own velocity", t.vx, 0, 1e-4)
      end)
      t:wait(1.5)
      assert.is_false(t.grounded)
      near("the speed along x", t.dx, 2, 0.01)
    end)
  end)

  describe("in the way of a moving body " .. setting .. ", a character", function()
    local function is_crushed(t) return t.driver.character.crushed end

    it("is crushed by a slab, stays above the floor, and recovers when it lifts", function()
      local t = begin({}, { disturbance = 1 })
      local slab = t.driver:add(block({ -2, 2.3, -2 }, { 2, 2.8, 2 }), CRUSHING)
      set_velocity(t, slab, { 0, -1, 0 })
      local seconds = t:wait(1, is_crushed)
      within("the time to the crush", seconds, 0.45, 0.55)
      t:wait(1.3 - seconds, function()
        assert.is_true(is_crushed(t))
        t:expect_height(0)
      end)
      set_velocity(t, slab, { 0, 1, 0 })
      within("the time to recover", t:wait(2, function() return not is_crushed(t) end), 0.75, 0.85)
      near("x", t.x, 0, 0.001)
      t:wait(0.2)
      t:expect_still()
    end)

    it("is pushed by a wall, then crushed, and never enters the fixed one", function()
      local t = begin(obstacles.thin_wall(1), { disturbance = 1 })
      local wall = t.driver:add(block({ -1.5, 0, -2 }, { -1, 3, 2 }), CRUSHING)
      set_velocity(t, wall, { 1, 0, 0 })
      local seconds = t:wait(2, function()
        near("its own velocity", t.vx, 0, 1e-4)
        return is_crushed(t)
      end)
      within("the gap at the crush", 2 - seconds, 0.66, 0.74)
      t:wait(0.6, function() within("x", t.x, 0.63, 0.651) end)
      set_velocity(t, wall, { -1, 0, 0 })
      t:wait(0.7)
      assert.is_false(is_crushed(t))
    end)

    it("can walk out from under what is crushing it", function()
      local t = begin({}, { disturbance = 10 })
      local slab = t.driver:add(block({ -2, 1.9, -2 }, { 2, 2.8, 2 }), CRUSHING)
      set_velocity(t, slab, { 0, -1, 0 })
      t:wait(0.25)
      set_velocity(t, slab, { 0, 0, 0 })
      assert.is_true(is_crushed(t))
      t:walk(0, 1)
      assert.is_false(is_crushed(t))
      within("x", t.x, 3.5, 4.3)
    end)

    it("is not passed through by a thin wall at 100 m/s", function()
      local t = begin({}, { disturbance = 100 })
      local wall = t.driver:add(obstacles.sheet(-3)[1], MOVING)
      set_velocity(t, wall, { 100, 0, 0 })
      t:wait(0.2)
      within("x", t.x, 17.35, 17.37)
      t:expect_height(0)
    end)

    it("is swept round by a turning bar", function()
      local t = begin({}, { position = { 0, 0, 1.5 }, disturbance = 10 })
      local bar = t.driver:add(block({ -6, 0.5, -0.05 }, { 6, 1, 0.05 }), MOVING)
      bar.angular_velocity = t.driver:axis { 0, 90, 0 }
      t:wait(1.5, function() assert.is_false(is_crushed(t)) end)
      assert.is_true(t.x > 0.5)
    end)
  end)
end)

describe("when bodies come and go, a character at rest", function()
  local begin = trial.on(driver.plain)

  it("falls when its floor is removed", function()
    local t = begin({}, { position = { 0, 2, 0 }, settle = false, disturbance = 1 })
    local shelf = t.driver:add(block({ -1, 1.9, -1 }, { 1, 2, 1 }))
    t:step(0, 0)
    t:expect_still()
    shelf:remove()
    t:wait(1)
    t:expect_height(0)
  end)

  it("gets out of thousands of boxes in one place", function()
    local world = gait.world {}
    for _ = 1, 2000 do
      world:box {}
    end
    local hero = world:character {}
    world:step()
    near("y", hero.position.y, 0.505, 0.001)
  end)

  it("gets out of a box that is put over it", function()
    local t = begin({}, { disturbance = math.huge })
    t:expect_still()
    t.driver.placed = nil
    t.driver:add(block({ -0.6, 0, -2 }, { 2, 3, 2 }))
    t:step(0, 0)
    within("x", t.x, -0.97, -0.95)
  end)
end)

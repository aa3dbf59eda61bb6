local fails = require "spec.fails"
local gait = require "gait"
local spec = require "gait.spec"
local yard = require "spec.physics.yard"

local vec = gait.vec

local function assert_at(object, position, tolerance)
  assert.near(0, object.position:distance(position), tolerance, tostring(object.position))
end

--- Steps for so many of the character's own seconds.
local function live(hero, seconds, each)
  local finish = hero.time + seconds - 1e-9
  while hero.time < finish do
    hero.world:step()
    if each then each() end
  end
end

for _, whose in ipairs { "character", "world" } do
  local function subject(hero) return whose == "world" and hero.world or hero end

  describe(("a %s's time_scale"):format(whose), function()
    it("leaves a jump as high and as long", function()
      local function jump(scale)
        local hero, top = spec.character { "humanoid" }, 0
        subject(hero).time_scale = scale
        hero:set_input { forward = 1 }
        live(hero, 0.5)
        hero:set_input { jump = true }
        live(hero, 1.5, function() top = math.max(top, hero.position.y) end)
        return top, hero.position.z, hero.world.tick - 1
      end
      local top, z = jump(1)
      for _, scale in ipairs { 2, 0.25, 0.02 } do
        local scaled_top, scaled_z, ticks = jump(scale)
        assert.near(top, scaled_top, 0.01)
        assert.near(z, scaled_z, 0.05)
        assert.near(120 / scale, ticks, 1)
      end
    end)

    it("slows timers, phases, cooldowns, clips and root motion alike", function()
      local rang
      local move = gait.ability {
        name = "move",
        start = "manual",
        cooldown = 0.1,
        phases = { { "roll", play = "roll", duration = 0.5 } },
        on_start = function(self) gait.after(self, 0.25, "ring") end,
        timers = { ring = function(_, character) rang = character.tick - 1 end },
      }
      local function play(scale)
        local hero = spec.character { "humanoid", add_abilities = { move } }
        subject(hero).time_scale = scale
        hero:start "move"
        live(hero, 0.4)
        local progress, z = select(3, hero:playing()), hero.position.z
        repeat
          hero.world:step()
        until hero:start "move"
        return { rang * scale, (hero.tick - 1) * scale }, progress, z
      end
      local ticks, progress, z = play(1)
      local slow_ticks, slow_progress, slow_z = play(0.25)
      assert.same({ { 15, 36 }, ticks }, { ticks, slow_ticks })
      assert.near(progress, slow_progress, 1e-3)
      assert.is_true(z < -1)
      assert.near(z, slow_z, 0.05)
    end)

    it("at 0 holds everything, and then goes on as if it had never stopped", function()
      local function play(stop_at)
        local hero, path = spec.character { "athlete" }, {}
        hero.world:box { center = { 0, 0.4, -6 }, size = { 9, 0.8, 0.3 } }
        for tick = 1, 150 do
          hero:set_input { forward = tick < 130 and 1 or 0, jump = tick % 70 > 10 and tick % 70 < 30 }
          if tick % 20 == stop_at then
            subject(hero).time_scale = 0
            hero.world:step(7)
            subject(hero).time_scale = 1
          end
          hero.world:step()
          path[tick] = { hero.position, (hero:joint "hand_r"), hero.air_time, hero:playing() }
        end
        return path
      end
      local plain = play()
      assert.same(plain, play(11))
      assert.same(plain, play(2))
    end)

    it("keeps a press that came and went during a hit-stop, which ends by itself", function()
      local hero = spec.character { "humanoid" }
      subject(hero).hit_stop = 0.1
      local time = hero.time
      spec.step(hero, 2)
      spec.press(hero, "jump")
      hero.world:restore(hero.world:snapshot())
      spec.step(hero, 3)
      assert.same({ time, 0, false }, { hero.time, subject(hero).hit_stop, hero:active "jump" })
      spec.step(hero)
      assert.is_true(hero:active "jump")
    end)

    it("keeps an impulse for when time goes on", function()
      local hero = spec.character { "humanoid" }
      subject(hero).hit_stop = 0.1
      spec.step(hero, 2)
      hero:impulse(0, 5, 0)
      spec.step(hero, 4)
      assert.is_true(hero.position.y < 0.01)
      spec.step(hero, 20)
      assert.is_true(hero.position.y > 1)
    end)

    it("lets the player look about at full speed, and shows its view each press once", function()
      local function look(scale)
        local presses = 0
        local function rotate(_, camera, character, dt)
          presses = presses + (character:pressed "use" and 1 or 0)
          camera:look(dt)
        end
        local hero, world = spec.character { "humanoid" }
        world:camera { character = hero, view = gait.view { name = "own", rotate = rotate } }
        subject(hero).time_scale = scale
        spec.hold(hero, { look_x = 90, use = true }, 0.5)
        subject(hero).time_scale = 1
        spec.wait(hero, 0.1)
        return { hero.look_yaw, presses }
      end
      local plain = look(1)
      assert.is_true(plain[1] > 10)
      assert.same({ plain, plain, 1 }, { look(0), look(0.1), plain[2] })
    end)

    it("is in snapshots, and in the steps of one character", function()
      local hero, world = spec.character { "humanoid" }
      subject(hero).time_scale = 0.3
      spec.hold(hero, { forward = 1, jump = true }, 0.2)
      subject(hero).hit_stop = 0.05
      spec.step(hero)
      local saved, twin = world:snapshot(), gait.world()
      twin:restore(saved)
      world:step(20)
      twin:step(20)
      assert.equal(world:hash(), twin:hash())
      twin:restore(saved)
      twin:characters()[1]:step(20)
      assert.equal(hero.position, twin:characters()[1].position)
    end)

    it("holds the drawn pose, with the head turning to a target", function()
      local hero = spec.character { "humanoid" }
      hero.look_at = vec(5, 1.5, -5)
      spec.hold(hero, { forward = 1 }, 0.1)
      subject(hero).time_scale = 0
      spec.step(hero)
      local foot, head = hero:drawn_joint "foot_l", select(2, hero:drawn_joint "head")
      spec.step(hero, 10)
      assert.near(0, foot:distance((hero:drawn_joint "foot_l")), 1e-5)
      assert.equal(head, select(2, hero:drawn_joint "head"))
    end)

    it("refuses a value that is out of range", function()
      local hero = spec.character { "humanoid" }
      for _, value in ipairs { -1, 11, 0 / 0 } do
        fails(function() subject(hero).time_scale = value end, "time_scale")
      end
    end)
  end)
end

describe("a character whose time is slow or stopped", function()
  local function on_platform(keys)
    local world = gait.world()
    local platform = world:box { center = { 0, -0.5, 0 }, size = { 30, 1, 30 }, moving = true }
    local hero = spec.character({ "humanoid", position = { 2, 0, 0 } }, world)
    for key, value in pairs(keys) do
      platform[key] = value
    end
    spec.step(hero, 5)
    return hero, platform
  end

  for _, scale in ipairs { 0, 0.2 } do
    it(("at %g rides a platform that moves and turns"):format(scale), function()
      local hero, platform = on_platform { velocity = { 3, 1, 0 }, angular_velocity = { 0, 40, 0 } }
      local place, yaw = platform:to_local(hero.position), hero.yaw
      hero.time_scale = scale
      spec.step(hero, 60)
      assert_at(hero, platform:to_world(place), 0.005)
      assert.near(40, math.abs(hero.yaw - yaw), 0.1)
    end)

    it(("at %g goes with a conveyor"):format(scale), function()
      local hero = on_platform { conveyor = { 0, 0, 3 } }
      local start, foot = hero.position, hero:drawn_joint "foot_l" - hero.position
      hero.time_scale = scale
      spec.step(hero, 60, function() assert_at(hero, hero:drawn_joint "foot_l" - foot, 0.02) end)
      assert_at(hero, start + vec(0, 0, 3), 0.005)
    end)

    it(("at %g, in a jump, stays over a moving platform"):format(scale), function()
      local hero, platform = on_platform { velocity = { 6, -2, 0 } }
      local place, top = platform:to_local(hero.position), 0
      spec.hold(hero, { jump = true }, 0.2)
      hero.time_scale = scale
      spec.step(hero, 60)
      hero.time_scale = 1
      spec.step(hero, 90, function() top = math.max(top, platform:to_local(hero.position).y) end)
      assert_at(hero, platform:to_world(place), 0.01)
      assert.near(hero:ability("jump").height, top - place.y, 0.02)
    end)
  end

  it("tells its scripts how far it has been carried round meanwhile", function()
    local hero = on_platform { angular_velocity = { 0, 60, 0 } }
    local total, yaw = 0, hero.yaw
    local function watch(_, character) total = total + character.carried_turn end
    hero:set_abilities { gait.ability { name = "count", start = "manual", watch = watch } }
    hero.hit_stop = 0.5
    spec.step(hero, 40)
    assert.near(hero.yaw - yaw, total, 0.01)
  end)

  it("is solid, and no one can push it", function()
    local statue, world = spec.character { "humanoid", position = { 0, 0, -2 } }
    local pusher = spec.character({ "humanoid", push_characters = true, push_force = 5000 }, world)
    statue.time_scale = 0
    spec.hold(
      pusher,
      { forward = 1 },
      0.8,
      function() assert.is_true(pusher.position:distance(statue.position) > 0.69) end
    )
    assert_at(statue, { 0, 0.005, -2 }, 0.001)
    statue.time_scale = 1
    spec.wait(pusher, 0.3)
    assert_at(statue, { 0, 0.005, -2 }, 0.001)
  end)
end)

describe("a world whose time is slow or stopped", function()
  it("scales its platforms and its scene, whose update can end the stop", function()
    local folder <close> = spec.folder {
      ["scene.lua"] = [[return require("gait").scene {
        state = { seconds = 0 },
        setup = function(world)
          world:box { name = "lift", size = { 1, 1, 1 }, moving = true, velocity = { 0, 6, 0 } }
        end,
        update = function(self, world, dt)
          self.seconds = self.seconds + dt
          world.time_scale = world.tick < 10 and 0.5 or world.tick < 20 and 0 or 1
        end,
      }]],
    }
    local world = gait.load(folder.path .. "/scene.lua")
    world:step(30)
    local seconds = (1 + 9 * 0.5 + 10) / 60
    assert.near(seconds, world.time, 1e-9)
    assert.near(seconds, world.scene.seconds, 1e-9)
    assert.near(6 * seconds, world:find("lift").position.y, 1e-6)
  end)
end)

yard.describe(describe, pending, "props, and time that is slow or stopped", function()
  local function crate(world, center, mass)
    return world:box { center = center, size = { 1, 1, 1 }, mass = mass or 20 }
  end

  it("fall by the world's time", function()
    local world = yard.new()
    local falling = crate(world, { 0, 20, 0 })
    world.time_scale = 0.25
    world:step(240)
    assert.near(20 - 9.81 / 2, falling.position.y, 0.15)
    local position = falling.position
    world.time_scale = 0
    world:step(30)
    assert.equal(position, falling.position)
  end)

  it("stay stacked under a character as the scale changes", function()
    local world, top = yard.new(), nil
    for level = 0, 3 do
      top = crate(world, { 0, 0.5 + level, 0 })
    end
    local hero = spec.character({ "humanoid", position = { 0, 4, 0 } }, world)
    spec.step(hero, 15)
    local rest = top.position
    for _, scale in ipairs { 0.02, 1, 0, 1, 0.1, 2 } do
      world.time_scale = scale
      spec.step(hero, 5, function()
        assert.is_true(top.velocity:length() < 0.05, tostring(top.velocity))
        assert_at(top, rest, 0.01)
      end)
    end
  end)

  it("include a ragdoll, which falls by its character's time", function()
    local function fallen(scale)
      local hero = spec.character(
        { "humanoid", add_abilities = { "ragdoll" }, position = { 0, 9, 0 } },
        (yard.new())
      )
      assert(hero:start "ragdoll")
      hero.time_scale = scale
      live(hero, 0.5)
      local hips = hero:joint "hips"
      hero.hit_stop = 0.2
      spec.step(hero, 12)
      assert.near(0, hips:distance((hero:joint "hips")), 1e-5)
      live(hero, 0.5)
      return hero:joint("hips").y
    end
    assert.near(9.9 - 9.81 / 2, fallen(1), 0.3)
    assert.near(fallen(1), fallen(0.25), 0.1)
  end)

  it("are pushed no further by a character that is stopped", function()
    local world = yard.new()
    local pushed = crate(world, { 0, 0.5, -1 })
    local hero = spec.character({ "humanoid" }, world)
    spec.hold(hero, { forward = 1 }, 1)
    hero.time_scale = 0
    spec.step(hero, 90)
    local place, speed = pushed.position, hero.speed
    spec.step(hero, 40)
    assert_at(pushed, place, 0.002)
    assert.is_true(speed > 0.5 and hero.speed == speed)
  end)
end)

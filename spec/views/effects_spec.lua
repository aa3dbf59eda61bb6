local gait = require "gait"
local spec = require "gait.spec"

describe("a camera in play", function()
  local hero, world, camera

  local function build()
    local states = { { "aiming", view = { distance = 2, field_of_view = 40 } } }
    hero, world = spec.character { movement = "adventure", states = states }
    camera = world:camera { character = hero }
  end

  before_each(build)

  describe("on a switch of view", function()
    it("eases over in blend_time, with the character in frame throughout", function()
      hero.yaw = 170
      for _, view in ipairs { "top_down", "rpg", "combat", "pseudo3d", "adventure" } do
        local position, forward, lens = camera.position, camera.forward, camera.field_of_view
        local steps = {}
        camera:set_view(view)
        spec.wait(hero, 0.42, function(tick)
          steps[tick] = camera.position:distance(position)
          assert.is_true(camera.forward:angle(forward) < 12)
          assert.is_true(math.abs(camera.field_of_view - lens) < 3)
          assert.is_true(camera.forward:angle(hero.position + { 0, 1.5, 0 } - camera.position) < 20)
          position, forward, lens = camera.position, camera.forward, camera.field_of_view
        end)
        assert.is_false(camera.blending)
        assert.is_true(steps[1] < steps[12] / 4 and steps[24] < steps[12] / 4, view)
      end
    end)

    it("makes no jump when a blend is interrupted", function()
      camera:set_view "top_down"
      spec.wait(hero, 0.2)
      local position = camera.position
      camera:set_view "combat"
      camera:set_view "first_person"
      spec.step(hero)
      assert.is_near(0, camera.position:distance(position), 0.1)
      spec.wait(hero, 0.5)
      assert.is_near(0, camera.position:distance { 0, 1.62, 0 }, 0.01)
    end)

    it("is there at once after a cut, or with no blend_time", function()
      camera:set_view "top_down"
      camera:cut()
      spec.step(hero)
      assert.is_near(15.48, camera.position.y, 0.01)
      assert.are.equal(45, camera.field_of_view)
      camera:set_view { "adventure", blend_time = 0 }
      spec.step(hero)
      assert.is_near(1.62, camera.position.y, 0.01)
      assert.are.equal(60, camera.field_of_view)
    end)

    it("leaves the movement type alone, and keeps each view's parameters", function()
      camera.view.distance = 7
      camera:set_view "rpg"
      assert.are.equal("adventure", hero.movement.name)
      camera:set_view "adventure"
      assert.are.equal(7, camera.view.distance)
    end)

    it("changes nothing if there is no such view", function()
      local hash = world:hash()
      assert.error_matches(function() camera:set_view "topdown" end, "did you mean 'top_down'")
      assert.are.equal(hash, world:hash())
    end)
  end)

  it("eases to the distance and field of view of a state, and back", function()
    hero:set_state "aiming"
    spec.step(hero)
    assert.is_true(camera.position.z > 3.8 and camera.field_of_view > 55)
    spec.wait(hero, 2)
    assert.is_near(2, camera.position.z, 0.01)
    assert.are.equal(40, camera.field_of_view)
    hero:set_state("aiming", false)
    spec.wait(hero, 1)
    assert.are.equal(60, camera.field_of_view)
  end)

  it("keeps a field of view that is set on it", function()
    camera.field_of_view, camera.near = 80, 0.0625
    spec.step(hero, 2)
    assert.are.same({ 80, 0.0625 }, { camera.field_of_view, camera.near })
    assert.are.equal(80, camera.view.field_of_view)
  end)

  describe("between first and third person", function()
    local function pair() return camera.view.name .. " " .. hero.movement.name end

    it("swaps the pair that each last played with", function()
      hero:set_movement "rpg"
      camera:set_view "rpg"
      camera:toggle_perspective()
      assert.are.equal("first_person combat", pair())
      assert.are.equal("first", camera.perspective)
      hero:set_movement "four_legged"
      camera:toggle_perspective()
      assert.are.equal("rpg rpg", pair())
      camera.perspective = "first"
      assert.are.equal("first_person four_legged", pair())
    end)

    it("remembers a pair that was left one half at a time", function()
      spec.step(hero)
      hero:set_movement "combat"
      camera:set_view "first_person"
      spec.step(hero)
      camera:toggle_perspective()
      assert.are.equal("adventure adventure", pair())
    end)

    it("remembers an inline view, and having no movement type", function()
      hero:set_movement(nil)
      camera:set_view(gait.view { name = "mine" })
      camera:toggle_perspective()
      camera:toggle_perspective()
      assert.are.equal("mine", camera.view.name)
      assert.is_nil(hero.movement)
    end)
  end)

  it("shakes the picture alone, within the degrees given, and comes to rest", function()
    local most = 0
    camera:shake(2, 0.5)
    spec.hold(hero, { forward = 1 }, 0.55, function()
      most = math.max(most, math.abs(camera.sway.x), math.abs(camera.sway.y))
      assert.are.same({ 0, 0, 0 }, { camera.yaw, camera.pitch, hero.yaw })
    end)
    assert.is_near(1.5, most, 0.5)
    assert.are.equal(gait.vec(), camera.sway)
  end)

  it("kicks the field of view out and back, and kicks add up", function()
    local widest = 0
    camera:kick(10, 1)
    camera:kick(5, 1)
    spec.wait(hero, 1.05, function() widest = math.max(widest, camera.field_of_view) end)
    assert.is_near(75, widest, 0.01)
    assert.are.equal(60, camera.field_of_view)
  end)

  it("bears any number of shakes and kicks, and refuses nonsense", function()
    for _ = 1, 1000 do
      camera:kick(90)
    end
    spec.wait(hero, 0.1)
    assert.are.equal(179, camera.field_of_view)
    assert.error_matches(function() camera:shake(0 / 0) end, "'degrees' in shake must be")
    assert.error_matches(function() camera:kick(5, 0) end, "'seconds' in kick must be")
    assert.error_matches(function() camera:lock_on "orc" end, "lock_on takes a character")
  end)

  describe("locked on", function()
    it("tracks a moving target in place of look input, until that is removed", function()
      local orc = world:character { position = { 6, 0, 0 } }
      camera:lock_on(orc)
      orc:set_input { forward = 0.25 }
      spec.hold(hero, { look_x = -300 }, 6)
      assert.are.equal(orc, camera.target)
      assert.is_near(hero:yaw_of(orc.position), camera.yaw, 1)
      orc:remove()
      local yaw = camera.yaw
      spec.hold(hero, { look_x = 10 }, 1)
      assert.is_nil(camera.target)
      assert.is_near(yaw + 10, camera.yaw, 1e-6)
    end)

    it("puts a body or a point in the middle of the picture, over the shoulder too", function()
      camera:set_view "combat"
      local point = gait.vec(-5, 4, 3)
      for _, target in ipairs { world:sphere { center = point }, -point + { 0, 5, 0 } } do
        camera:lock_on(target)
        spec.wait(hero, 2)
        local place = gait.type(target) == "body" and point or target
        assert.is_true(camera.forward:angle(place - camera.position) < 0.1)
      end
    end)

    it("tracks a target at arm's length, and settles with it in the picture", function()
      for view, most_aside in pairs { adventure = 0.1, first_person = 0.1, rpg = 0.1, combat = 11 } do
        camera:set_view(view)
        for _, distance in ipairs { 0.45, 0.75, 0.9, 1.1 } do
          local point = hero.position
            + hero:direction_of(camera.yaw + 100) * distance
            + { 0, 1.3, 0 }
          camera:lock_on(point)
          spec.wait(hero, 2)
          local yaw = camera.yaw
          spec.step(hero)
          assert.is_near(yaw, camera.yaw, 0.01)
          local aside = gait.yaw.delta(yaw, hero:yaw_of(point - camera.position))
          assert.is_near(0, aside, most_aside, view)
        end
      end
    end)

    it("holds still for a target right overhead, and lets go on nil", function()
      camera:lock_on { 0.1, 5, 0 }
      spec.wait(hero, 1)
      assert.are.equal(0, camera.yaw)
      camera:lock_on(nil)
      assert.is_nil(camera.target)
    end)
  end)

  it("carries a blend, a shake, a kick, a target and its pairs through a snapshot", function()
    local function carry_on()
      world:step(5)
      local midway = world:hash()
      camera:toggle_perspective()
      world:step(40)
      return { midway, world:hash(), camera.view.name, tostring(camera.position) }
    end
    camera:set_view "rpg"
    camera:lock_on(world:character { position = { 5, 0, 5 } })
    hero:set_input { forward = 1 }
    world:step(10)
    camera:toggle_perspective()
    camera:shake(2)
    camera:kick(8)
    for _ = 1, 2 do
      local snapshot = world:snapshot()
      local expected = carry_on()
      build()
      world:restore(snapshot)
      hero = world:characters()[1]
      camera = hero.camera
      assert.are.same(expected, carry_on())
      world:restore(snapshot)
      world:step(3)
    end
  end)
end)

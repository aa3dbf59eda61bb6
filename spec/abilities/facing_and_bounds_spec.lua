local Stage = require "spec.parkour.stage"
local gait = require "gait"
local spec = require "gait.spec"

local vec = gait.vec

local POST = { { -0.1, 0, -4.1 }, { 0.1, 1, -3.9 }, name = "post" }

--- A spec that is run in each setting of the stage, with an athlete that has one more ability.
local function everywhere(name, ability, blocks, play)
  for _, setting in ipairs(Stage.SETTINGS) do
    it(name .. ", " .. setting.name, function()
      local hero = { add_abilities = { ability } }
      if not (setting.hero and setting.hero.use_root_motion_position) then hero.rig = false end
      local stage = Stage.new({ blocks = blocks, hero = hero }, setting)
      play(stage, stage.hero:ability(ability[1] or ability), stage.hero)
    end)
  end
end

local function bearing_of(hero, target)
  return gait.yaw.delta(hero.yaw, hero:yaw_of(target.position - hero.position))
end

describe("rotate_towards", function()
  everywhere(
    "faces its target as it strafes",
    "rotate_towards",
    { POST },
    function(stage, ability, hero)
      ability.target = stage.world:find "post"
      stage:hold({ horizontal = 1 }, 1.5)
      stage:hold({}, 1)
      stage:expect({ z = 0 }, 0.35)
      assert.is_true(stage:at().x > 4)
      assert.is_near(0, bearing_of(hero, ability.target), 0.5)
    end
  )

  it("leaves the way that it travels to each movement type", function()
    for _, movement in ipairs { "adventure", "combat", "top_down", "pseudo3d" } do
      local hero = spec.character {
        movement = movement,
        abilities = { { "rotate_towards", target = { -300, 0, 400 } } },
      }
      spec.hold(hero, { horizontal = 1 }, 1)
      assert.is_near(90, hero:yaw_of(hero.velocity), 1, movement)
      assert.is_facing(hero, -143, 1)
    end
  end)

  it("stops when its target goes, and says why it waits", function()
    local hero, world = spec.character { abilities = { "rotate_towards" } }
    local other = world:character { position = { 5, 0, 0 } }
    hero:ability("rotate_towards").target = other
    spec.wait(hero, 1)
    assert.is_facing(hero, 90)
    other:remove()
    spec.step(hero)
    assert.matches("it has no target", hero:why "rotate_towards")
    assert.error_matches(
      function() hero:ability("rotate_towards").target = "door" end,
      "must be a point, a body or a character"
    )
  end)

  it("leaves a ladder's heading alone", function()
    local blocks = {
      { { -2, 0, -3 }, { 2, 9, -2 } },
      { { -0.3, 0, -2 }, { 0.3, 9, -1.8 }, trigger = true, layer = "ladder" },
    }
    local stage = Stage.new { blocks = blocks, hero = { add_abilities = { "rotate_towards" } } }
    stage:hold_until({ forward = 1 }, "ladder")
    stage.hero:ability("rotate_towards").target = { 50, 0, 0 }
    stage:hold({ forward = 1 }, 1)
    assert.is_facing(stage.hero, 0)
  end)
end)

describe("target_orbit", function()
  everywhere(
    "circles its target both ways",
    "target_orbit",
    { POST },
    function(stage, ability, hero)
      ability.target = stage.world:find "post"
      local furthest = 0
      function stage.each()
        assert.is_near(4, stage:at():distance { 0, 0, -4 }, 0.2)
        furthest = math.min(furthest, stage:at().z)
      end
      stage:hold({ horizontal = 1 }, 4)
      assert.is_near(0, bearing_of(hero, ability.target), 1)
      assert.is_near(4, stage:at():distance { 0, 0, -4 }, 0.03)
      assert.is_true(furthest < -7.9)
      stage:hold({ horizontal = -1 }, 2)
      stage.each = nil
      stage:hold_until({ forward = 1 }, function(at) return at:distance { 0, 0, -4 } < 1 end, 1.5)
    end
  )

  it("takes the target that the camera is locked on to, unless it is told not to", function()
    local hero, world = spec.character { "humanoid", add_abilities = { "target_orbit" } }
    local other = world:character { position = { 0, 0, -2 } }
    world:camera({ character = hero }):lock_on(other)
    spec.hold(hero, { horizontal = -1, sprint = true }, 5)
    assert.is_near(2, hero.position:distance(other.position), 0.1)
    hero:ability("target_orbit").use_lock_on_target = false
    spec.step(hero)
    assert.is_not_active(hero, "target_orbit")
  end)

  it("rides a horse round in a circle", function()
    local horse = spec.character {
      "horse",
      yaw = 90,
      add_abilities = { { "target_orbit", target = { 0, 0, -8 } } },
    }
    spec.hold(horse, { horizontal = 1, forward = 0.1 }, 8)
    assert.is_near(8, horse.position:distance { 0, 0, -8 }, 0.2)
    assert.is_true(horse.position.z < -4)
  end)
end)

describe("restrict_rotation", function()
  local BY_LOOK = {
    "restrict_rotation",
    restriction = 90,
    relative_look_source_rotation = true,
    look_source_offset = 10,
  }

  everywhere("keeps to its headings", BY_LOOK, {}, function(stage, _, hero)
    stage:hold({ horizontal = 1, forward = 0.5 }, 1.5)
    local expected = hero.movement.name == "combat" and 10 or 100
    assert.is_near(expected, gait.yaw.delta(hero.look_yaw, hero.yaw), 0.5)
  end)

  it("finishes the turn that a tap begins, and takes a heading that it is given", function()
    local hero = spec.character {
      movement = "adventure",
      abilities = { { "restrict_rotation", restriction = 180, offset = 90 } },
      yaw = 90,
    }
    spec.hold(hero, { forward = -1 })
    spec.wait(hero, 1.5)
    assert.is_facing(hero, -90)
    hero.yaw = 80
    spec.wait(hero, 1)
    assert.is_facing(hero, 90)
  end)

  it("steps round under a movement type that steers", function()
    local hero = spec.character { movement = "rpg", abilities = { "restrict_rotation" } }
    spec.hold(hero, { turn = 1 }, 0.2)
    assert.is_facing(hero, 0)
    spec.hold(hero, { turn = 1 }, 0.7)
    spec.wait(hero, 1)
    assert.is_facing(hero, 90)
  end)

  it("holds its heading on a turntable", function()
    local hero = spec.character { abilities = { "restrict_rotation" } }
    hero.world:box { center = { 0, 0.1, 0 }, size = { 4, 0.2, 4 }, angular_velocity = { 0, 60, 0 } }
    spec.wait(hero, 2)
    assert.is_facing(hero, 0)
  end)
end)

describe("restrict_position", function()
  local BOX = { "restrict_position", min_z_position = -2, max_x_position = 5, enabled = false }

  everywhere("stops at a side, and slides into a corner", BOX, {}, function(stage, ability, hero)
    ability.body, ability.enabled = stage.frame, true
    function stage.each()
      local at = stage:at()
      assert(at.z > -2.03 and at.x < 5.03, tostring(at))
    end
    stage:hold({ forward = 1, sprint = true }, 1)
    stage:expect({ z = -2 }, 0.01)
    stage:hold({ forward = 1, horizontal = 1, jump = true }, 3)
    stage:expect({ x = 5, z = -2 }, 0.01)
    hero:impulse(stage.frame.rotation * vec(30, 3, -30))
    stage:hold({}, 1)
    stage:hold_until({ forward = -1 }, function(at) return at.z > 0 end, 1.5)
  end)

  it("slides along a side as fast as along a wall", function()
    local walled = spec.character({}, { "wall", distance = 2.35 })
    local bounded = spec.character { abilities = { { "restrict_position", min_z_position = -2 } } }
    for _, hero in ipairs { walled, bounded } do
      spec.hold(hero, { forward = 1, horizontal = 1 }, 3)
    end
    assert.is_at(bounded, walled.position, 0.1)
    assert.has_speed(bounded, walled.speed)
  end)

  it("holds it back from a platform that leaves the bounds", function()
    local world = spec.world "empty"
    world:box { center = { 0, -0.5, 0 }, size = { 99, 1, 9 }, velocity = { 5, 0, 0 } }
    local hero =
      spec.character({ abilities = { { "restrict_position", max_x_position = 3 } } }, world)
    spec.wait(hero, 2, function() assert.is_true(hero.position.x < 3.001) end)
    assert.is_at(hero, { 3, 0, 0 })
  end)

  it("brings it back from outside, and has a ceiling", function()
    local hero = spec.character {
      abilities = { "jump", { "restrict_position", max_x_position = 3, max_y_position = 0.5 } },
    }
    hero:teleport { 9, 0, 0 }
    local top = 0
    spec.hold(hero, { jump = true }, 1, function() top = math.max(top, hero.position.y) end)
    assert.is_at(hero, { 3, 0, 0 })
    assert.is_near(0.5, top, 0.01)
  end)
end)

describe("stop_movement_animation", function()
  local NAME = "stop_movement_animation"
  local WALLS = { { { -9, 0, -3 }, { 9, 5, -2 } }, { { 4, 0, -3 }, { 5, 5, 9 } } }

  everywhere(
    "stands at a wall and in a corner, and glides between",
    NAME,
    WALLS,
    function(stage, _, hero)
      stage:hold({ forward = 1 }, 1.5)
      assert.same({ true, false }, { hero:active(NAME), hero.animator.moving })
      assert.is_near(0, hero.animator.travel, 0.01)
      stage:expect({ z = -1.65 }, 0.06)
      stage:hold({ forward = 1, horizontal = 1 }, 0.5)
      assert.is_true(hero.animator.moving)
      stage:hold({ forward = 1, horizontal = 1 }, 2)
      assert.is_false(hero.animator.moving)
      stage:expect({ x = 3.65, z = -1.65 }, 0.06)
      stage:hold_until({ forward = -1 }, function(at) return at.z > 0 end, 1.5)
    end
  )

  it("does not stop at stairs, a slope, or a character that it can push", function()
    for _, ground in ipairs { "stairs", { "slope", degrees = 45 }, "flat" } do
      local hero, world = spec.character({ abilities = { NAME }, push_characters = true }, ground)
      if ground == "flat" then world:character { position = { 0, 0, -1 } } end
      spec.hold(hero, { forward = 1 }, 2, function() assert.is_not_active(hero, NAME) end)
      assert.is_true(hero.position.z < -2.5)
    end
  end)
end)

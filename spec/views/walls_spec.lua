local Judge = require "spec.views.soak.judge"
local gait = require "gait"
local levels = require "spec.views.soak.levels"
local spec = require "gait.spec"

local OWN = gait.view {
  name = "own",
  rotate = function(_, camera, _, dt) camera:look(dt) end,
  place = function(_, camera) camera:orbit(1.6, 0, 4) end,
}

local judges = setmetatable({}, { __mode = "k" })

local function arm_of(camera) return camera.position:distance(camera.pivot) end

--- A character that strafes among blocks, which are one mesh or several bodies. `turn` rotates the
--- whole of it, gravity too.
local function filmed(view, blocks, kind, turn)
  turn = turn or gait.quat()
  local world, placed = spec.world "empty", {}
  for _, block in ipairs { { center = { 0, -0.5, 0 }, size = { 60, 1, 60 } }, table.unpack(blocks) } do
    local rotation = turn * gait.quat({ 0, 1, 0 }, block.yaw or 0)
    table.insert(
      placed,
      { center = turn * gait.vec(block.center), size = block.size, rotation = rotation }
    )
  end
  levels[kind or "as_bodies"](world, placed)
  local hero = spec.character(
    { "humanoid", rig = false, movement = "combat", up = turn * gait.vec(0, 1, 0) },
    world
  )
  local camera = world:camera { character = hero, view = view }
  spec.wait(hero, 0.5)
  judges[hero] = Judge.new(camera)
  return hero, camera, world
end

--- Plays under the soak's judge.
local function play(hero, input, seconds, each)
  local judge = judges[hero]
  spec.hold(hero, input, seconds, function()
    assert.is_nil(judge:watch((input.look_x or 0) / 60, (input.look_y or 0) / 60))
    if each then each() end
  end)
end

local function largest_step(hero, input, seconds)
  local camera = hero.camera
  local arm, largest = camera.position - camera.pivot, 0
  play(hero, input, seconds, function()
    largest = math.max(largest, arm:distance(camera.position - camera.pivot))
    arm = camera.position - camera.pivot
  end)
  return largest
end

describe("a thing under 0.3 m wide", function()
  for _, kind in ipairs { "as_bodies", "as_mesh" } do
    it("passes between eye and character without moving the camera, " .. kind, function()
      for _, view in ipairs { "adventure", "combat", "pseudo3d", OWN } do
        for _, width in ipairs { 0.03, 0.2, 0.29 } do
          local blocks = {}
          for index, z in ipairs { 0.6, 1.2, 1.9, 0.9 } do
            local size = { width, 8, width }
            blocks[index] = { center = { 1 + 1.5 * index, 4, z }, size = size, yaw = 15 * index }
          end
          local hero = filmed(view, blocks, kind)
          assert.is_near(0, largest_step(hero, { horizontal = 1 }, 2.5), 1e-5)
        end
      end
    end)
  end

  it("does so as a railing or a row of bars, and as a look sweeps past it", function()
    local blocks = { { center = { 6, 1.7, 1.5 }, size = { 9, 0.1, 0.1 } } }
    for x = 1.5, 10, 0.3 do
      table.insert(blocks, { center = { x, 1.5, 1.5 }, size = { 0.06, 3, 0.06 } })
    end
    local hero, camera = filmed("adventure", blocks, "as_mesh")
    play(hero, { horizontal = 1 }, 1.5, function() assert.is_near(4, arm_of(camera), 1e-4) end)
    hero, camera = filmed("adventure", { { center = { 2, 2, 0 }, size = { 0.28, 4, 0.28 } } })
    play(hero, { look_x = 120 }, 3, function() assert.is_near(4, arm_of(camera), 1e-4) end)
  end)

  it("does so under any gravity", function()
    local post = { center = { 2, 2, 1.2 }, size = { 0.25, 4, 0.25 } }
    local hero = filmed("adventure", { post }, "as_mesh", gait.quat({ 0, 0, 1 }, 110))
    assert.is_near(0, largest_step(hero, { horizontal = 1 }, 1.5), 1e-5)
  end)

  it("never has the eye in it, which eases round in front", function()
    for z = 3.7, 4.3, 0.15 do
      local hero =
        filmed("adventure", { { center = { 4, 2, z }, size = { 0.25, 4, 0.25 } } }, "as_mesh")
      assert.is_true(largest_step(hero, { horizontal = 1 }, 2) < 0.15)
    end
  end)

  it("is looked around if it stays, and the camera then rests", function()
    for _, z in ipairs { 0.6, 2, 3.5 } do
      local hero, camera, world = filmed("adventure", {})
      world:box { center = { 0, 2, z }, size = { 0.28, 4, 0.28 } }
      play(hero, {}, 3)
      assert.is_near(4, arm_of(camera), 1e-3)
      assert.is_nil(world:raycast(camera.position, camera.pivot - camera.position, 4))
      assert.is_near(0, largest_step(hero, {}, 0.5), 1e-5)
      assert.equal(0, camera.yaw)
    end
  end)
end)

describe("a wall", function()
  local CORNER = { center = { 9, 2, 2 }, size = { 8, 4, 1 } }

  it("that the character passes is seen coming, so that the head is never hidden", function()
    for _, view in ipairs { "adventure", OWN } do
      for _, sprint in ipairs { false, true } do
        local hero, camera, world = filmed(view, { CORNER }, "as_mesh")
        play(hero, { horizontal = 1, sprint = sprint }, sprint and 1.4 or 2, function()
          local line = camera.pivot - camera.position
          assert.is_nil(world:raycast(camera.position, line, line:length()))
        end)
        assert.is_true(arm_of(camera) < 1.4)
      end
    end
  end)

  it("brings the camera in with no sudden start, and no turning back", function()
    local hero, camera = filmed("adventure", { CORNER })
    local arm, step = 4, 0
    play(hero, { horizontal = 1 }, 2.5, function()
      local next_step = arm - arm_of(camera)
      assert.is_true(next_step > -1e-4 and math.abs(next_step - step) < 0.05)
      arm, step = arm - next_step, next_step
    end)
  end)

  it("that a steady look leads to is seen coming too", function()
    local hero, camera = filmed("adventure", { { center = { -2, 2, -1 }, size = { 1, 4, 2 } } })
    play(hero, { look_x = 90 }, 1.2, function()
      assert.is_nil(camera.world:raycast(camera.pivot, -camera.forward, arm_of(camera)))
      assert.is_near(0, camera.forward:angle(camera.pivot - camera.position), 2)
    end)
    assert.is_true(arm_of(camera) < 1.6)
  end)

  it("is followed around when the character turns sharply behind a door jamb", function()
    for _, view in ipairs { "adventure", "combat", OWN } do
      for _, way in ipairs { -1, 1 } do
        local hero = filmed(view, {
          { center = { -4.8, 2, -3 }, size = { 8, 4, 0.3 } },
          { center = { 4.8, 2, -3 }, size = { 8, 4, 0.3 } },
          { center = { 0, 3.1, -3 }, size = { 2, 2, 0.3 } },
        }, "as_mesh")
        play(hero, { forward = 1 }, 1.1)
        play(hero, { horizontal = way }, 1.2)
        assert.is_true(hero.camera.position.z < -3.15)
      end
    end
  end)

  for name, ceiling in pairs { rise = 9, ["slide, under a low ceiling"] = 1.9 } do
    it("behind the character makes the camera " .. name .. ", clear of the body", function()
      for _, view in ipairs { "adventure", "combat", OWN } do
        local hero, camera = filmed(view, {
          { center = { 0, 2, 5.5 }, size = { 20, 9, 1 } },
          { center = { 0, ceiling + 0.5, 0 }, size = { 20, 1, 20 } },
        })
        local function is_drawn()
          local offset = camera.position - hero.position
          return offset.y > hero.height + camera.near
            or gait.vec(offset.x, 0, offset.z):length() > hero.radius + 2 * camera.near
        end
        play(hero, { forward = -1 }, 4, function() assert.is_true(is_drawn()) end)
        assert.is_true(hero.position.z > 4.6)
        play(hero, {}, 2)
        local head = camera.rotation:inverse() * (hero.position + { 0, 1.62, 0 } - camera.position)
        local half = -head.z * math.tan(math.rad(camera.field_of_view / 2))
        assert.is_true(math.abs(head.y) < half and math.abs(head.x) < half * 16 / 9)
        assert.same({ 0, 0 }, { camera.yaw, camera.pitch })
        assert.is_near(0, largest_step(hero, {}, 0.5), 1e-5)
      end
    end)
  end

  it("beside a shoulder takes the offset away and leaves the distance", function()
    local hero, camera = filmed("combat", { { center = { 0.9, 2, -9 }, size = { 1, 4, 8 } } })
    play(hero, { forward = 1 }, 5, function() assert.is_true(arm_of(camera) > 2.3) end)
  end)

  it("that shuts between them is passed with no cut, even in the midst of a flick", function()
    for _, view in ipairs { "adventure", "combat", "rpg", OWN } do
      for _, look in ipairs { 0, 900 } do
        local hero, camera, world = filmed(view, {})
        for yaw = 0, 270, 90 do
          local turn = gait.quat({ 0, 1, 0 }, yaw)
          world:box { center = turn * gait.vec(0, 2, 1), size = { 2, 4, 0.1 }, rotation = turn }
        end
        play(hero, { look_x = look, rotate = true }, 1)
        assert.is_true(arm_of(camera) < 1.5)
      end
    end
  end)

  it("that shuts too far from the eye for that makes one cut, within half a second", function()
    local hero, camera, world = filmed("top_down", {})
    world:box { center = { 0, 3, 0 }, size = { 30, 0.2, 30 } }
    spec.wait(hero, 0.5)
    assert.is_true(arm_of(camera) < 2)
    spec.wait(hero, 1)
    assert.equal(1, camera.cut_count)
  end)
end)

describe("a long arm", function()
  local ROOF = { center = { 11, 2.3, 0 }, size = { 20, 0.2, 20 } }

  it("is short enough beside a roof for a dash under it, and rests there", function()
    for _, kind in ipairs { "as_bodies", "as_mesh" } do
      local hero, camera = filmed("top_down", { ROOF }, kind)
      play(hero, {}, 2)
      assert.is_true(arm_of(camera) > 7 and arm_of(camera) < 11)
      assert.is_near(0, largest_step(hero, {}, 4), 1e-4)
      play(hero, { horizontal = 1, sprint = true }, 1)
      assert.is_true(arm_of(camera) < 1)
    end
  end)

  it("is let out again away from it", function()
    local hero, camera = filmed("top_down", { ROOF })
    play(hero, { horizontal = -1 }, 6)
    assert.is_near(16, arm_of(camera), 0.01)
  end)

  it("is left alone by walls that could not hide the character", function()
    for view, block in pairs {
      top_down = { center = { 0, 1, 1.5 }, size = { 20, 2, 0.3 } },
      pseudo3d = { center = { 0, 4, -1 }, size = { 40, 8, 1 } },
    } do
      local hero, camera = filmed(view, { block })
      play(
        hero,
        { horizontal = 1 },
        1.5,
        function() assert.is_near(camera.view.distance, arm_of(camera), 1e-3) end
      )
    end
  end)

  it("comes in ahead of a fall down a shaft", function()
    local hero, camera = filmed("top_down", { { center = { 0, 6, 1 }, size = { 20, 12, 1 } } })
    hero:teleport { 0, 22, 0 }
    play(hero, {}, 3)
    assert.is_true(hero.grounded and arm_of(camera) < 1.5)
  end)

  it("sees over a low wall that the character ducks behind", function()
    local hero = filmed("pseudo3d", { { center = { 0, 0.6, 0.7 }, size = { 20, 1.2, 0.3 } } })
    play(hero, { crouch = true }, 2)
    assert.is_true(hero.height < 1.2)
  end)

  it("looks past a beam that stays overhead, and rests", function()
    local hero, camera, world = filmed("top_down", {})
    world:box { center = { 0, 8.2, 4 }, size = { 20, 0.28, 0.28 } }
    assert.is_false(judges[hero]:sees_character(camera.position))
    play(hero, {}, 3)
    assert.is_near(16, arm_of(camera), 1e-3)
    assert.is_near(0, largest_step(hero, {}, 1), 1e-4)
  end)
end)

describe("a one-way body", function()
  local function plank(world, y, size)
    world:box { center = { 0, y, 0 }, size = { size, 0.16, size }, one_way = true }
  end

  it("that the character jumps through does not bring the camera in", function()
    local hero, camera, world = filmed("pseudo3d", {})
    plank(world, 1, 2)
    plank(world, 2, 2)
    play(hero, { jump = true }, 2, function() assert.is_near(11, arm_of(camera), 1e-3) end)
    assert.is_true(hero.position.y > 1)
  end)

  it("neither hides the character nor holds the eye", function()
    local hero, camera, world = filmed({ "top_down", distance = 6 }, {})
    plank(world, 2.5, 20)
    play(hero, {}, 2)
    assert.is_true(camera.position.y < 2.4)
    assert.is_near(0, largest_step(hero, {}, 0.5), 1e-4)
    play(hero, { jump = true }, 2)
  end)
end)

it("a snapshot of a camera among walls plays on to the same hash", function()
  local function build()
    local world = gait.world { threads = 1 }
    levels.rooms(world, 3)
    local hero = world:character { "humanoid", rig = false }
    world:camera {
      character = hero,
      view = { "combat", look_ahead = 0.3, recenters = true, jump_hold = 1 },
    }
    return world
  end
  local world, other = build(), build()
  for _ = 1, 60 do
    local input = { forward = math.random(-1, 1), horizontal = math.random(-1, 1) }
    input.look_x, input.jump = math.random(-1, 1) * math.random(200), math.random(4) == 1
    world:characters()[1]:set_input(input)
    other:restore(world:snapshot())
    world:step(17)
    other:step(17)
    assert.equal(world:hash(), other:hash())
  end
end)

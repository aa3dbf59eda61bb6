local Judge = require "spec.views.soak.judge"
local demo = require "gait.demo"
local gait = require "gait"
local spec = require "gait.spec"
local yard = require "spec.physics.yard"

--- Plays a scene's demo, calling `each` after every tick, and gives the player and the world.
local function play(name, each)
  local world = gait.load(name)
  local player = demo.new(world)
  assert.is_true(#world.scene.help >= 2)
  while player:advance() do
    world:step()
    if each then each(world.player, world) end
  end
  return world.player, world
end

describe("the playground", function()
  it("tours the terrace in every style, and comes back to the square", function()
    local styles, highest = {}, 0
    local hero = play("playground", function(hero)
      local style = hero.movement.name .. "/" .. hero.camera.view.name
      if styles[#styles] ~= style then table.insert(styles, style) end
      highest = math.max(highest, hero.position.y)
    end)
    assert.are.equal(
      "adventure/adventure four_legged/adventure rpg/rpg combat/combat top_down/top_down "
        .. "pseudo3d/pseudo3d adventure/adventure",
      table.concat(styles, " ")
    )
    assert.is_near(1.8, highest, 0.05)
    assert.is_at(hero, { 0, 0, 11 }, 0.5)
  end)

  it("replays to the same hash in a new world, whatever keys are mashed", function()
    local controls = {}
    for key in ("w a s d q e f c v 1 2 3 4 5 6 tab space left_shift"):gmatch "%S+" do
      table.insert(controls, "key:" .. key)
    end
    for control in ("x y wheel left middle right cursor_x"):gmatch "%S+" do
      table.insert(controls, "mouse:" .. control)
    end
    local function mash(world, seed)
      math.randomseed(seed)
      for _ = 1, 40 do
        local control = controls[math.random(#controls)]
        world:feed(control, math.random(0, 1) * (control:find ":[xy]$" and 300 or 1))
        world:step(math.random(0, 6))
      end
      return world:hash()
    end
    local world, other = gait.load "playground", gait.load "playground"
    for seed = 1, 30 do
      other:restore(world:snapshot())
      assert.are.equal(mash(world, seed), mash(other, seed))
    end
  end)

  it("changes style on Tab or a number and perspective on V, and says so in its help", function()
    local world = gait.load "playground"
    local hero = world.player
    local function press(key)
      spec.press(hero, key)
      world:step()
      return hero.movement.name .. "/" .. hero.camera.view.name
    end
    assert.are.equal("four_legged/adventure", press "key:tab")
    assert.are.equal("rpg/rpg", press "key:3")
    assert.are.equal("rpg_classic", hero.input_map)
    assert.matches("^RPG", world.scene.help[1])
    assert.are.equal("combat/first_person", press "key:v")
    assert.are.equal("default", hero.input_map)
    assert.are.equal("rpg/rpg", press "key:v")
    assert.are.equal("rpg_classic", hero.input_map)
  end)
end)

describe("the demo of", function()
  it("adventure climbs to the bell", function()
    local hero = play "adventure"
    assert.is_at(hero, { -5, 4.4, -19 }, 0.5)
  end)

  it("guards calls the horse, and is chased over the course until it is caught", function()
    local furthest, horse_came, crossings, sides = 0, false, 0, {}
    local _, world = play("guards", function(hero, world)
      horse_came = horse_came or world:find("horse").position:distance(hero.position) < 3.5
      for _, other in ipairs(world:characters()) do
        local side = other.position.z > 31.5
        if other.name:find "walker" and sides[other] == not side then crossings = crossings + 1 end
        if other.name:find "guard" then furthest = math.min(furthest, other.position.z) end
        sides[other] = side
      end
    end)
    assert.is_true(horse_came)
    assert.is_true(crossings >= 24)
    assert.is_true(furthest < -40)
    assert.equal(1, world.scene.catches)
  end)

  it("cameras passes through each zone, and ends locked on to the third guard", function()
    local views, judge = {}, nil
    local hero, world = play("cameras", function(hero)
      local camera = hero.camera
      if views[#views] ~= camera.view.name then table.insert(views, camera.view.name) end
      judge = judge or Judge.new(camera)
      assert.is_nil(judge:watch(hero:axis "look_x" / 60, 0))
    end)
    assert.same({ "adventure", "rail", "fixed", "adventure" }, views)
    assert.equal(world:find "guard 3", hero.camera.target)
  end)

  it("four_legged crosses the hill and jumps the fence", function()
    local highest, over_fence = 0, false
    local horse = play("four_legged", function(horse)
      highest = math.max(highest, horse.position.y)
      over_fence = over_fence or horse.position:distance { 30, 1, 8 } < 0.5
    end)
    assert.is_near(3.5, highest, 0.2)
    assert.is_true(over_fence)
    assert.is_at(horse, { 29, 0, 12.5 }, 1.5)
    assert.is_facing(horse, 90, 5)
  end)

  it("rpg walks round the fountain to the gate", function()
    local hero = play "rpg"
    assert.is_at(hero, { 0, 0, -17 }, 0.5)
    assert.is_facing(hero, 0, 5)
  end)

  it("top_down lights every target", function()
    local hero, world = play "top_down"
    assert.are.same({ true, true, true, true }, world.scene.lit)
    assert.is_at(hero, { 0, 0, 0 }, 0.5)
    assert.is_facing(hero, 90, 5)
  end)

  it("pseudo3d laps the tower without leaving the path", function()
    local far_side, planks = false, {}
    local hero = play("pseudo3d", function(hero)
      local ground = hero.ground_body
      if ground and ground.one_way and ground ~= planks[#planks] then
        table.insert(planks, ground)
      end
      assert.is_near(12, hero.position:flatten({ 0, 1, 0 }):length(), 0.1)
      far_side = far_side or hero.position.z < -11.9
    end)
    assert.is_true(far_side)
    -- The slope, up the three planks and down again, and the lift.
    assert.equal(7, #planks)
    assert.is_true(planks[2] == planks[6] and planks[7].moving)
    assert.is_at(hero, { -4, 0, 11.3 }, 0.6)
  end)

  it(
    "align_to_ground crosses a hill and a ridge, and runs the loop without leaving the ground",
    function()
      local lowest_up, highest = 1, 0
      local hero = play("align_to_ground", function(hero)
        assert.is_grounded(hero)
        lowest_up, highest = math.min(lowest_up, hero.up.y), math.max(highest, hero.position.y)
      end)
      assert.near(-1, lowest_up, 0.01)
      assert.near(12, highest, 0.1)
      assert.is_true(hero.position.x > 4 and hero.position.z < -14)
      assert.has_up(hero, { 0, 1, 0 }, 0.01)
    end
  )

  it("quick_stop shows stops and a turn, on the same path as a twin without them", function()
    local shown = {}
    local hero, world = play("quick_stop", function(hero)
      local index, data = hero.animator.ability_index, hero.animator.ability_int_data
      local name = ("%s %d"):format(index == 7 and "stop" or "turn", data)
      if index >= 7 and data > 0 and shown[#shown] ~= name then table.insert(shown, name) end
    end)
    assert.same({ "stop 1", "stop 9", "turn 1", "stop 1", "stop 5", "stop 7", "stop 9" }, shown)
    assert.is_at(world:find "twin", hero.position - { 2, 0, 0 })
  end)

  it("planets jumps from one planet to the next, and runs on it", function()
    local hero = play "planets"
    local center = gait.vec(0, 0, -18)
    assert.is_grounded(hero)
    assert.near(5, hero.position:distance(center), 0.05)
    assert.has_up(hero, hero.position - center)
  end)
end)

describe("the AI characters", function()
  for _, name in ipairs { "playground", "four_legged", "rpg", "top_down" } do
    it("of " .. name .. " keep walking their rounds", function()
      local world = gait.load(name)
      local legs, reached = world.scene.legs, {}
      for _ = 1, 60 do
        local before = table.move(legs, 1, 9, 1, {})
        world:step(60)
        for index = 1, #world:characters() - 1 do
          reached[index] = (reached[index] or 0) + (legs[index] ~= before[index] and 1 or 0)
        end
      end
      assert.is_true(math.min(table.unpack(reached)) >= 6)
    end)
  end
end)

yard.describe(describe, pending, "the props scene", function()
  it(
    "pushes, carries and throws, crosses the seesaw and the bridge, and is hit by the ball",
    function()
      local seen = {}
      local _, world = play("props", function(hero)
        local ground = hero.ground_body
        if ground and ground.mass then seen[ground.name or "plank"] = true end
        seen.push, seen.carry = seen.push or hero:active "push", seen.carry or hero:active "carry"
        seen.hit = seen.hit
          or hero.speed > 1.5 and hero.raw_input:length() == 0 and hero.position.x > 11.8
      end)
      assert.same({ push = true, carry = true, seesaw = true, plank = true, hit = true }, seen)
      assert.is_true(world:find("heavy crate").position.z < 5.6)
      assert.is_true(world:find("light crate").position.z < 3)
    end
  )
end)

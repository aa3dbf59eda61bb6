-- A character that is stepped alone goes exactly as it does in a step of its world. GAIT_SEEDS makes
-- this longer.
local Monkey = require "spec.abilities.monkey"
local core = require "gait.core"
local demo = require "gait.demo"
local files = require "gait.base.files"
local gait = require "gait"
local spec = require "gait.spec"

local SEEDS = tonumber(os.getenv "GAIT_SEEDS") or 4

local function moving_bodies(world)
  local moving = {}
  for _, body in ipairs(world:bodies()) do
    moving[#moving + 1] = body.moving and body or nil
  end
  return moving
end

local function all_that_moves(world)
  local list = moving_bodies(world)
  return table.move(world:characters(), 1, #world:characters(), #list + 1, list)
end

--- Snapshots are long, and of no use to read.
local function assert_same(expected, found, format, ...)
  if expected ~= found then error(format:format(...), 2) end
end

describe("in random play, one character", function()
  --- Its only company stands still.
  local function lonely_world(monkey)
    local world = monkey:furnished_world()
    world:find("other"):remove()
    for _, body in ipairs(moving_bodies(world)) do
      body.angular_velocity = { 0, 0, 0 }
    end
    return world, world:find "player"
  end

  --- The mouse and the timers are not among the monkey's deeds.
  local function act(monkey, hero, tick)
    monkey:act({ hero }, tick)
    if tick % 7 == 0 then hero.world:feed("mouse:x", tick % 23 - 11) end
    if tick % 90 == 0 then hero.camera:shake(2) end
  end

  for seed = 1, SEEDS do
    it(
      "is predicted to the bit, and the world goes on as it would have, with seed " .. seed,
      function()
        local monkey <close> = Monkey.new(seed)
        local roll = Monkey.dice(seed, "prediction")
        local unbroken, twin = lonely_world(monkey)
        local world, hero = lonely_world(monkey)
        twin:set_input_map "default"
        hero:set_input_map "default"
        local states = { [0] = twin:snapshot() }
        for tick = 1, 700 do
          for _, each in ipairs { twin, hero } do
            act(monkey, each, tick)
            each.world:step()
          end
          states[tick] = twin:snapshot()
          if roll(12) == 1 then
            local from = math.max(0, tick - roll(30))
            hero:restore(states[from])
            for again = from + 1, tick do
              act(monkey, hero, again)
              hero:step()
              assert_same(states[again], hero:snapshot(), "tick %d, from %d", again, from)
            end
            assert_same(unbroken:hash(), world:hash(), "the worlds differ at tick %d", tick)
          end
        end
      end
    )

    it("goes on alike in another world, with another id and clock, with seed " .. seed, function()
      local monkey <close> = Monkey.new(seed)
      local _, hero = lonely_world(monkey)
      local other, first = lonely_world(monkey)
      local twin = other:character { "subject" }
      first:remove()
      other:step(seed * 31)
      for tick = 1, 500 do
        if tick % 50 == 1 then twin:restore(hero:snapshot()) end
        for _, each in ipairs { twin, hero } do
          act(monkey, each, tick)
          if each == twin and tick % 3 == 0 then
            each:step()
          else
            each.world:step()
          end
        end
        assert_same(hero:snapshot(), twin:snapshot(), "tick %d", tick)
      end
    end)

    it("can try something and leave no trace, with seed " .. seed, function()
      local monkey <close> = Monkey.new(seed)
      local unbroken, world = monkey:furnished_world(), monkey:furnished_world()
      local hero = world:find "player"
      for tick = 1, 380 do
        monkey:play(unbroken)
        monkey:play(world)
        if tick % 20 == 0 then
          local saved = hero:snapshot()
          for trial = 1, 25 do
            monkey:act({ hero }, -tick - trial)
            hero:step()
          end
          hero:restore(saved)
          assert_same(unbroken:snapshot(), world:snapshot(), "tick %d", tick)
        end
      end
    end)
  end
end)

--- Steps a world, and gives whether its player came near a prop, which a step alone does not move.
local function meets_prop(world, ticks)
  local met = false
  for _ = 1, ticks do
    world:step()
    for _, hit in ipairs(world:overlap_sphere(world.player.position + { 0, 0.9, 0 }, 1.5)) do
      met = met or hit.body.mass ~= nil
    end
  end
  return met
end

describe("all through the demo of", function()
  local scenes = files.scripts_in(files.join(files.home, "scenes"), {})
  for _, name in ipairs(core.sorted_keys(scenes)) do
    it(name .. ", the player can be stepped alone", function()
      local world, roll = gait.load(name), Monkey.dice(name)
      local player, checks = demo.new(world), 0
      -- A scene does not run for a character alone, so the two are compared with it suspended.
      local bare = gait.load(name)
      while player:advance() do
        if roll(400 // SEEDS + 1) == 1 or world.tick == 10 then
          local ticks, whole = roll(40), world:snapshot()
          local saved = world.player:snapshot()
          world.player:step(ticks)
          local first = world.player:snapshot()
          world.player:restore(saved)
          assert_same(whole, world:snapshot(), "a trace was left at tick %d", world.tick)
          world.player:step(ticks)
          assert_same(first, world.player:snapshot(), "no repeat at tick %d", world.tick)
          world.player:restore(saved)

          bare:restore(whole)
          core.suspend(bare.scene)
          if not meets_prop(bare, ticks) then
            local expected = bare.player:snapshot()
            bare:restore(whole)
            bare.player:step(ticks, { with = all_that_moves(bare) })
            assert_same(expected, bare.player:snapshot(), "it differs from tick %d", world.tick)
            checks = checks + 1
          end
        end
        world:step()
      end
      assert.is_true(checks > 0)
    end)
  end
end)

describe(
  "under root motion, a character alone goes as in its world with the movement type",
  function()
    for _, movement in ipairs(require "spec.shipped" "movement") do
      it(movement, function()
        local hero, world = spec.character {
          movement == "four_legged" and "horse" or "humanoid",
          rig = movement == "four_legged" and "horse" or "humanoid",
          movement = movement,
          motor = { use_root_motion_position = true, use_root_motion_rotation = true },
        }
        local roll = Monkey.dice(movement)
        for _ = 1, 12 do
          hero:set_input { forward = roll(3) - 2, horizontal = roll(3) - 2, jump = roll(4) == 1 }
          local saved = hero:snapshot()
          hero:step(25)
          local alone = hero:snapshot()
          hero:restore(saved)
          world:step(25)
          assert_same(alone, hero:snapshot(), "tick %d", world.tick)
        end
        assert.is_true(hero.position:length() > 0.5)
      end)
    end
  end
)

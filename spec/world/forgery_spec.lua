-- Snapshots with a true digest and wrong contents. GAIT_FUZZ_SEEDS makes it longer.
local core = require "gait.core"
local fails = require "spec.fails"
local gait = require "gait"
local spec = require "gait.spec"

local SEEDS, TRIALS = tonumber(os.getenv "GAIT_FUZZ_SEEDS") or 2, 250
local HEADER_BYTES, DIGEST_BYTES = 12, 8

local ticker = gait.ability {
  name = "ticker",
  concurrent = true,
  shared = { count = 0 },
  motor = { speed = 3 },
  animator = { waving = true },
  on_start = function(self, character)
    gait.every(self, 0.02, "beat")
    character:override(self, "damping", 5)
  end,
  timers = { beat = function() end },
}

--- It has something of each kind that the scripts' part of a snapshot can hold.
local function full_world()
  local world = spec.world { on_error = function() end }
  world:box { name = "mire", trigger = true, state = "mud", color = { 1, 0, 0 }, surface = { 1 } }
  local hero = world:character {
    "humanoid",
    name = "hero",
    input_map = { "default", pad = 1 },
    add_abilities = { { ticker, after = "jump" } },
    states = { { "mud", motor = { speed = 1 }, abilities = { jump = { cooldown = 1 } } } },
    items = { { name = "sword" }, { name = "bow" } },
  }
  world:character { "horse", position = { 5, 0, 0 }, rig = "horse", color = { 0, 1, 0 } }
  local camera = world:camera { character = hero }
  hero:bind("jump", { "key:j", { positive = "pad:lefty", dead_zone = 0.3 } })
  hero:equip "bow"
  hero:set_state "mud"
  hero:set_movement "combat"
  hero.motor.step_height, hero.animator.waving = 0.2, true
  world:feed("key:w", 1)
  world:step(2)
  camera:set_view "rpg"
  camera:shake(2, 5)
  world:step(2)
  return world, hero
end

--- The snapshot with its scripts' part, each piece of it decoded, as `change` leaves that.
local function forged(world, snapshot, change)
  local bytes, rest = ("<s4"):unpack(snapshot, HEADER_BYTES + 1)
  local saved, pieces = core.decode(bytes), {}
  for _, rows in ipairs { saved.characters, saved.bodies } do
    for _, row in ipairs(rows) do
      row[3] = row[3] and core.decode(row[3])
      pieces[#pieces + 1] = row[3] and row or nil
    end
  end
  change(saved)
  for _, row in ipairs(pieces) do
    row[3] = core.encode(world, row[3], true)
  end
  local body = snapshot:sub(1, HEADER_BYTES)
    .. ("<s4"):pack(core.encode(world, saved))
    .. snapshot:sub(rest, -DIGEST_BYTES - 1)
  return body .. ("<i8"):pack(core.digest(body))
end

local function places_in(t, places)
  for _, key in ipairs(core.sorted_keys(t)) do
    places[#places + 1] = { t, key }
    if type(t[key]) == "table" then places_in(t[key], places) end
  end
  return places
end

local WRONG = { false, true, 0, -1, 0.5, 1e30, 0 / 0, "", "jump", {}, { 1 }, gait.vec(1, 2, 3) }

local function spoil(saved)
  local places = places_in(saved, {})
  local t, key = table.unpack(places[math.random(#places)])
  local other = places[math.random(#places)]
  local choice = math.random(#WRONG + 4)
  if choice == #WRONG + 1 then
    t[key], t.unheard_of = nil, t[key]
  elseif choice == #WRONG + 2 and type(other[1][other[2]]) ~= "table" then
    t[key] = other[1][other[2]]
  else
    t[key] = WRONG[choice]
  end
end

local function names_library(message) return message:find "^[^\n]*gait/[%w_/]+%.lua:%d+" end

describe("a snapshot with wrong contents", function()
  it("is taken when the forgery changes nothing", function()
    local world = full_world()
    local snapshot, hash = world:snapshot(), world:hash()
    assert.equal(snapshot, forged(world, snapshot, function() end))
    local other = full_world()
    other:step(9)
    other:restore(snapshot)
    assert.equal(hash, other:hash())
  end)

  for seed = 1, SEEDS do
    it("is refused whole and in words, or leaves a world that plays, with seed " .. seed, function()
      math.randomseed(seed)
      local world, refused = full_world(), 0
      local good = world:snapshot()
      for _ = 1, TRIALS do
        world:step()
        local before = world:hash()
        local done, message = pcall(world.restore, world, forged(world, good, spoil))
        if done then
          world:feed("key:j", 1)
          world:step(3)
          world:hash()
        else
          refused = refused + 1
          assert.is_falsy(names_library(message), message)
          assert.equal(before, world:hash(), message)
        end
        world:restore(good)
      end
      assert.is_true(refused > 0 and refused < TRIALS)
    end)
  end

  it("names the value that is wrong", function()
    local world = full_world()
    local snapshot = forged(
      world,
      world:snapshot(),
      function(saved) saved.characters[1][3].abilities.ticker.timers.beat.due = "soon" end
    )
    fails(function() world:restore(snapshot) end, "ticker.timers.beat.due must be a finite number")
  end)

  it("is taken back when it fails half way in, and the world plays on as it would have", function()
    local world, hero = full_world()
    local snapshot = forged(world, world:snapshot(), function(saved)
      local first, last = saved.characters[1][3], saved.characters[2][3]
      first.spec, first.movement, first.camera = { abilities = {} }, nil, nil
      last.animator_held = { [("x"):rep(300)] = true }
    end)
    local twin = full_world()
    local jump, movement, view = hero:ability "jump", hero.movement, hero.camera.view
    for _, each in ipairs { world, twin } do
      each:step(5)
      each:box { name = "late" }
    end
    fails(function() world:restore(snapshot) end, "parameter")
    assert.is_false(world:find("late").removed)
    assert.is_true(jump == hero:ability "jump" and movement == hero.movement)
    assert.equal(view, hero.camera.view)
    for _, each in ipairs { world, twin } do
      each:feed("key:j", 1)
      each:step(30)
    end
    assert.equal(twin:hash(), world:hash())
  end)

  it("is refused if its two parts list different characters or bodies", function()
    local world = full_world()
    local before = world:hash()
    for _, list in ipairs { "characters", "bodies" } do
      local snapshot = forged(
        world,
        world:snapshot(),
        function(saved) table.remove(saved[list]) end
      )
      fails(function() world:restore(snapshot) end, "list different things")
      assert.equal(before, world:hash())
    end
  end)

  it("uses up no layers when it is refused for having too many", function()
    local function layered(prefix, count)
      local world = gait.world {}
      for index = 1, count do
        world:box { layer = prefix .. index }
      end
      return world
    end
    local world = layered("mine", 20)
    fails(function() world:restore(layered("theirs", 20):snapshot()) end, "restore")
    assert.equal("more", world:box({ layer = "more" }).layer)
  end)
end)

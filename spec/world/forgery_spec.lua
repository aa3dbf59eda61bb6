-- Snapshots with a true digest and wrong contents. GAIT_FUZZ_SEEDS makes it longer.
local core = require "gait.core"
local fails = require "spec.fails"
local gait = require "gait"
local shell = require "spec.shell"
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
    character.shared.count = 1
    character:override(self, "damping", 5)
  end,
  timers = { beat = function() end },
}

--- It has something of each kind that a snapshot can hold.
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
  local horse =
    world:character { "horse", position = { 5, 0, 0 }, rig = "horse", color = { 0, 1, 0 } }
  world:character({ position = { 5, 2, 0 } }):attach(horse)
  world:sphere {
    center = { 0, 0, -2 },
    velocity = { 0, 0, 1 },
    layer = "ball",
    surface = { owner = hero },
  }
  world:mesh {
    vertices = { { 0, 0, 0 }, { 0, 0, 1 }, { 1, 0, 0 } },
    triangles = { { 1, 2, 3 } },
    moving = true,
  }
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
  camera:lock_on(horse)
  world:step(2)
  return world, hero
end

local function sealed(body) return body .. ("<i8"):pack(core.hash_bytes(body)) end

--- Each table with names in a snapshot: { value, first, last }, which are places in its bytes.
local function tables_in(world, snapshot)
  local found, first = {}, HEADER_BYTES
  while true do
    first = snapshot:find("\9\0\0\0\0.\0\0\0\5", first + 1)
    if not first then return found end
    local done, value = pcall(core.decode, snapshot:sub(first), world)
    if done then
      local last = first + #core.encode(world, value, true) - 1
      found[#found + 1], first = { value = value, first = first, last = last }, last
    end
  end
end

--- With one of those as `change` leaves it. A section that it ends is given its new length.
local function forged(world, snapshot, place, change)
  local value = core.decode(snapshot:sub(place.first), world)
  change(value)
  local before, bytes = snapshot:sub(1, place.first - 1), core.encode(world, value, true)
  for start = place.first - 4, math.max(1, place.first - 400), -1 do
    local length = ("<I4"):unpack(before, start)
    if start + 3 + length == place.last then
      local resized = length + #bytes - (place.last - place.first + 1)
      before = before:sub(1, start - 1) .. ("<I4"):pack(resized) .. before:sub(start + 4)
      break
    end
  end
  return sealed(before .. bytes .. snapshot:sub(place.last + 1, -DIGEST_BYTES - 1))
end

--- One in format 1, with its scripts' part, each piece of it decoded, as `change` leaves that.
local function forged_format_1(world, snapshot, change)
  local bytes, rest = ("<s4"):unpack(snapshot, HEADER_BYTES + 1)
  local saved, pieces = core.decode(bytes, world), {}
  for _, rows in ipairs { saved.characters, saved.bodies } do
    for _, row in ipairs(rows) do
      row[3] = row[3] and core.decode(row[3], world)
      pieces[#pieces + 1] = row[3] and row or nil
    end
  end
  change(saved)
  for _, row in ipairs(pieces) do
    row[3] = core.encode(world, row[3], true)
  end
  local scripts = ("<s4"):pack(core.encode(world, saved))
  return sealed(snapshot:sub(1, HEADER_BYTES) .. scripts .. snapshot:sub(rest, -DIGEST_BYTES - 1))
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

local LIKELY_BYTES = { 0, 1, 2, 9, 0x7f, 0x80, 0xff }

--- With up to three bytes changed. Those that name the fields are passed over, as there are so many.
local function damaged(snapshot)
  local body = snapshot:sub(1, -DIGEST_BYTES - 1)
  for _ = 1, math.random(3) do
    local at
    repeat
      at = math.random(HEADER_BYTES + 1, #body)
    until not body:find("^[%l_.][%l_.][%l_.]", at - 1) or math.random(20) == 1
    local byte = LIKELY_BYTES[math.random(2 * #LIKELY_BYTES)] or math.random(0, 255)
    body = body:sub(1, at - 1) .. string.char(byte) .. body:sub(at + 1)
  end
  return sealed(body)
end

local function names_library(message) return message:find "^[^\n]*gait/[%w_/]+%.lua:%d+" end

--- `restore` is to be refused whole and in words, or to leave a world that plays.
local function try_forgeries(world, restore)
  local good, good_hash, refused = world:snapshot(), world:hash(), 0
  for _ = 1, TRIALS do
    world:step()
    local before = world:hash()
    local done, message = pcall(restore)
    if done then
      world:feed("key:j", 1)
      world:step(3)
      for _, character in ipairs(world:characters()) do
        character:step()
        character:restore(character:snapshot())
      end
      world:restore(world:snapshot())
    else
      refused = refused + 1
      assert.is_falsy(names_library(message), message)
      assert.equal(before, world:hash(), message)
    end
    world:restore(good)
    assert.equal(good_hash, world:hash(), message)
  end
  assert.is_true(refused > 0 and refused < TRIALS)
end

local function harbour()
  local world = gait.load("spec/time/format_1/scenes/harbour.lua", { on_error = function() end })
  return world, shell.read "spec/time/format_1/7ac58f6/harbour.snapshot"
end

local function with_key(places, key)
  for _, place in ipairs(places) do
    if place.value[key] then return place end
  end
end

describe("a snapshot with wrong contents", function()
  it("is taken when the forgery changes nothing", function()
    local world = full_world()
    local snapshot, hash = world:snapshot(), world:hash()
    local places = tables_in(world, snapshot)
    for _, key in ipairs { "base", "timers", "surface", "rebound", "controls", "c" } do
      local other = full_world()
      other:step(9)
      other:restore(forged(world, snapshot, with_key(places, key), function() end))
      assert.equal(hash, other:hash())
    end
  end)

  for seed = 1, SEEDS do
    it("is refused whole or leaves a world that plays, with seed " .. seed, function()
      math.randomseed(seed)
      local world, hero = full_world()
      for _, subject in ipairs { world, hero } do
        local good = subject:snapshot()
        local places = tables_in(world, good)
        try_forgeries(
          world,
          function() subject:restore(forged(world, good, places[math.random(#places)], spoil)) end
        )
      end
    end)

    it("is likewise with any of its bytes changed, with seed " .. seed, function()
      math.randomseed(seed)
      local world, hero = full_world()
      local old_world, old = harbour()
      for _, case in ipairs {
        { world, world, world:snapshot() },
        { world, hero, hero:snapshot() },
        { old_world, old_world, old },
      } do
        try_forgeries(case[1], function() case[2]:restore(damaged(case[3])) end)
      end
    end)

    it("is likewise in format 1, with seed " .. seed, function()
      math.randomseed(seed)
      local world, good = harbour()
      try_forgeries(world, function() world:restore(forged_format_1(world, good, spoil)) end)
    end)
  end

  it("names the part of a description that is wrong", function()
    local world = full_world()
    local good = world:snapshot()
    local snapshot = forged(
      world,
      good,
      with_key(tables_in(world, good), "base"),
      function(saved) saved.items[1].slot = "left" end
    )
    fails(function() world:restore(snapshot) end, "items.1.slot must be a whole number")
  end)

  it("is refused in format 1 if its two parts list different characters or bodies", function()
    local world, good = harbour()
    local before = world:hash()
    for _, list in ipairs { "characters", "bodies" } do
      local snapshot = forged_format_1(world, good, function(saved) table.remove(saved[list]) end)
      fails(function() world:restore(snapshot) end, "damaged")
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

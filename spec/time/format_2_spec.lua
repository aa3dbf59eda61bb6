-- Files that commit db38ac8 wrote, and what they held. Every later release has to open them whole.
local gait = require "gait"
local recording = require "gait.time.recording"
local shell = require "spec.shell"

local FOLDER = "spec/time/format_2/"

-- In metres. What was stored is exact, and a later motor may go on from it a little differently.
local STORED, PLAYED = 1e-3, 0.03

local function stored(name) return shell.read(FOLDER .. name .. ".snapshot") end

local function assert_at(object, position, tolerance)
  assert.near(0, object.position:distance(position), tolerance, tostring(object.position))
end

describe("a snapshot in format 2", function()
  local function works()
    local world = gait.load(FOLDER .. "scenes/works.lua")
    world:restore(stored "works")
    return world
  end

  it("gives back bodies of each shape, and the scene's state and timers", function()
    local world = works()
    local floor, ramp, pond = world:find "floor", world:find "ramp", world:find "pond"
    assert.same({ "mesh", 2, 3 }, { floor.shape, floor.triangle_count, floor.scale })
    assert.near(0.8, floor.friction, 1e-6)
    assert.same({ 1, gait.vec(0, 0, 1) }, { ramp.triangle_count, ramp.color })
    assert.same(
      { "sphere", 2, true, "pond" },
      { pond.shape, pond.radius, pond.trigger, pond.layer }
    )
    local flag = world:find "flag"
    assert.same({ "box", gait.vec(1, 2, 3), false }, { flag.shape, flag.size, flag.solid })
    assert.equal(pond, world:find("bather"):trigger(1, "pond"))
    assert.same({ 150, 10 }, { world.tick, world.scene.bells })
    world:step(20)
    assert.equal(11, world.scene.bells)
  end)

  it("keeps the handles of the bodies that the world already has", function()
    local world = gait.load(FOLDER .. "scenes/works.lua")
    local before = world:bodies()
    world:restore(stored "works")
    for index, body in ipairs(world:bodies()) do
      assert.equal(before[index], body)
      assert.is_false(before[index].removed)
    end
  end)

  it("loads a mesh again from its file", function()
    local world = gait.load(FOLDER .. "scenes/works.lua")
    world:find("floor"):remove()
    for _ = 1, 70 do
      world:step()
      world:snapshot()
    end
    world:restore(stored "works")
    assert.equal(2, world:find("floor").triangle_count)
  end)

  it("gives back moving bodies, which go on carrying their riders", function()
    local world = works()
    local lift, passenger, parcel = world:find "lift", world:find "passenger", world:find "parcel"
    assert.same({ gait.vec(0, 30, 0), { floors = 3 } }, { lift.angular_velocity, lift.surface })
    assert.equal(lift, passenger.ground_body)
    assert_at(passenger, { 10.316, 2.705, -0.948 }, STORED)
    world:step(20)
    assert_at(lift, { 10, 2.933, 0 }, STORED)
    assert_at(passenger, { 10.147, 3.038, -0.988 }, PLAYED)
    assert.near(-84.5, passenger.yaw, 0.1)
    assert_at(parcel, { 10.833, 0.105, 10 }, PLAYED)
  end)

  it("gives back a press that waits, and one that crushes", function()
    local world = works()
    for _, ticks in ipairs { 0, 20 } do
      world:step(ticks)
      assert.is_true(world:find("under_waits").crushed)
      assert.is_true(world:find("under_crushes").crushed)
    end
    assert_at(world:find "waits", { -10, 2.3, 10 }, PLAYED)
    assert_at(world:find "crushes", { -10, 1.083, 20 }, STORED)
  end)

  it("gives back a rider on its mount", function()
    local world = works()
    local rider, horse = world:find "rider", world:find "horse"
    assert.equal(horse, rider.carrier)
    assert.same({ true, true }, { rider:active "ride", horse:active "steed" })
    world:step(20)
    assert_at(horse, { 2, 0.005, -17.5 }, PLAYED)
    assert_at(rider, { 2, 0.705, -17.5 }, PLAYED)
  end)

  for name, restore in pairs {
    ["a world"] = function(world) world:restore(stored "works") end,
    ["one character"] = function(world) world.player:restore(stored "hero") end,
  } do
    it("of " .. name .. " gives back the player in the middle of a jump", function()
      local world = gait.load(FOLDER .. "scenes/works.lua")
      restore(world)
      local hero = world.player
      assert_at(hero, { 0, 0.677, -1.75 }, STORED)
      assert.near(0, hero.velocity:distance { 0, 3.217, -4 }, STORED)
      assert.same({ true, "jump" }, { hero:active "jump", (hero:playing()) })
      assert.same({ 150, 0.5 }, { hero.tick, hero.motor.air_control })
    end)
  end

  it("gives back held keys", function()
    local world = works()
    assert.same({ "key:space", "key:w" }, world:held_controls())
    world:step(20)
    assert_at(world.player, { 0, 1.205, -3.083 }, PLAYED)
  end)

  -- Each character is named for its active ability. The place is where it is 12 ticks later.
  for name, place in pairs {
    height_change = { 8, 0.005, 0 },
    speed_change = { 16, 0.005, -9.867 },
    move_towards = { 24, 0.005, -1.133 },
    die = { 32, 0.005, 0 },
    quick_stop = { 40, 0.005, -7.971 },
    quick_turn = { 48.926, 0.005, -8.126 },
  } do
    it("goes on from the middle of " .. name, function()
      local world = gait.world {}
      world:restore(stored "everyday")
      local character = world:find(name)
      world:step(12)
      assert.is_true(character:active(name))
      assert_at(character, place, PLAYED)
    end)
  end

  -- The ability, its clip, where the athlete is, and where it is 12 ticks later.
  for _, moment in ipairs {
    { "vault", "vault", { 0, 0.843, -2.34 }, { 0, 0.804, -3.584 } },
    { "slide", "slide", { 0, 0.005, -9.517 }, { 0, 0.005, -11.167 } },
    { "mantle", "mantle", { 0, 1.216, -18.536 }, { 0, 1.914, -18.612 } },
    { "roll", "roll", { 0, 2.205, -21.282 }, { 0, 2.205, -22.296 } },
    { "dash", "dash", { 0, 3.398, -34.928 }, { 0, 3.396, -38.153 } },
    { "wall_run", "wall_run_left", { -2.24, 3.044, -50.315 }, { -2.24, 3.312, -51.915 } },
    { "wall_jump", "wall_jump", { -1.99, 3.119, -58.982 }, { -0.99, 3.835, -60.582 } },
    { "ledge_hang", "ledge_hang", { 8.1, 3.25, -72.64 }, { 8.36, 3.25, -72.64 } },
    { "ladder", "ladder", { 11, 6.67, -76.58 }, { 11, 7.11, -76.58 } },
    { "free_climb", "free_climb", { 12.702, 9.507, -79.7 }, { 12.843, 9.745, -79.886 } },
    { "glide", "glide", { 11.318, 11.3, -89.674 }, { 11.304, 10.941, -91.274 } },
    { "knock_back", "knock_back", { 10.166, 6.1, -114.789 }, { 9.599, 6.438, -113.965 } },
    { "swim", "dive", { 6.241, 0.589, -109.812 }, { 6.24, 0.587, -110.277 } },
    { "ride", "mount", { 10.32, 4.127, -128.905 }, { 10.579, 4.629, -128.941 } },
    { "launch_pad", "jump", { 11.019, 4.618, -161.193 }, { 11.019, 6.823, -162.393 } },
    { "fly", "fly", { 11.019, 11.976, -174.306 }, { 11.018, 12.929, -175.966 } },
  } do
    local ability, clip, place, later = table.unpack(moment)
    it("goes on from the middle of " .. ability, function()
      local world = gait.world {}
      world:restore(stored "course")
      local hero = world:find "hero"
      if ability == "ride" then world:find("horse"):restore(stored "abilities/steed") end
      hero:restore(stored("abilities/" .. ability))
      assert.same({ true, clip }, { hero:active(ability), (hero:playing()) })
      assert_at(hero, place, STORED)
      world:step(12)
      assert_at(hero, later, PLAYED)
    end)
  end
end)

describe("a recording in format 2", function()
  --- Gives the world at its end, and the reasons for its cuts.
  local function play(name)
    local playback <close> = recording.open(FOLDER .. name .. ".gaitplay")
    local world, cuts = playback:load(), {}
    for frame in function() return playback:advance(world, true) end do
      cuts[#cuts + 1] = frame.cut
    end
    assert.is_false(playback.cut_short)
    return world, cuts
  end

  it("plays its keys and its mouse from the start of its scene", function()
    local world, cuts = play "start"
    assert.same({ 45, 1, 10 }, { world.tick, #cuts, world.player.camera.yaw })
    assert_at(world.player, { 0.351, 0.95, -2.589 }, PLAYED)
  end)

  it("plays from the middle of play, and across a rewind", function()
    local world, cuts = play "midway"
    assert.same({ 200, 2 }, { world.tick, #cuts })
    assert_at(world.player, { 0.725, 0.005, -4.841 }, PLAYED)
    assert_at(world:find "rider", { 2, 0.705, -19.5 }, PLAYED)
  end)
end)

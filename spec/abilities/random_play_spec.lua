-- GAIT_SEEDS=200 plays more seeds than the usual few.
local Monkey = require "spec.abilities.monkey"
local Rover = require "spec.abilities.rover"
local assets = require "spec.assets"
local gait = require "gait"
local spec = require "gait.spec"
local tuning = require "gait.tuning"

local TICKS, TICKS_BETWEEN_SNAPSHOTS = 2000, 130
local SEEDS = tonumber(os.getenv "GAIT_SEEDS")
local DOWN = gait.vec(0, -1, 0)

--- Gives a function that checks the character against the rules and its own events, and one that
--- stops it listening.
local function watch(character)
  local told = {}
  local cancel = character:on("ability_active", function(name, is)
    assert(is ~= (told[name] or false), name .. " was announced twice")
    told[name] = is
  end)
  return function()
    local exclusive, any
    for _, ability in ipairs(character.abilities) do
      local name, active = ability.name, character:active(ability)
      if active ~= (told[name] or false) then error(name .. " changed unannounced") end
      if active then
        if not ability.enabled then error(name .. " is active though disabled") end
        if character.dead and not ability.stays_on_death then error(name .. " outlived a death") end
        if exclusive and not ability.concurrent then error(name .. " is beside " .. exclusive) end
        exclusive, any = exclusive or not ability.concurrent and name, true
      end
    end
    if not any then assert.near(0, character:lean_of(-character.gravity_direction), 1e-4) end
  end,
    cancel
end

--- Left alone on open ground, only abilities that are meant to last may still be active.
local function assert_none_stuck(character)
  character:clear_input()
  character:set_movement "adventure"
  character.time_scale, character.hit_stop = 1, 0
  character.world.time_scale, character.world.hit_stop = 1, 0
  -- On a wall, it would keep its gravity through the teleport, and fall along the ground for ever.
  local align = character:ability "align_to_ground"
  if align then align.airborne_stop_time = 0.5 end
  local box = character:ability "restrict_position"
  if box then box.enabled = false end
  character.dead, character.gravity_direction = false, DOWN
  character:teleport { 100 * character.id, 1, 100 }
  -- The way back is longer than this waits for.
  local navigate = character:ability "navigate"
  if navigate then
    navigate.target, navigate.destination = false, { 100 * character.id, 0, 97 }
  end
  for _, ability in ipairs(character.abilities) do
    if ability.start == "hold" or ability.start == "axis" then character:stop(ability) end
  end
  character.world:step(8 * character.world.tick_rate // 1)
  for _, ability in ipairs(character.abilities) do
    local is_standing_duty = ability.start == "automatic" and not ability.action
    local lasts = ability.stop == "press"
      or is_standing_duty and (ability.concurrent or ability.timeout > 0)
    if not lasts then assert.is_not_active(character, ability.name) end
  end
end

local function assert_nothing_overridden(character)
  for _, ability in ipairs(character.abilities) do
    ability.enabled = false
  end
  for _, state in ipairs { "mud", "moon", "calm" } do
    character:set_state(state, false)
  end
  character:teleport { 100 * character.id, 0, -100 }
  assert.equal(DOWN, character.gravity_direction)
  for _, parameter in ipairs(tuning.parameters(character.motor)) do
    assert.same(parameter.declaration.default, parameter.value, parameter.name)
  end
  assert.is_nil(character.carrier)
  assert.is_animating(character, 0)
  assert.same(
    { false, false, 0 },
    { character.animator.aiming, character.animator.flailing, character.animator.height }
  )
  spec.hold(character, { forward = 1 }, 2)
  assert.has_up(character, -DOWN, 0.01)
  assert.has_speed(character, 4)
  assert.near(1.8, character.height, 1e-5)
end

local function overlaps_level(character)
  local radius, feet, up = character.radius, character.position, character.up
  local from, to = feet + up * radius, feet + up * (character.height - radius)
  for _, hit in ipairs(character.world:overlap_capsule(from, to, radius - 0.001)) do
    if hit.body.name == "level" then return true end
  end
end

local function assert_replays(monkey, world, from, to)
  monkey:save_files(from.tick)
  world = world or monkey:world()
  assert(world:reload())
  world:restore(from.snapshot)
  assert.equal(from.hash, world:hash(), "on restoring tick " .. from.tick)
  while world.tick < to.tick do
    monkey:play(world)
  end
  assert.equal(to.hash, world:hash(), "from tick " .. from.tick)
end

--- Plays, with `each` called after every tick; then checks what is left, and goes back over it all.
local function assert_sound(monkey, watched, each)
  local world, marks = monkey:furnished_world(), {}
  local check, cancel = watch(world:find(watched))
  for tick = 1, TICKS do
    monkey:play(world)
    check()
    if each then each(world:find(watched)) end
    if tick % TICKS_BETWEEN_SNAPSHOTS == 0 then
      table.insert(marks, { tick = tick, snapshot = world:snapshot(), hash = world:hash() })
    end
  end
  cancel()
  for _, character in ipairs(world:characters()) do
    if character.name ~= "horse" then
      assert_none_stuck(character)
      assert_nothing_overridden(character)
    end
  end
  for index = #marks - 1, 1, -1 do
    assert_replays(monkey, index % 2 == 0 and world or nil, marks[index], marks[index + 1])
  end
end

describe("random play with every shipped script", function()
  for seed = 1, SEEDS or 6 do
    it("keeps the rules, leaves nothing behind and replays, with seed " .. seed, function()
      local monkey <close> = Monkey.new(seed)
      assert_sound(monkey, seed // 2 % 2 == 0 and "player" or "other")
    end)
  end
end)

describe("random play with the athlete", function()
  local moves = "dash roll slide vault mantle ledge_hang wall_run wall_jump ladder free_climb swim"
    .. " glide fly ride knock_back launch_pad"

  local function roam(level)
    local used = {}
    for seed = 1, SEEDS or 1 do
      local rover <close> = Rover.new(seed, level)
      assert_sound(rover, "player", function(player)
        for name in moves:gmatch "%S+" do
          used[name] = used[name] or player:active(name)
        end
        local place = "seed " .. seed .. ", tick " .. player.world.tick
        assert(player.crushed or not overlaps_level(player), "it is in the level at " .. place)
      end)
    end
    for name in moves:gmatch "%S+" do
      assert(used[name], name .. " was never active")
    end
  end

  it("uses every move among props on a plain, and stays out of the ground", function()
    local corners = { { -20, 0, -20 }, { -20, 0, 20 }, { 20, 2, 20 }, { 20, 0, -20 } }
    roam { vertices = corners, triangles = { { 1, 2, 3 }, { 1, 3, 4 } } }
  end)

  local with_assets = assets.folder and it or pending
  for _, file in ipairs(assets.LEVELS) do
    with_assets(
      "does so in " .. file,
      function() roam { file = assets.folder .. "/levels/" .. file } end
    )
  end
end)

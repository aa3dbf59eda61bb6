-- Places to send characters through, and a judge of how they go.
local core = require "gait.core"
local data = require "gait.base.data"
local gait = require "gait"

local yard = {}

--- A quick character that has only what it needs.
yard.WALKER = { movement = "adventure", abilities = { "navigate" } }

function yard.open(options, width)
  local world = gait.world(options or {})
  world:box { center = { 0, -0.5, 0 }, size = { width or 60, 1, width or 60 } }
  return world
end

--- A wall along z = 0 right across the yard, with a door of some width at each x.
function yard.add_wall(world, width, doors, thickness)
  local from = -30
  for index = 1, #doors + 1 do
    local to = doors[index] and doors[index] - width / 2 or 30
    world:box { center = { (from + to) / 2, 1.5, 0 }, size = { to - from, 3, thickness or 0.2 } }
    from = to + width
  end
  return world
end

--- A function that gives numbers from -1 to 1.
function yard.noise(seed)
  local count = 0
  return function()
    count = count + 1
    return core.hash_bytes(seed .. " " .. count) % 20001 / 10000 - 1
  end
end

--- A square maze with corridors of some width, at an angle. Returns it, and a function that gives
--- the middle of a cell.
function yard.maze(seed, cells, width)
  local world, noise, pitch = yard.open(), yard.noise(seed), width + 0.3
  local turn, seen, open = gait.quat({ 0, 1, 0 }, 90 * noise()), {}, {}
  local function at(x, y)
    return turn * gait.vec((x - cells / 2) * pitch, 0, (y - cells / 2) * pitch)
  end
  local function carve(x, y)
    local ways = { { 1, 0 }, { -1, 0 }, { 0, 1 }, { 0, -1 } }
    seen[x * 100 + y] = true
    for left = 4, 1, -1 do
      local way = table.remove(ways, math.floor((noise() + 1) * 1000) % left + 1)
      local to_x, to_y = x + way[1], y + way[2]
      if
        math.min(to_x, to_y) >= 1
        and math.max(to_x, to_y) <= cells
        and not seen[to_x * 100 + to_y]
      then
        open[(x + to_x) * 100 + y + to_y] = true
        carve(to_x, to_y)
      end
    end
  end
  local function wall(x, y, size)
    if open[math.floor(200 * x + 2 * y)] then return end
    world:box { center = at(x, y) + { 0, 2, 0 }, size = size, rotation = turn }
  end
  carve(1, 1)
  for across = 0.5, cells + 0.5 do
    for along = 1, cells do
      wall(across, along, { 0.3, 4, pitch + 0.3 })
      wall(along, across, { pitch + 0.3, 4, 0.3 })
    end
  end
  return world, at
end

function yard.send(character, settings)
  local navigate = character:ability "navigate"
  for name, value in data.sorted(settings) do
    navigate[name] = value
  end
  assert(character:start "navigate")
  return navigate
end

function yard.walker(world, position, destination, description)
  local character = world:character(data.merge({ position = position }, description or yard.WALKER))
  return character, destination and yard.send(character, { destination = destination })
end

--- Ranks of ten on one side of the wall, each sent to a random one of the places on the other.
function yard.add_crowd(world, count, side, seed, description)
  local noise, places = yard.noise(seed .. side), {}
  for index = 0, count - 1 do
    local place = { (index % 10 - 4.5) * 1.8 + noise() / 10, 0, -side * (11 + index // 10 * 1.8) }
    table.insert(places, math.floor((noise() + 1) / 2 * index + 1.5), place)
  end
  for index = 0, count - 1 do
    local x, z = (index % 10 - 4.5) * 1.1 + noise() / 6, 3 + index // 10 * 1.1 + noise() / 6
    yard.walker(world, { x, 0, side * z }, places[index + 1], description)
  end
end

--- Steps until no one navigates. Returns the seconds that took, and how many have each outcome.
function yard.play(world, limit, each_tick)
  local first, left = world.tick, {}
  for _, character in ipairs(world:characters()) do
    if character:ability "navigate" and character:active "navigate" then
      table.insert(left, character:ability "navigate")
    end
  end
  local outcomes = {}
  while #left > 0 do
    assert(world.tick - first < limit * world.tick_rate, #left .. " have come to no outcome")
    world:step()
    if each_tick then each_tick() end
    while #left > 0 and left[#left].outcome do
      local outcome = table.remove(left).outcome
      outcomes[outcome] = (outcomes[outcome] or 0) + 1
    end
  end
  return (world.tick - first) / world.tick_rate, outcomes
end

--- Counts jitter: turns one way, back and the first way again, each of over 5°, within half a second.
function yard.watch_wobbles(character)
  local watch = { count = 0 }
  local yaw, swing, ends = character.yaw, 0, { -math.huge, -math.huge, -math.huge }
  function watch.tick()
    local turn, world = gait.yaw.delta(yaw, character.yaw), character.world
    yaw = character.yaw
    if turn * swing < 0 then
      local is_large = math.abs(swing) > 5
      ends = { ends[2], ends[3], is_large and world.tick / world.tick_rate or -math.huge }
      if ends[2] > 0 and ends[3] - ends[1] < 0.5 and is_large then watch.count = watch.count + 1 end
      swing = 0
    end
    swing = swing + turn
  end
  return watch
end

return yard

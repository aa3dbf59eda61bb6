-- How long links take to find on each third-party level, apart from the mesh: ./dev lua bench/links.lua
local gait = require "gait"

local FOLDER = assert(os.getenv "GAIT_TEST_ASSETS", "set GAIT_TEST_ASSETS") .. "/levels/"
local TRIPS = 9
local RANGE = 40 -- metres from the start, each way, within which trips end

local LEVELS = {
  { "dungeon.obj", { 39.1, 10, 1.1 } },
  { "nav_test.obj", { -20.4, -2.36, 8.1 } },
  { "undulating.obj", { 5069.3, 3.76, 5037.3 } },
  { "truck_town/town_model.gltf", { -20.1, 5.19, 17.1 } },
}

--- A character that can only walk makes the same search first, to build the mesh.
local function timed_search(level, file, destination)
  local world, start = gait.world { threads = 1 }, gait.vec(level[2])
  local island = start + gait.vec(0, 300, 0)
  world:mesh { file = FOLDER .. level[1] }
  world:box { center = island - gait.vec(0, 0.5, 0), size = { 3, 1, 3 } }
  world
    :character({ position = start, motor = { collide_characters = false } })
    :path_to(destination or island)
  local character = world:character { file, position = start }
  world:step(2)
  local began = os.clock()
  character:path_to(destination or island)
  return os.clock() - began
end

--- Seeded places that can be walked to.
local function destinations(level)
  local world, start, found = gait.world { threads = 1 }, gait.vec(level[2]), {}
  world:mesh { file = FOLDER .. level[1] }
  local walker = world:character { position = start }
  math.randomseed(1)
  while #found < TRIPS do
    local offset =
      gait.vec(math.random(-RANGE, RANGE), math.random(0, 10), math.random(-RANGE, RANGE))
    local path = walker:path_to(start + offset)
    found[#found + 1] = path and path[#path] or nil
  end
  return found
end

print "| Level | Character | A first path: median, worst | A search for an island |"
for _, level in ipairs(LEVELS) do
  local places = destinations(level)
  for _, file in ipairs { "humanoid", "athlete" } do
    local times = {}
    for index, place in ipairs(places) do
      times[index] = timed_search(level, file, place)
    end
    table.sort(times)
    local name, median = level[1]:match "^[%w_]+", times[(TRIPS + 1) // 2]
    local format = "| %s | %s | %.2f s, %.2f s | %.2f s |"
    print(format:format(name, file, median, times[TRIPS], timed_search(level, file)))
  end
end

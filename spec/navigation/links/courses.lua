-- Two floors with an obstacle between them, and trips across it.
local gait = require "gait"

local courses = {}

local WIDTH, LENGTH = 6, 9 -- metres, of each floor
local DEEP = -60

---@class Course
---@field world gait.World
---@field start gait.Vec
---@field finish gait.Vec
---@field yaw number the heading from one to the other
---@field point fun(right: number, up: number, ahead: number): gait.Vec from the near floor's edge
---@field block fun(ahead: number[], up: number[], keys: table?, across: number[]?): gait.Body

--- The far floor begins `gap` beyond the near one, and `rise` above it. `yaw` and `origin` place it all.
---@return Course
function courses.new(given)
  local gap, rise, yaw = given.gap or 0, given.rise or 0, given.yaw or 0
  local world = given.world or gait.world { threads = 1 }
  local rotation, origin = gait.quat({ 0, 1, 0 }, -yaw), gait.vec(given.origin or { 0, 0, 0 })
  local course = { world = world, yaw = yaw }
  function course.point(right, up, ahead) return origin + rotation * gait.vec(right, up, -ahead) end
  function course.block(ahead, up, keys, across)
    keys, across = keys or {}, across or { -WIDTH / 2, WIDTH / 2 }
    local function middle(range) return (range[1] + range[2]) / 2 end
    keys.center, keys.rotation = course.point(middle(across), middle(up), middle(ahead)), rotation
    keys.size = { across[2] - across[1], up[2] - up[1], ahead[2] - ahead[1] }
    return world:box(keys)
  end
  course.near = course.block({ -LENGTH, 0 }, { DEEP, 0 })
  course.far = course.block({ gap, gap + LENGTH }, { DEEP, rise })
  course.start, course.finish = course.point(0, 0, -6), course.point(0, rise, gap + 6)
  return course
end

--- A character that stands at the start, or else where its description says.
function courses.spawn(course, description)
  local keys = { position = course.start, yaw = course.yaw }
  for key, value in pairs(type(description) == "string" and { description } or description) do
    keys[key] = value
  end
  local character = course.world:character(keys)
  course.world:step(2)
  return character
end

--- The names of the links on its path, joined by spaces; or nil if it has none.
function courses.links_to(character, point)
  local path, names = character:path_to(point), {}
  for index = 1, path and #path or 0 do
    names[#names + 1] = path.links and path.links[index] or nil
  end
  return path and table.concat(names, " ")
end

--- Returns the outcome, and how many links it set about crossing.
function courses.travel(character, point, seconds, each_tick)
  local navigate, crossings, last = character:ability "navigate", 0, false
  navigate.destination = point
  assert(character:start "navigate")
  for _ = 1, (seconds or 40) * character.world.tick_rate do
    if each_tick then each_tick() end
    character.world:step()
    crossings = crossings + (navigate.crossing and navigate.crossing ~= last and 1 or 0)
    last = navigate.crossing
    if navigate.outcome then break end
  end
  return navigate.outcome, crossings
end

return courses

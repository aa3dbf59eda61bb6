-- Where feet go. A foot's motion is a list of footprints on the ground, so it cannot slide: it
-- rolls over each print in turn and swings to the next, while the root follows a path.
local curve = require "rigs.kit.curve"
local rotation = require "rigs.kit.rotation"
local vec = require "rigs.kit.vec"

---@alias rigs.Path fun(t: number): rigs.Vec, number the root's place and yaw, at any time

---@class rigs.Tread
---@field strike number degrees of pitch on landing; below 0 is heel first
---@field push number degrees of pitch on leaving
---@field rise number the fraction of the stance after which the heel comes up
---@field lift number metres, at the top of the swing that leads here
---@field peak number the fraction of that swing at which it is highest
---@field flick number degrees of pitch added then
---@field snap number 0 eases the foot off the ground and on to it; toward 1 it keeps its speed

---@class rigs.Print
---@field down number seconds
---@field up number
---@field place rigs.Vec
---@field yaw number
---@field tread rigs.Tread

---@class rigs.Foot
---@field place rigs.Vec of the sole if it were flat, against the root
---@field yaw number against the root
---@field pitch number
---@field air number 0 on the ground, 1 at the top of a swing

local footprints = {}

---A steady path: a line, or an arc.
---@param velocity rigs.Vec m/s, against the root
---@param turn_rate number degrees/s to the left
---@return rigs.Path
function footprints.steady(velocity, turn_rate)
  return function(t)
    local half = math.rad(turn_rate * t) / 2
    local chord = half == 0 and t or t * math.sin(half) / half
    return rotation.yaw(turn_rate * t / 2):apply(velocity * chord), turn_rate * t
  end
end

---@class rigs.Stance
---@field place rigs.Vec where a foot stands against the root
---@field yaw number
---@field tread rigs.Tread

---The print of a foot that is in its stance at the time `under`.
---@param path rigs.Path
---@param stance rigs.Stance
---@param down number
---@param under number
---@param up number
---@return rigs.Print
function footprints.print(path, stance, down, under, up)
  local root, yaw = path(under)
  local place = root + rotation.yaw(yaw):apply(stance.place)
  return { down = down, up = up, place = place, yaw = yaw + stance.yaw, tread = stance.tread }
end

---Adds four evenly timed prints to a list.
---@param prints rigs.Print[]
---@param path rigs.Path
---@param stance rigs.Stance
---@param gait { cycle: number, duty: number } seconds, and the fraction of them on the ground
---@param first number the middle of the first stance, in seconds
---@return rigs.Print[] prints
function footprints.pace(prints, path, stance, gait, first)
  local half = gait.cycle * gait.duty / 2
  for i = 0, 3 do
    local middle = first + i * gait.cycle
    prints[#prints + 1] = footprints.print(path, stance, middle - half, middle, middle + half)
  end
  return prints
end

-- A long stand rolls on and off as quickly as a slow step.
local LONGEST_ROLL = 0.5

local function stand(at, t)
  local tread, span = at.tread, math.min(at.up - at.down, LONGEST_ROLL)
  -- A foot that lands on its toes lets its heel down slowly.
  local settling = curve.clamp(tread.strike / 40, 0.25, 0.75)
  local landing = 1 - curve.ease(t - at.down, 0, span * settling)
  local leaving = math.max(0, 1 - (at.up - t) / (span * (1 - tread.rise)))
  return at.place, at.yaw, tread.strike * landing + tread.push * leaving * leaving, 0
end

local function swing(from, to, t)
  local tread, u = to.tread, (t - from.up) / (to.down - from.up)
  local eased = curve.ease(u, 0, 1)
  local side = u < tread.peak and u / tread.peak or (1 - u) / (1 - tread.peak)
  local air = curve.mix(side * (2 - side), curve.ease(side, 0, 1), u < tread.peak and 0 or 0.65)
  local place = curve.mix(from.place, to.place, curve.mix(eased, u, tread.snap))
    + vec(0, tread.lift * air, 0)
  local pitch = curve.through(
    u,
    { 0, from.tread.push, tread.peak * 0.8, from.tread.push + tread.flick, 1, tread.strike }
  )
  return place, curve.mix(from.yaw, to.yaw, eased), pitch, air
end

---@param prints rigs.Print[] in order, from before `t` to after it
---@param path rigs.Path
---@param t number
---@return rigs.Foot
function footprints.foot(prints, path, t)
  local i = 1
  while t > prints[i].up do
    i = i + 1
  end
  local place, yaw, pitch, air
  if t >= prints[i].down then
    place, yaw, pitch, air = stand(prints[i], t)
  else
    place, yaw, pitch, air = swing(prints[i - 1], prints[i], t)
  end
  local root, heading = path(t)
  return {
    place = rotation.yaw(-heading):apply(place - root),
    yaw = yaw - heading,
    pitch = pitch,
    air = air,
  }
end

---Where the ankle is when a foot pitches forward over its ball or back over its heel.
---@param sole { ankle: rigs.Vec, ball: rigs.Vec, heel: rigs.Vec } against the foot's place
---@param place rigs.Vec
---@param yaw number
---@param pitch number
---@return rigs.Vec
function footprints.ankle(sole, place, yaw, pitch)
  local pivot = pitch > 0 and sole.ball or sole.heel
  return place + rotation.yaw(yaw):apply(pivot + rotation.pitch(pitch):apply(sole.ankle - pivot))
end

return footprints

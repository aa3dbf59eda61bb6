-- The horse's gaits, which differ in the order of the footfalls and in how the body rides over them.
local control_rig = require "rigs.horse.control_rig"
local curve = require "rigs.kit.curve"
local footprints = require "rigs.kit.footprints"
local vec = require "rigs.kit.vec"

---A swing of `size` about `mean`, `beats` times a cycle, with a crest at the phase `at`.
---@alias rigs.Swing { mean: number?, size: number, beats: integer, at: number }

---@class rigs.HorseGait: rigs.Tread
---@field speed number m/s
---@field cycle number seconds
---@field duty number the fraction of the cycle that a hoof is on the ground
---@field falls number[] the phase of each hoof's mid-stance: left fore, right fore, left hind, right hind
---@field rise_and_fall rigs.Swing metres
---@field rock rigs.Swing degrees, nose down
---@field gather rigs.Swing degrees that the croup tucks under
---@field nod rigs.Swing degrees that the neck lowers
---@field tail rigs.Swing degrees that the tail lifts
---@field sway number degrees that the croup rolls over each hind leg

local function swing(by, phase)
  return (by.mean or 0) + by.size * curve.wave((phase - by.at) * by.beats)
end

-- The spine bends along the arc, and the body leans into it.
local function trunk(gait, turn_rate, phase)
  local bend, lean = turn_rate / 60, -gait.speed * turn_rate / 50
  local sway = gait.sway * curve.wave(phase - gait.falls[3])
  local nod, rock = swing(gait.nod, phase), swing(gait.rock, phase)
  return {
    shift = vec(-lean * 0.018, swing(gait.rise_and_fall, phase), 0),
    back = vec(rock, 2 * bend, lean - sway * 0.4),
    croup = vec(-swing(gait.gather, phase), -9 * bend, sway),
    neck = vec(nod, 20 * bend + sway, 0),
    head = vec(-0.75 * nod - rock * 0.5, 8 * bend, 0),
    tail = vec(swing(gait.tail, phase), 0, 3 * sway + 10 * bend),
    tail_end = vec(
      swing(gait.tail, phase - 0.15) * 0.5,
      0,
      3 * gait.sway * curve.wave(phase - gait.falls[3] - 0.2)
    ),
  }
end

---One cycle of a gait.
---@param name string
---@param gait rigs.HorseGait
---@param turn_rate number degrees/s to the left
---@return rigs.Clip
return function(name, gait, turn_rate)
  local path = footprints.steady(vec(0, 0, gait.speed), turn_rate)
  local hind = curve.merge(gait, { lift = gait.lift * 0.65, flick = gait.flick * 0.6 })
  local prints = {}
  for i, leg in ipairs(control_rig.LEGS) do
    local place = vec(leg.place.x * 0.8, 0, leg.place.z + (leg.fore and 0 or 0.07))
    local stance = { place = place, yaw = 0, tread = leg.fore and gait or hind }
    prints[i] = footprints.pace({}, path, stance, gait, (gait.falls[i] - 1) * gait.cycle)
  end

  local function pose(t)
    local controls = control_rig.controls(trunk(gait, turn_rate, t / gait.cycle))
    controls.travel, controls.heading = path(t)
    for i, leg in ipairs(control_rig.LEGS) do
      local foot = footprints.foot(prints[i], path, t)
      controls[leg.hoof], controls[leg.hoof .. "_turn"] = foot.place, vec(foot.pitch, foot.yaw, 0)
    end
    return control_rig.pose(controls)
  end
  return { name = name, duration = gait.cycle, keys = 48, pose = pose }
end

-- Clips made of key frames.
local curve = require "rigs.kit.curve"
local vec = require "rigs.kit.vec"

---A time, then tables of the controls that differ from standing; later tables win.
---@alias rigs.Frame any[]

local function track(frames, name, axis)
  local keys = {}
  for i, frame in ipairs(frames) do
    keys[2 * i - 1], keys[2 * i] = frame[1], axis and frame[2][name][axis] or frame[2][name]
  end
  return keys
end

-- Runs every control smoothly through the frames.
local function interpolate(frames)
  local numbers, vectors = {}, {}
  for name, value in pairs(frames[1][2]) do
    if type(value) == "number" then
      numbers[name] = track(frames, name)
    else
      vectors[name] =
        { track(frames, name, "x"), track(frames, name, "y"), track(frames, name, "z") }
    end
  end
  return function(t)
    local fields = {}
    for name, keys in pairs(numbers) do
      fields[name] = curve.through(t, keys)
    end
    for name, axes in pairs(vectors) do
      fields[name] =
        vec(curve.through(t, axes[1]), curve.through(t, axes[2]), curve.through(t, axes[3]))
    end
    return fields
  end
end

---Returns a clip builder for a control rig, which takes a name, the keys a second, and the frames.
---@param control_rig { controls: (fun(given: table): table), pose: fun(controls: table, t: number): rigs.Pose }
---@return fun(name: string, rate: number, frames: rigs.Frame[]): rigs.Clip
return function(control_rig)
  return function(name, rate, frames)
    local filled = {}
    for i, frame in ipairs(frames) do
      filled[i] = { frame[1], control_rig.controls(curve.merge(table.unpack(frame, 2))) }
    end
    local controls_at, duration = interpolate(filled), frames[#frames][1]
    return {
      name = name,
      duration = duration,
      keys = math.ceil(duration * rate),
      pose = function(t) return control_rig.pose(controls_at(t), t) end,
    }
  end
end

-- Small glTF rigs whose clips say exactly what a spec needs.
local gait = require "gait"
local json = require "dkjson"
local scratch = require "gait.spec.folder"

local puppet = {}

local JOINTS = {
  { "root", nil, { 0, 0, 0 } },
  { "hips", "root", { 0, 1, 0 } },
  { "arm", "hips", { 0, 0.5, 0 } },
  { "hand", "arm", { 0, 0, 0.5 } },
  { "tail", "hips", { 0, 0, -0.5 } },
}

--- `clips` is { name = { seconds, joint = positions, turns = the root's rotations, rotations =
--- { joint = rotations } } }, with keys at even steps.
--- The model faces +Z, and its hand is a triangle.
function puppet.write(folder, file_name, clips, options)
  options = options or {}
  local file = { asset = { version = "2.0" }, nodes = {}, accessors = {}, bufferViews = {} }
  local bytes, numbers = "", {}
  local function accessor(rows)
    local view = { buffer = 0, byteOffset = #bytes }
    for _, row in ipairs(rows) do
      bytes = bytes .. string.pack(("<f"):rep(#row), table.unpack(row))
    end
    view.byteLength = #bytes - view.byteOffset
    table.insert(file.bufferViews, view)
    local kind = #rows[1] == 1 and "SCALAR" or "VEC" .. #rows[1]
    table.insert(
      file.accessors,
      { bufferView = #file.accessors, componentType = 5126, count = #rows, type = kind }
    )
    return #file.accessors - 1
  end

  local unit = options.unit or 1
  for index, joint in ipairs(JOINTS) do
    local at = gait.vec(table.unpack(joint[3])) / unit
    file.nodes[index] = { name = (options.prefix or "") .. joint[1], translation = { at:unpack() } }
    numbers[joint[1]] = index - 1
    local parent = joint[2] and file.nodes[numbers[joint[2]] + 1]
    if parent then
      parent.children = parent.children or {}
      table.insert(parent.children, index - 1)
    end
  end
  file.nodes[1].scale = { unit, unit, unit }
  file.nodes[numbers.hand + 1].mesh = 0
  local triangle = accessor { { 0, 0, 0 }, { 0.1, 0, 0 }, { 0, 0.1, 0 } }
  file.meshes = { { primitives = { { attributes = { POSITION = triangle } } } } }

  file.animations = {}
  for name, clip in pairs(clips) do
    local animation = { name = name, channels = {}, samplers = {} }
    local function add(node, path, keys)
      local times, start = {}, clip.start or 0
      for index = 1, #keys do
        times[index] = { start + (clip[1] - start) * (index - 1) / (#keys - 1) }
      end
      local target = { node = node, path = path }
      table.insert(animation.channels, { sampler = #animation.samplers, target = target })
      table.insert(animation.samplers, { input = accessor(times), output = accessor(keys) })
    end
    for joint, node in pairs(numbers) do
      if clip[joint] then add(node, "translation", clip[joint]) end
      if clip.rotations and clip.rotations[joint] then
        add(node, "rotation", clip.rotations[joint])
      end
    end
    if clip.turns then add(0, "rotation", clip.turns) end
    table.insert(file.animations, animation)
  end
  file.buffers = { { uri = file_name .. ".bin", byteLength = #bytes } }
  folder:write(file_name .. ".bin", bytes)
  return folder:write(file_name, json.encode(file))
end

local function arc(radius, degrees, steps)
  local places, turns = {}, {}
  for step = 0, steps do
    local angle = math.rad(degrees) * step / steps
    places[step + 1] = { -radius * (1 - math.cos(angle)), 0, radius * math.sin(angle) }
    turns[step + 1] = { 0, -math.sin(angle / 2), 0, math.cos(angle / 2) }
  end
  return { 1, root = places, turns = turns }
end

puppet.clips = {
  idle = { 3, tail = { { 0, 0, -0.5 }, { 0, 0.3, -0.5 } } },
  walk = { 1, root = { { 0, 0, 0 }, { 0, 0, 1.5 } }, arm = { { 0, 0.5, 0 }, { 1, 0.5, 0 } } },
  run = { 0.5, root = { { 0, 0, 0 }, { 0, 0, 2 } }, arm = { { 0, 0.5, 0 }, { 1, 0.5, 0 } } },
  sidestep = { 0.8, root = { { 0, 0, 0 }, { -1.2, 0, 0 } } },
  lunge = { 1, root = { { 0, 0, 0 }, { 0, 0, 2.5 }, { 0, 0, 3 } } },
  circle = arc(2, 90, 60),
  swagger = { 1, hips = { { 0, 1, 0 }, { 0.2, 1.1, 0.5 }, { 0, 1, 2 } } },
  late = { 1.25, start = 0.25, root = { { 0, 0, 0 }, { 0, 0, 1 } } },
  high = { 1, arm = { { 0, 1, 0 }, { 0, 1, 0 } } },
  low = { 1, arm = { { 0, 0, 0 }, { 0, 0, 0 } }, tail = { { 0, -1, 0 }, { 0, -1, 0 } } },
}

function puppet.world(options)
  local world = gait.world(options or {})
  world:box { center = { 0, -0.5, 0 }, size = { 400, 1, 400 } }
  return world
end

--- In a `describe`: gives a function that spawns a character with the puppet's rig and an animator.
function puppet.spawner(setup, teardown)
  local folder
  setup(function()
    folder = scratch()
    puppet.write(folder, "puppet.gltf", puppet.clips)
  end)
  teardown(function() folder.remove() end)
  return function(animator, options, world)
    options = options or {}
    options.rig, options.animator = options.rig or {}, gait.animator(animator)
    options.rig.file = folder.path .. "/puppet.gltf"
    world = world or puppet.world()
    return world:character(options), world
  end
end

return puppet

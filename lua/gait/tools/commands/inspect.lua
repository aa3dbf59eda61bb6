-- `gait inspect`: what a model file or a height map holds.
local text_layout = require "gait.tools.text_layout"

local MAX_NODES_SHOWN, MAX_INDENT = 500, 40
local MIN_SCALE, MAX_SCALE = 1e-6, 1e6 -- as for a mesh or a rig

local function say(format, ...) print(format:format(...)) end

--- To the centimetre, and never "-0.00".
local function metres(number) return (("%.2f"):format(number):gsub("^%-0%.00$", "0.00")) end

local function triple(vector, separator)
  return table.concat({ metres(vector.x), metres(vector.y), metres(vector.z) }, separator)
end

local function root_motion_text(right, up, forward, turn)
  local parts = {}
  for _, axis in ipairs {
    { forward, "forward", "back" },
    { right, "right", "left" },
    { up, "up", "down" },
  } do
    local distance = metres(math.abs(axis[1]))
    if distance ~= "0.00" then
      parts[#parts + 1] = distance .. " m " .. axis[axis[1] > 0 and 2 or 3]
    end
  end
  if math.abs(turn) >= 0.5 then
    parts[#parts + 1] = ("%.0f° %s"):format(math.abs(turn), turn > 0 and "right" or "left")
  end
  return #parts > 0 and "root motion " .. table.concat(parts, ", ") or "in place"
end

--- The bones; or with none, the named nodes. Each is indented under the nearest one above it.
---@param facts gait.ModelFacts
local function joint_lines(facts)
  local has_bones, lines, depths = false, {}, {}
  for _, joint in ipairs(facts.joints) do
    has_bones = has_bones or joint.bone
  end
  for index, joint in ipairs(facts.joints) do
    depths[index] = depths[joint.parent] or 0
    if joint.bone or not has_bones and joint.name ~= "" then
      depths[index] = math.min(depths[index] + 1, MAX_INDENT)
      lines[#lines + 1] = (" "):rep(depths[index] + 1)
        .. (joint.name == "" and "(unnamed)" or joint.name)
    end
  end
  return lines, has_bones
end

local function show_joints(facts, root)
  local lines, has_bones = joint_lines(facts)
  say("joints     %d%s", has_bones and #lines or 0, root and root ~= "" and ", root " .. root or "")
  if not has_bones and #lines > 0 then say("nodes      %d", #lines) end
  for index = 1, math.min(#lines, MAX_NODES_SHOWN) do
    print(lines[index])
  end
  if #lines > MAX_NODES_SHOWN then say("  and %d more", #lines - MAX_NODES_SHOWN) end
end

local function show_clips(clips, describe)
  local width = 0
  for _, clip in ipairs(clips) do
    width = math.max(width, text_layout.count(clip.name))
  end
  say("clips      %d", #clips)
  for index, clip in ipairs(clips) do
    say(
      "  %s%s  %6.3f s  %s",
      clip.name,
      (" "):rep(width - text_layout.count(clip.name)),
      clip.duration,
      describe(index)
    )
  end
end

--- As a height field with its default spacing, where white is `--scale` metres high.
local function show_height_map(options)
  local world = require("gait").world {}
  local done, field =
    pcall(world.heightfield, world, { file = options.model, height_scale = options.scale })
  if not done then return nil, field end
  local low, high = field:bounds()
  print(options.model)
  say("samples    %d x %d", field.columns, field.rows)
  say("heights    %.5g to %.5g m", low.y, high.y)
  say("triangles  %d of %d", field.triangle_count, 2 * (field.columns - 1) * (field.rows - 1))
  return true
end

local function run(options)
  if options.model:lower():find "%.png$" then return show_height_map(options) end
  local core = require "gait.core"
  local model, message = core.load_model(options.model)
  if not model then return nil, message end
  local facts, scale = core.describe_model(model), options.scale

  local rig, root
  if #facts.clips > 0 or options.root then
    rig, message = core.load_rig { path = options.model, scale = scale, root = options.root }
    if not rig and options.root then return nil, message end
    root = options.root or facts.joints[facts.root].name
  end
  print(options.model)
  say("size       %s m", triple((facts.max - facts.min) * scale, " x "))
  say("bounds     (%s) to (%s)", triple(facts.min * scale, ", "), triple(facts.max * scale, ", "))
  say("triangles  %d", facts.triangles)
  show_joints(facts, root)
  show_clips(
    facts.clips,
    function(index) return rig and root_motion_text(core.root_motion(rig, index)) or "" end
  )
  if message then say("It cannot be a rig: %s", message) end
  return true
end

local function scale_of(text)
  local number = tonumber(text)
  if number and number >= MIN_SCALE and number <= MAX_SCALE then return number end
  return nil,
    ("--scale must be a number from %g to %g, not '%s'"):format(MIN_SCALE, MAX_SCALE, text)
end

---@type gait.Command
return {
  summary = "Show a model file's size, triangles, joints, clips and root motion.",
  examples = { "gait inspect fox.glb # its size, joints and clips" },
  declare = function(command)
    command:argument("model", "A .gltf, .glb, .fbx or .obj file, or a .png height map.")
    command:option("--scale", "Metres per unit of the file.", "1", scale_of):argname "METRES"
    command:option("--root", "The joint to take root motion from."):argname "JOINT"
  end,
  run = run,
}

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

local function has_bones(facts)
  for _, joint in ipairs(facts.joints) do
    if joint.bone then return true end
  end
  return false
end

--- The bones; or with none, the named nodes. Each is indented under the nearest one above it.
---@param facts gait.ModelFacts
local function joint_lines(facts)
  local is_skinned, lines, depths = has_bones(facts), {}, {}
  for index, joint in ipairs(facts.joints) do
    depths[index] = depths[joint.parent] or 0
    if joint.bone or not is_skinned and joint.name ~= "" then
      depths[index] = math.min(depths[index] + 1, MAX_INDENT)
      lines[#lines + 1] = (" "):rep(depths[index] + 1)
        .. (joint.name == "" and "(unnamed)" or joint.name)
    end
  end
  return lines, is_skinned
end

local function show_joints(facts, root)
  local lines, is_skinned = joint_lines(facts)
  say(
    "joints     %d%s",
    is_skinned and #lines or 0,
    root and root ~= "" and ", root " .. root or ""
  )
  if not is_skinned and #lines > 0 then say("nodes      %d", #lines) end
  for index = 1, math.min(#lines, MAX_NODES_SHOWN) do
    print(lines[index])
  end
  if #lines > MAX_NODES_SHOWN then say("  and %d more", #lines - MAX_NODES_SHOWN) end
end

local function show_meshes(facts)
  local names = {}
  for index, joint in ipairs(facts.meshes) do
    if index > MAX_NODES_SHOWN then break end
    local name = facts.joints[joint].name
    names[index] = name == "" and "(unnamed)" or name
  end
  if names[1] then say("meshes     %s", table.concat(names, ", ")) end
end

--- Each standard joint of the centre line or the left side, with its opposite beside it. A finger
--- is shown by its first joint.
---@param facts gait.ModelFacts
local function show_humanoid(facts)
  if not facts.humanoid then return say("humanoid   no: %s", facts.humanoid_fault) end
  local entries, width = {}, 0
  for _, standard in ipairs(facts.humanoid) do
    local joint = facts.joints[standard.joint]
    local name = not joint and "(none)" or joint.name == "" and "(unnamed)" or joint.name
    if joint or not standard.name:find "%d" then
      entries[standard.name] = ("%-11s  %s"):format(standard.name, name)
      width = math.max(width, text_layout.count(entries[standard.name]))
    end
  end
  say("humanoid   %s m tall", metres(facts.height))
  for _, standard in ipairs(facts.humanoid) do
    local name, opposite = standard.name, standard.name:gsub("_l$", "_r")
    local left, right = entries[name] or "", opposite ~= name and entries[opposite]
    if not name:find "_r$" and not name:find "[23]" and (right or left ~= "") then
      say("  %s%s", left, right and (" "):rep(width + 3 - text_layout.count(left)) .. right or "")
    end
  end
end

local function clip_text(rig, index)
  local core = require "gait.core"
  local text, speed = root_motion_text(core.root_motion(rig, index)), core.clip_speed(rig, index)
  return metres(speed) == "0.00" and text or ("%s; %.2f m/s"):format(text, speed)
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
  if #facts.clips > 0 or options.root or has_bones(facts) then
    rig, message = core.load_rig { path = options.model, scale = scale, root = options.root }
    if not rig and options.root then return nil, message end
    root = options.root or facts.joints[facts.root].name
  end
  print(options.model)
  say("size       %s m", triple((facts.max - facts.min) * scale, " x "))
  say("bounds     (%s) to (%s)", triple(facts.min * scale, ", "), triple(facts.max * scale, ", "))
  say("triangles  %d", facts.triangles)
  if rig then show_meshes(facts) end
  show_joints(facts, root)
  if rig then show_humanoid(core.describe_model(rig)) end
  show_clips(facts.clips, function(index) return rig and clip_text(rig, index) or "" end)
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
  summary = "Show a model file's size, meshes, joints, humanoid map, and clips with their speeds.",
  examples = { "gait inspect fox.glb # its size, joints and clips" },
  declare = function(command)
    command:argument("model", "A .gltf, .glb, .fbx, .vrm, .obj or .bvh file, or a .png height map.")
    command:option("--scale", "Metres per unit of the file.", "1", scale_of):argname "METRES"
    command:option("--root", "The joint to take root motion from."):argname "JOINT"
  end,
  run = run,
}

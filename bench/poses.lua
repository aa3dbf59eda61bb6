-- Posing through the C interface, beside ozz-animation; and a crowd's poses on two threads.
local data = require "gait.base.data"
local files = require "gait.base.files"
local load_rig = require "bench.rig"
local measure = require "bench.measure"
local native = require "bench.native"
local new_folder = require "gait.spec.folder"
local open_crowd = require "bench.posed_crowd"

local poses = {}

local CHARACTERS, TICKS = 100, 60
local WARM_UP = CHARACTERS + TICKS -- ticks, in which they start their cycles one after another
local THREADED_CHARACTERS, MAX_THREADED_SECONDS = 2000, 2
local MIX = 0.4 -- of the way from the first clip to the second

--- Quaternius's Universal Animation Library where it is to hand, and otherwise the shipped humanoid.
local function choose_rig()
  local assets = os.getenv "GAIT_TEST_ASSETS" or ""
  local library = files.join(assets, "characters/AnimationLibrary_Godot_Standard.gltf")
  if assets ~= "" and files.is_file(library) then
    return library, { "Walk_Loop", "Jog_Fwd_Loop" }, { "DEF-foot.L", "DEF-foot.R" }
  end
  local path = files.join(files.rigs, "humanoid.glb")
  return path, { "idle", "swim" }, { "foot_l", "foot_r" }
end

--- They go straight ahead on a floor. `turn` counts ticks and `odd` alternates, each at another
--- time for each character.
local SCENE = [[
local gait = require "gait"
local count, character, animator = %d, %s, %s
return gait.scene {
  setup = function(world)
    world:box { center = { 0, -0.5, 0 }, size = { 4000, 1, 4000 } }
    character.animator = animator and gait.animator(animator) or nil
    for index = 1, count do
      character.position = { index %% 50 * 3, 0, index // 50 * 3 }
      world:character(character):set_input("forward", 1)
    end
  end,
  update = function(_, world)
    if not animator then return end
    for index, character in ipairs(world:characters()) do
      character.animator.turn = math.max(world.tick - index, 0)
      character.animator.odd = (world.tick + index) // 15 %% 2
      character.animator.mix = %g
    end
  end,
}]]

local function open(folder, threads, count, character, animator)
  local source =
    SCENE:format(count, data.to_source(character), data.to_source(animator or false), MIX)
  return open_crowd(folder:write("crowd.lua", source), threads)
end

local PARAMETERS = { "turn", "odd", "mix" }

local function blending(clips)
  local blend = { blend = "mix", { clips[1], at = 0 }, { clips[2], at = 1 } }
  return {
    parameters = PARAMETERS,
    states = { { "move", blend, match_speed = false } },
    transitions = { { to = "move", when = "turn == 1", restart = true, fade = 0 } },
  }
end

--- Each is in a transition on every tick, and so pays to measure a new offset four times a second.
local function with_every_stage(clips, feet)
  local blend = { blend = "travel", { clips[1], at = 1 }, { clips[2], at = 4 } }
  return {
    parameters = PARAMETERS,
    feet = feet,
    states = { { "even", blend }, { "odd", blend } },
    transitions = {
      { to = "odd", when = "odd", sync = true, phase = 0.05, fade = 0.26 },
      { to = "even", sync = true, phase = 0.95, fade = 0.26 },
    },
  }
end

local function furthest_apart(a, b)
  local furthest = 0
  for at = 1, #a, 12 do
    local x, y, z = string.unpack("fff", a, at)
    local u, v, w = string.unpack("fff", b, at)
    furthest = math.max(furthest, math.sqrt((x - u) ^ 2 + (y - v) ^ 2 + (z - w) ^ 2))
  end
  return furthest
end

--- Poses each crowd in turn on each tick, and gives the seconds that each took in all.
local function race_second(crowds, weight, found)
  local seconds = { ozz = 0, plain = 0, full = 0 }
  for tick = 1, TICKS do
    crowds.plain:step()
    crowds.full:step()
    local phases = crowds.plain:phases()
    local actions = {
      ozz = crowds.ozz and function() crowds.ozz:pose(phases, weight) end,
      plain = function() crowds.plain:pose_each() end,
      full = function() crowds.full:pose_each() end,
    }
    for name, action in data.sorted(actions) do
      seconds[name] = seconds[name] + measure.once(action)
    end
    if crowds.ozz then
      local apart = furthest_apart(crowds.ozz:positions(tick), crowds.plain:positions(tick))
      found.apart = math.max(found.apart, apart)
    end
  end
  return seconds
end

---@param report bench.Report
---@param options bench.Options
function poses.against_ozz(report, options)
  local folder <close> = new_folder {}
  local path, clips, feet = choose_rig()
  local rig, joint_count, first_length, second_length = load_rig(path, clips[1], clips[2])
  local character = { rig = path, movement = "adventure", collide_characters = false, speed = 2.2 }
  local has_ozz, open_ozz = pcall(require, "ozz_driver")
  local crowds = {
    ozz = has_ozz and open_ozz(rig, CHARACTERS) or nil,
    plain = open(folder, 1, CHARACTERS, character, blending(clips)),
    full = open(folder, 1, CHARACTERS, character, with_every_stage(clips, feet)),
  }
  for _ = 1, WARM_UP do
    crowds.plain:step()
    crowds.full:step()
  end

  -- Gait weights a clip up by as much as the shared phase slows it.
  local weight = MIX / second_length / (MIX / second_length + (1 - MIX) / first_length)
  local best = { ozz = math.huge, plain = math.huge, full = math.huge, apart = 0 }
  for _ = 1, options.rounds * options.seconds do
    for name, seconds in pairs(race_second(crowds, weight, best)) do
      best[name] = math.min(best[name], seconds)
    end
  end

  local title = ("A pose of %d nodes, from C"):format(joint_count)
  local figures = report:table(title, { "time", "against ozz" })
  local function add(label, name, goal)
    local ratio = has_ozz and best.ozz / best[name] or nil
    local cost = 1e6 * best[name] / (TICKS * CHARACTERS)
    figures:add { label = label, goal = goal, format = { "%s µs", "%s×" }, cost, ratio }
  end
  if has_ozz then add("ozz-animation: two clips sampled and blended, and model space", "ozz") end
  add("Gait: two clips sampled and blended, and model space", "plain", "2×")
  add("… with inertialisation, warping and foot IK", "full", "0.7×")
  if has_ozz then
    local label = "The furthest that a joint is from ozz's"
    figures:add { label = label, goal = "1 mm", format = "%s mm", nil, 1000 * best.apart }
  else
    io.stderr:write "bench: without ozz's source, poses have no peer. GAIT_OZZ_SOURCE names a copy.\n"
  end
end

---@param report bench.Report
---@param options bench.Options
function poses.threads(report, options)
  local folder <close> = new_folder {}
  local character = { "humanoid", collide_characters = false }
  local crowds, best = {}, { math.huge, math.huge }
  for threads = 1, 2 do
    crowds[threads] = open(folder, threads, THREADED_CHARACTERS, character)
  end
  local seconds = math.min(options.seconds, MAX_THREADED_SECONDS)
  local earlier
  for second = 0, options.rounds * seconds do
    for threads, crowd in ipairs(crowds) do
      local taken = measure.best_of(1, native.wall_time, function()
        for _ = 1, TICKS do
          crowd:step()
          crowd:pose_all()
        end
      end)
      -- In the first second they are starting to run.
      if second > 0 then best[threads] = math.min(best[threads], taken) end
    end
    local last = THREADED_CHARACTERS
    assert(crowds[1]:positions(last) ~= earlier, "the crowd is not animated")
    earlier = crowds[1]:positions(last)
    assert(
      crowds[1]:positions(last) == crowds[2]:positions(last),
      "the threads have changed a pose"
    )
  end
  report:add {
    label = ("Two threads against one, %d humanoids stepped and posed"):format(THREADED_CHARACTERS),
    overall = best[1] / best[2],
    format = "%s×",
    goal = "1.6×",
  }
end

return poses

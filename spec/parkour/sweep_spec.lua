-- What starts can finish. Each way across is tried over a range of sizes, and either gets the athlete
-- across or never starts and says why. GAIT_SWEEP is how many sizes of each to try.
local data = require "gait.base.data"
local gait = require "gait"
local obstacles = require "spec.parkour.obstacles"
local spec = require "gait.spec"

local TRIES = tonumber(os.getenv "GAIT_SWEEP") or 12
local FORWARD, SPRINT = { forward = 1 }, { forward = 1, sprint = true }
local LEAP = { forward = 1, jump = true }

local WARPED = { vault = true, mantle = true, ledge_hang = true }

local function before(size, metres, y)
  return { 0, y or 0, math.max(obstacles.face_at(size, y or 0), 0) + metres }
end

local function is_over(hero, size)
  return hero.position.z < 0 and hero.position.y > size.height - 0.15
end

local function is_past(hero, size)
  return hero.position.z < -size.thickness - 0.3 and hero.height > 1.79
end

local function jumps_at_wall(hero)
  return (hero.touching_wall and hero.grounded or hero.vertical_speed > 0.1 and not hero.grounded)
      and LEAP
    or FORWARD
end

local function wall_and_ladder(world, size)
  -- One that leans away stands against an upright wall.
  obstacles.wall(
    world,
    { height = size.height, bottom = size.bottom, lean = math.min(size.lean, 0) }
  )
  obstacles.ladder(world, size)
end

local LADDER =
  { lean = { -25, 25 }, rungs = { -0.05, 0.15 }, trigger = { 0.25, 0.8 }, rails = { 0, 1.5 } }

local function with(ranges, more)
  for key, range in pairs(ranges) do
    more[key] = more[key] or range
  end
  return more
end

local function is_seated(hero) return hero.animator.ability_int_data == 2 end

--- From any side of a horse, with something of one `measure` near it, which may replace the ground
--- on its left.
local function mounting(name, range, build, fits, replaces_ground)
  return {
    "ride",
    name,
    ground = "empty",
    sizes = { measure = range, angle = { -180, 180 } },
    build = function(world, size)
      world:box { center = { replaces_ground and 9.2 or 0, -1, 0 }, size = { 20, 2, 20 } }
      build(world, size.measure)
      world:character { "horse", rig = false }
    end,
    at = function(size)
      local x, z = gait.yaw.rotate(0, 2.6, size.angle)
      return { x, replaces_ground and x < -0.45 and math.max(size.measure, 0) or 0, z }
    end,
    input = function(hero, size) return { interact = hero.grounded and not size.started } end,
    fits = function(size) return fits(size.measure, size.angle) end,
    ends = is_seated,
    done = is_seated,
  }
end

-- `sizes` gives the range of each measure. `fits` says which sizes it must take on; by default, all.
-- `input` is asked on each tick. `done` must hold once the ability has stopped, or once `ends` does.
-- stylua: ignore
local SWEEPS = {
  { "ladder", "from the ground", sizes = with(LADDER, { height = { 1.2, 5 } }),
    build = wall_and_ladder, at = function(size) return before(size, 1.2) end, done = is_over },

  { "ladder", "that stops short of the landing", sizes = with(LADDER, { height = { 2.5, 5 }, rails = { -0.8, 0 } }),
    build = wall_and_ladder, at = function(size) return before(size, 1.2) end, done = is_over },

  { "ladder", "from the water", ground = "empty",
    sizes = with(LADDER, { height = { 1, 3 }, foot = { -1.5, 0.15 }, bottom = { -6, -6 } }),
    build = function(world, size)
      wall_and_ladder(world, size)
      obstacles.pool(world)
    end,
    at = function(size) return before(size, 1.5, -1.3) end, done = is_over },

  { "ladder", "from the top", sizes = with(LADDER, { height = { 1, 5 }, rails = { 0.6, 1.5 } }),
    build = wall_and_ladder, at = function(size) return { 0, size.height, -1.5 } end,
    input = function() return { forward = -1 } end,
    fits = function(size) return size.height > 1.6 end,
    done = function(hero) return hero.position.y < 0.02 and hero.grounded end },

  { "mantle", sizes = { height = { 1.3, 3 }, lean = { -25, 25 }, thickness = { 0.02, 1 } },
    input = jumps_at_wall, fits = function(size) return size.height > 1.6 and size.height < 2.6 and size.lean > -5 end,
    without = { "vault", "ledge_hang" }, done = is_over },

  { "mantle", "into an alcove", sizes = { height = { 1.7, 2.5 }, depth = { 0.1, 1.2 }, headroom = { 1.4, 2.4 } },
    build = function(world, size)
      obstacles.wall(world, size)
      obstacles.roof(world, { height = size.height + size.headroom, thickness = 6 })
      world:box { center = { 0, 4, -size.depth - 1 }, size = { 60, 8, 2 } }
    end,
    input = jumps_at_wall, fits = function(size) return size.depth > 0.7 and size.headroom > 1.85 end,
    without = { "ledge_hang" }, done = is_over },

  { "ledge_hang", sizes = { height = { 2, 3.8 }, lean = { -25, 25 }, thickness = { 0.02, 1 } },
    input = jumps_at_wall,
    fits = function(size) return size.height > 2.2 and size.height < 3.4 and size.lean > -5 and size.lean < 10 end,
    without = { "mantle" }, done = is_over },

  { "vault", sizes = { height = { 0.36, 1.5 }, lean = { -25, 25 }, thickness = { 0.02, 1.3 }, pace = { 0.4, 2 } },
    at = function(size) return before(size, 3) end,
    input = function(hero, size)
      local near = hero.position.z < before(size, 0.9)[3]
      return { forward = math.min(size.pace, 1), sprint = size.pace > 1.5, jump = near }
    end,
    fits = function(size) return size.height > 0.5 and size.height < 1.28 and size.thickness < 0.5 end,
    without = { "jump" }, done = function(hero, size) return is_past(hero, size) and hero.position.y < 0.1 end },

  { "free_climb", sizes = { height = { 0.5, 5 }, lean = { -25, 25 }, thickness = { 0.02, 1 } },
    build = function(world, size) obstacles.wall(world, size, { layer = "climbable" }) end,
    fits = function(size) return size.height > 1.5 end, done = is_over },

  { "swim", "out at a bank", ground = "empty",
    sizes = { height = { -0.6, 0.75 }, lean = { -25, 25 }, thickness = { 0.3, 2 }, bottom = { -6, -6 } },
    build = function(world, size)
      obstacles.wall(world, size)
      obstacles.pool(world)
    end,
    at = function(size) return before(size, 1.2, -1.3) end, done = is_over },

  { "slide", sizes = { height = { 0.5, 1.7 }, thickness = { 0.05, 9 }, distance = { 0.7, 3 } },
    build = obstacles.roof, at = function() return { 0, 0, 6 } end,
    input = function(hero, size)
      return { forward = 1, sprint = true, crouch = hero.position.z < size.distance and not size.started }
    end,
    without = { "height_change" },
    fits = function(size) return size.height > 0.85 end,
    done = function(hero, size) return size.height < 0.85 or is_past(hero, size) end },

  { "roll", sizes = { height = { 0.5, 1.7 }, thickness = { 0.05, 3 }, distance = { 0.4, 1.5 } },
    build = obstacles.roof, at = function(size) return { 0, 0, size.distance } end,
    input = function(_, size) return { roll = not size.started } end,
    fits = function(size) return size.height > 0.95 and size.distance + size.thickness < 2.3 end,
    done = function(hero, size) return hero.height > 1.79 and (size.height < 0.95 or is_past(hero, size)) end },

  { "wall_jump", sizes = { height = { 2.5, 6 }, lean = { -25, 25 }, thickness = { 0.02, 1 } },
    input = function(hero)
      if hero.grounded then return hero.touching_wall and LEAP or FORWARD end
      -- The button is let go for a moment, to be pressed again.
      return (hero.air_time < 0.27 or hero.air_time > 0.3) and LEAP or FORWARD
    end,
    without = { "mantle", "ledge_hang", "vault" },
    fits = function(size) return size.lean > -10 end,
    done = function(hero) return hero.velocity.z > 3 and not hero.grounded end },

  { "wall_run", sizes = { height = { 1, 6 }, lean = { -25, 25 }, thickness = { 0.02, 1 }, angle = { 5, 40 } },
    at = function(size)
      local at = before(size, 0.6 + 4 * math.sin(math.rad(size.angle)))
      return { -20, 0, at[3] }
    end,
    input = function(hero, size)
      hero.look_yaw = 90 - size.angle
      return hero.position.x > -17 and { forward = 1, sprint = true, jump = true } or SPRINT
    end,
    without = { "mantle", "ledge_hang", "vault" },
    fits = function(size) return size.height > 3.5 and math.abs(size.lean) < 12 end,
    done = function(_, size) return size.seconds > 0.5 end },

  mounting("under a roof", { 2, 3.5 }, function(world, height)
    world:box { center = { 0, height + 1, 0 }, size = { 20, 2, 20 } }
  end, function(height) return height > 2.9 end),

  mounting("beside a wall", { 0.5, 2.2 }, function(world, gap)
    world:box { center = { -gap - 0.05, 1, 0 }, size = { 0.1, 4, 1 } }
  end, function(gap, angle) return gap > 1.8 and angle > 0 end),

  mounting("beside a step or a drop", { -1.2, 0.6 }, function(world, rise)
    world:box { center = { -10.8, rise - 1, 0 }, size = { 20, 2, 20 } }
  end, function(rise) return math.abs(rise) < 0.3 end, true),

  mounting("past a fence", { 0.05, 1.5 }, function(world, height)
    world:box { center = { 0, height / 2, 1.6 }, size = { 20, height, 0.05 } }
  end, function(height) return height < 0.3 end),
}

--- A third of the measures are at one end of their range.
local function pick(ranges)
  local size, keys = {}, {}
  for key in pairs(ranges) do
    table.insert(keys, key)
  end
  table.sort(keys)
  for index, key in ipairs(keys) do
    local low, high = table.unpack(ranges[key])
    size[key] = low + (high - low) * math.max(0, math.min(1.5 * math.random() - 0.25, 1))
    keys[index] = ("%s = %.3f"):format(key, size[key])
  end
  return size, table.concat(keys, ", ")
end

--- Gives what went wrong, if anything, and whether the ability started.
local function attempt(sweep, size, tick_rate, rig)
  local name, world = sweep[1], spec.world { sweep.ground or "flat", tick_rate = tick_rate }
  local build, refusal = sweep.build or obstacles.wall, nil
  build(world, size)
  local position = sweep.at and sweep.at(size) or before(size, 1)
  local hero = spec.character(
    { "athlete", rig = rig, position = position, remove_abilities = sweep.without },
    world
  )
  for _ = 1, 8 * tick_rate do
    spec.hold(hero, sweep.input and sweep.input(hero, size) or FORWARD)
    if hero:active(name) then
      if not hero:fits() then return "it overlaps something" end
      size.started, size.seconds = true, hero:active_time(name)
    elseif not size.started then
      refusal = hero:why(name):match "cannot start: (.*)" or refusal
      if world.time > 2 then break end
    end
    if size.started and (not hero:active(name) or sweep.ends and sweep.ends(hero)) then
      return not sweep.done(hero, size)
        and ("it ended at %s after %.2f s"):format(hero.position, size.seconds)
    end
  end
  if size.started then return ("it is stuck at %s"):format(hero.position) end
  if not sweep.fits or sweep.fits(size) then
    return ("it did not start at %s: %s"):format(hero.position, refusal)
  end
  return not refusal and "it did not start, and gave no reason"
end

describe("over many sizes, what starts can finish:", function()
  for _, sweep in ipairs(SWEEPS) do
    it(table.concat(sweep, " "), function()
      local wrong, started = {}, 0
      for seed = 1, TRIES do
        math.randomseed(seed)
        local size, description = pick(sweep.sizes)
        local tick_rate = seed % 3 == 0 and 30 or 60
        -- With a rig, these follow its clip's root motion.
        local fault = WARPED[sweep[1]]
            and attempt(sweep, data.merge({}, size), tick_rate, "humanoid")
          or attempt(sweep, size, tick_rate, false)
        if fault then table.insert(wrong, ("seed %d, %s: %s"):format(seed, description, fault)) end
        started = started + (size.started and 1 or 0)
      end
      assert(
        #wrong == 0,
        ("%d of %d:\n%s"):format(#wrong, TRIES, table.concat(wrong, "\n", 1, math.min(#wrong, 8)))
      )
      assert(started > 0, "it never started")
    end)
  end
end)

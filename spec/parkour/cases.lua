-- What each ability is for. A case has the `ability`, its `blocks`, and `play`, which also checks.
local FORWARD, SPRINT = { forward = 1 }, { forward = 1, sprint = true }
local LEAP, LONG_LEAP = { forward = 1, jump = true }, { forward = 1, sprint = true, jump = true }

local function wall(top, depth) return { { -6, 0, -2 - (depth or 4) }, { 6, top, -2 } } end
--- A millimetre further, so that a whole number of strides does not leave it to rounding.
local function past(z)
  return function(at) return at.z < z - 0.001 end
end

local function settle(stage, y)
  stage:hold({}, 0.5)
  assert(stage.hero.grounded, "it is not on the ground")
  stage:expect({ y = y }, 0.02)
end

local LADDER = { { -0.4, 0, -2.2 }, { 0.4, 4.8, -1.8 }, trigger = true, layer = "ladder" }
local TOWER = { { -1.5, 0, -5 }, { 1.5, 4, -2 }, layer = "climbable" }
local POOL = {
  { { -9, -5, -1 }, { 9, 0, 9 } },
  { { -9, -6, -30 }, { 9, -5, 9 } },
  { { -9, -5, -30 }, { 9, 0, -11 } },
  { { -9, -5, -11 }, { 9, -0.4, -1 }, trigger = true, layer = "water" },
}

-- stylua: ignore
return {
  { "covers its distance, and then runs on no faster than before", ability = "dash",
    play = function(stage)
      stage:hold_until({ horizontal = 1, dash = true }, "dash")
      stage:hold_until({}, "not dash")
      stage:expect({ x = 4.1, z = 0 }, 0.12)
      assert(stage.hero.speed < 4.01)
    end },

  { "goes level through the air, once until it lands", ability = "dash",
    play = function(stage)
      stage:hold({ jump = true }, 0.4)
      stage:hold_until({ dash = true }, "dash")
      local height = stage:at().y
      stage:hold({}, 0.15)
      stage:expect({ y = height }, 0.01)
      stage:hold_until({}, "not dash")
      stage.hero:ability("dash").cooldown = 0
      assert(stage.hero:why("dash"):find "it has to land first")
    end },

  { "passes under a bar, and gets up three metres on", ability = "roll",
    blocks = { { { -3, 0.95, -1.8 }, { 3, 3, -1.2 } } },
    play = function(stage)
      stage:hold_until({ roll = true }, "roll")
      stage:hold_until({}, "not roll")
      settle(stage, 0)
      stage:expect({ x = 0, z = -3.1 }, 0.35)
      assert(stage.hero.height > 1.79)
    end },

  { "keeps going until it is out from under a long, low roof", ability = "slide",
    blocks = { { { -3, 0.85, -14 }, { 3, 3, -5 } } },
    play = function(stage)
      stage:hold_until(SPRINT, past(-3))
      stage:hold_until({ forward = 1, crouch = true }, "slide", 0.1)
      stage:hold_until({}, "not slide")
      stage:expect({ z = -14.4 }, 0.15)
    end },

  { "goes through a window at a run, and lands running", ability = "vault",
    blocks = { wall(1, 0.4), { { -6, 2.3, -2.4 }, { 6, 4, -2 } } }, at = { 0, 0.01, 2 },
    play = function(stage)
      stage:hold_until(FORWARD, past(-0.8))
      stage:hold_until(LEAP, "vault", 0.1)
      stage:hold_until(FORWARD, "not vault")
      assert(stage:at().z < -2.9 and stage.hero.speed > 3.9)
      settle(stage, 0)
    end },

  { "clears a thin rail from a standstill against it", ability = "vault",
    blocks = { { { -6, 0.9, -2.08 }, { 6, 1.1, -2 } } },
    play = function(stage)
      stage:hold(FORWARD, 1)
      stage:hold_until(LEAP, "vault", 0.1)
      stage:hold_until({}, "not vault")
      settle(stage, 0)
      assert(stage:at().z < -2.5)
    end },

  { "gets on to a wall that is too high to jump, from an angle", ability = "mantle",
    blocks = { wall(2.3) },
    play = function(stage)
      stage.look = 30
      stage:hold_until(FORWARD, past(-1))
      stage:hold_until(LEAP, "mantle", 1)
      stage:hold_until({}, "not mantle")
      settle(stage, 2.3)
      stage:expect { z = -2.3 }
    end },

  { "goes round an outside corner and an inside one, on one push of the stick", ability = "ledge_hang",
    blocks = { { { -6, 0, -6 }, { 1, 3, -2 } }, { { 1, 0, -6 }, { 9, 3, -4 } } },
    play = function(stage)
      stage:hold(FORWARD, 0.7)
      stage:hold_until({ jump = true }, "ledge_hang", 1)
      stage:hold_until({ horizontal = 1 }, past(-3))
      stage:expect { x = 1.36, y = 1.05 }
      stage:hold_until({ horizontal = 1 }, function(at) return at.x > 3 end)
      stage:expect { y = 1.05, z = -3.64 }
      stage:hold_until(FORWARD, "not ledge_hang")
      settle(stage, 3)
      assert(stage.used.ledge_hang == 1)
    end },

  { "catches a ledge, shimmies to its end, and climbs up", ability = "ledge_hang",
    blocks = { { { -6, 0, -6 }, { 1.5, 3, -2 } }, { { 1.5, 0, -6 }, { 6, 1.5, -2 } } },
    play = function(stage)
      stage:hold(FORWARD, 0.7)
      stage:hold_until({ jump = true }, "ledge_hang", 1)
      stage:hold({}, 0.5)
      stage:expect { x = 0, y = 1.05, z = -1.63 }
      stage:hold({ horizontal = 1 }, 1.5)
      stage:expect({ x = 1.22, y = 1.05 }, 0.06)
      stage:hold_until(FORWARD, "not ledge_hang")
      settle(stage, 3)
    end },

  { "hangs from a slab with nothing under it, and drops", ability = "ledge_hang",
    blocks = { { { -6, 2.9, -6 }, { 6, 3, -0.5 } } },
    play = function(stage)
      stage:hold_until({ jump = true }, "ledge_hang", 1)
      stage:hold({}, 0.5)
      stage:expect { y = 1.05 }
      stage:hold_until({ forward = -1 }, "not ledge_hang", 0.1)
      stage:hold({}, 0.3)
      settle(stage, 0)
    end },

  { "crosses a gap that no jump would", ability = "wall_run", floor = false,
    blocks = {
      { { -4, -1, -4 }, { 4, 0, 4 } }, { { -4, -9, -40 }, { 4, 0, -16.5 } },
      { { -1.6, -3, -17 }, { -0.6, 5, -4 } },
    },
    play = function(stage)
      stage:hold_until(SPRINT, past(-3.6))
      stage:hold_until(LONG_LEAP, "wall_run", 0.5)
      assert(stage.hero.animator.ability_int_data == 1)
      stage:hold_until(SPRINT, past(-17.5))
      settle(stage, 0)
      assert(stage.used.wall_run == 1 and not stage.used.mantle)
    end },

  { "climbs a shaft from side to side", ability = "wall_jump",
    blocks = { wall(12), { { -6, 0, 0.6 }, { 6, 12, 2 } } },
    play = function(stage)
      stage.look = 2 -- so that there is a shorter way to turn about
      stage:hold(FORWARD, 0.6)
      stage:hold({ jump = true }, 0.4)
      for _ = 1, 4 do
        stage:hold {}
        stage:hold_until({ jump = true }, "wall_jump", 0.2)
        stage:hold({}, 0.36)
      end
      assert(stage:at().y > 4.5, tostring(stage:at()))
    end },

  { "is mounted at the bottom and left at the top", ability = "ladder",
    blocks = { wall(4), LADDER }, at = { 0.3, 0.01, 0 },
    play = function(stage)
      stage:hold_until(FORWARD, function(at) return at.y > 1.5 end)
      stage:hold {}
      local y = stage:at().y
      stage:hold({}, 0.5)
      stage:expect({ x = 0, y = y, z = -1.63 }, 0.02)
      stage:hold_until(FORWARD, "not ladder")
      settle(stage, 4)
    end },

  { "is mounted at the top and left at the bottom", ability = "ladder",
    blocks = { wall(4), LADDER }, at = { 0.2, 4.01, -4 }, yaw = 180,
    play = function(stage)
      stage.look = 2 -- so that there is a shorter way to turn about
      stage:hold_until({ forward = -1 }, "ladder")
      stage:hold_until({ forward = -1 }, "not ladder")
      stage:expect({ x = 0, y = 0, z = -1.6 }, 0.08)
      assert(stage.used.ladder == 1)
    end },

  { "goes round an outside corner, and over the top", ability = "free_climb",
    blocks = { TOWER },
    play = function(stage)
      stage:hold_until(FORWARD, function(at) return at.y > 1 end)
      stage:hold_until({ horizontal = 1 }, past(-3))
      stage:expect({ x = 1.86, y = 1.03 }, 0.06)
      stage:hold_until(FORWARD, "not free_climb")
      settle(stage, 4)
      assert(stage.used.free_climb == 1)
    end },

  { "crosses an inside corner, and stops where the marking does", ability = "free_climb",
    blocks = {
      wall(6), { { 1, 0, -2 }, { 3, 6, 6 } },
      { { -2, 0, -2.1 }, { 1.1, 3, 0.5 }, trigger = true, layer = "climbable" },
    },
    play = function(stage)
      stage:hold_until(FORWARD, "free_climb")
      stage:hold(FORWARD, 2)
      stage:expect({ y = 1.72 }, 0.08)
      stage:hold({ horizontal = 1 }, 2.5)
      stage:expect({ x = 0.64, z = 0.22 }, 0.08)
      stage:hold_until({ forward = -1 }, "not free_climb")
      settle(stage, 0)
    end },

  { "floats, dives, comes up and climbs out", ability = "swim", floor = false, blocks = POOL,
    play = function(stage)
      stage:hold_until(FORWARD, "swim")
      stage:hold({}, 3.5)
      stage:expect { y = -1.7 }
      assert(stage.hero.animator.ability_int_data == 1)
      stage:hold({ crouch = true }, 1)
      assert(stage:at().y < -3 and stage.hero.animator.ability_int_data == 2)
      stage:hold_until(LEAP, "not swim")
      settle(stage, 0)
      assert(stage:at().z < -11 and stage.used.swim == 1)
    end },

  { "sinks slowly while the button is held, and no longer", ability = "glide",
    blocks = { { { -2, 0, -1 }, { 2, 12, 2 } } }, at = { 0, 12.01, 0 },
    play = function(stage)
      stage:hold_until(FORWARD, function(at) return at.y < 11 end)
      stage:hold_until(LEAP, "glide", 0.1)
      stage:hold(LEAP, 1)
      local from = stage:at()
      stage:hold(LEAP, 1)
      assert(math.abs(stage.hero.vertical_speed + 1.6) < 0.01)
      stage:expect({ z = from.z - 8 }, 0.1)
      stage:hold(FORWARD, 0.3)
      assert(stage.hero:active "fall")
    end },

  { "takes off, hovers, travels and lands", ability = "fly",
    play = function(stage)
      stage:hold_until({ fly = true }, "fly")
      stage:hold(LEAP, 1)
      stage:hold({}, 2)
      assert(stage:at().y > 4 and stage:at().z < -2 and stage.hero.speed < 0.05)
      assert(math.abs(stage.hero.vertical_speed) < 0.05)
      stage:hold_until({ crouch = true }, "not fly")
      settle(stage, 0)
    end },

  { "walks round to a horse's left, mounts, steers it and dismounts", ability = "ride",
    horse = { -2, 0.01, 0 },
    play = function(stage)
      local hero, horse = stage.hero, stage.horse
      stage:hold({}, 0.1)
      stage:hold_until({ interact = true }, function() return hero.animator.ability_int_data == 2 end)
      stage:hold({ forward = 1, sprint = true }, 1.2)
      stage:hold({ forward = 1, horizontal = 1 }, 0.8)
      assert(stage:at(horse).z < -8 and stage:at(horse).x > -1.5)
      assert(hero.position:distance(horse.position + horse.up * 0.7) < 0.02)
      stage:hold_until({ interact = true }, "not ride")
      stage:hold({}, 1)
      settle(stage, 0)
      assert(horse.speed < 0.1 and not horse:active "steed")
    end },

  { "throws it back from a bumper, whatever its input", ability = "knock_back",
    blocks = { { { -1, 0, -4 }, { 1, 2, -2 }, trigger = true, layer = "bumper" } },
    play = function(stage)
      stage:hold_until(FORWARD, "knock_back")
      stage:hold_until(FORWARD, "not knock_back")
      assert(stage:at().z > 1)
    end },

  { "throws it on to a high place", ability = "launch_pad",
    blocks = {
      { { -1, 0, -3 }, { 1, 0.2, -1 }, trigger = true, layer = "launch_pad",
        surface = { velocity = { 0, 12, -4 } } },
      { { -6, 0, -14 }, { 6, 5, -6 } },
    },
    play = function(stage)
      stage:hold_until(FORWARD, "launch_pad")
      stage:hold({}, 2)
      settle(stage, 5)
      assert(stage.used.launch_pad == 1)
    end },
}

-- Cases like those of cases.lua, for the humanoid's abilities. With `conveyor = false`, a case is
-- about a place, which a conveyor does not carry along. With `props`, it needs the physics engine.
local FORWARD = { forward = 1 }

local CLIFF = { { { -4, 0, -2 }, { 4, 3, 4 } } }
local ITEMS = { items = { { name = "bow" }, { name = "sword" } } }

local function pressing(ability, input)
  return {
    "starts and ends",
    ability = ability,
    hero = ITEMS,
    play = function(stage)
      stage:hold(input, 0.3)
      stage:hold({}, 0.7)
    end,
  }
end

local function calling(name, call)
  return {
    "starts and ends",
    ability = name,
    play = function(stage)
      stage:hold({ forward = 1, jump = true }, 0.2)
      stage.hero.dead = true
      stage:hold({}, 1)
      if call then stage.hero:start(name) end
      stage:hold({}, 0.5)
    end,
  }
end

local function adding(ability) return { add_abilities = { ability } } end

local POST = { { { -0.1, 0, -4.1 }, { 0.1, 1, -3.9 }, name = "post" } }

local function circling(name)
  return function(stage)
    stage.hero:ability(name).target = stage.world:find "post"
    stage:hold({ horizontal = 1 }, 1)
  end
end

--- A cube just ahead of the hero, at rest on whatever it stands on.
local function add_prop(stage, size, mass)
  local hero = stage.hero
  local center = hero.position + { 0, size / 2 - 0.005, -0.6 - size / 2 }
  stage.world:box {
    center = center,
    size = { size, size, size },
    mass = mass,
    velocity = hero.platform_velocity,
  }
end

-- stylua: ignore
return {
  { "is held, tapped and steered", ability = "jump",
    hero = { add_abilities = { { "jump", apex_gravity = 0.5, fall_gravity = 2 } } },
    play = function(stage)
      stage:hold({ jump = true }, 1.3)
      stage:hold(FORWARD, 0.3)
      stage:hold { forward = 1, jump = true }
      stage:hold({ horizontal = 1 }, 0.8)
    end },

  { "is late off a cliff, and made again in the air", ability = "jump", blocks = CLIFF, at = { 0, 3.01, 0 },
    hero = { add_abilities = { { "jump", air_jumps = 1 } } },
    play = function(stage)
      stage:hold_until(FORWARD, function() return stage.hero.air_time > 0.05 end)
      stage:hold({ jump = true }, 0.6)
      stage:hold {}
      stage:hold({ jump = true }, 1.6)
    end },

  { "meets a ceiling and a wall", ability = "jump",
    blocks = { { { -4, 2.4, -4 }, { 4, 3, 4 } }, { { -4, 0, -3 }, { 4, 2.4, -2 } } },
    play = function(stage)
      stage:hold({ forward = 1, horizontal = 0.3 }, 0.3)
      stage:hold({ forward = 1, horizontal = 0.3, jump = true }, 0.8)
    end },

  { "reaches its terminal speed, and lands", ability = "fall", blocks = CLIFF, at = { 0, 3.01, 0 },
    hero = { terminal_speed = 5 },
    play = function(stage) stage:hold(FORWARD, 1.8) end },

  { "starts, turns about and stops", ability = { "quick_start", "quick_turn", "quick_stop" },
    play = function(stage)
      stage:hold(FORWARD, 1)
      stage:hold({ forward = -1 }, 1)
      stage:hold({}, 0.7)
    end },

  { "fidgets", ability = "idle", hero = { add_abilities = { { "idle", delay = 0.3 } } },
    play = function(stage) stage:hold({}, 0.6) end },

  { "walks up to a lever, and works it", ability = "interact",
    blocks = {
      { { -2, 0, -2 }, { 2, 2, 2 }, trigger = true, layer = "interactable",
        surface = { stand_at = { 1, 0, -1 }, yaw = 70 } },
    },
    play = function(stage)
      stage:hold_until({ interact = true }, "interact")
      stage:hold_until({}, "not interact")
      stage:expect { x = 1, z = -1 }
    end },

  { "goes to a place and a heading", ability = "move_towards",
    play = function(stage)
      local mover = stage.hero:ability "move_towards"
      mover.destination, mover.yaw = stage.frame:to_world { 2, 0, -1 }, 120
      assert(stage.hero:start(mover))
      stage:hold_until({}, "not move_towards")
      stage:expect { x = 2, z = -1 }
    end, conveyor = false },

  -- The navmesh has no moving floors, so this is all that it can do alike on one.
  { "lands, and then finds no way to a place with no floor", ability = "navigate",
    play = function(stage)
      local navigate = stage.hero:ability "navigate"
      navigate.destination = { 9000, 0, 0 }
      stage:hold({ jump = true }, 0.2)
      assert(stage.hero:start(navigate))
      stage:hold_until({}, "not navigate")
      assert(navigate.outcome == "unreachable")
    end },

  { "leans into a zone's pull", ability = "align_to_gravity_zone",
    blocks = { { { -9, -1, -30 }, { 9, 9, -1 }, trigger = true, layer = "gravity",
      surface = { pull = { 0.3, -1, 0 } } } },
    play = function(stage)
      stage:hold(FORWARD, 0.8)
      stage:hold({ jump = true }, 1.2)
    end },

  { "walks and jumps", ability = "align_to_ground", hero = { add_abilities = { "align_to_ground" } },
    play = function(stage)
      stage.hero:start "align_to_ground"
      stage:hold(FORWARD, 0.4)
      stage:hold({ jump = true }, 1.2)
    end },

  { "drops through a plank", ability = "drop_through", conveyor = false,
    hero = { add_abilities = { { "drop_through", stick = 0, action = "crouch" } } },
    blocks = { { { -2, 0.6, -2 }, { 2, 0.7, 2 }, one_way = true } },
    play = function(stage)
      stage:hold({ jump = true }, 1.2)
      stage:hold({ crouch = true }, 0.1)
      stage:hold({}, 0.8)
    end },

  { "leans into a crate", ability = "push", props = true,
    play = function(stage)
      add_prop(stage, 1.2, 50)
      stage:hold(FORWARD, 1.5)
      stage:hold({}, 0.5)
    end },

  { "lifts a crate, walks and throws it", ability = "carry", props = true,
    play = function(stage)
      add_prop(stage, 0.5, 10)
      stage:hold({ carry = true }, 0.8)
      stage:hold(FORWARD, 0.8)
      stage:hold({ use = true }, 0.6)
    end },

  { "faces a post", ability = "rotate_towards", blocks = POST, hero = adding "rotate_towards",
    play = circling "rotate_towards" },
  { "circles a post", ability = "target_orbit", blocks = POST, hero = adding "target_orbit",
    play = circling "target_orbit" },
  { "keeps to eight headings", ability = "restrict_rotation",
    hero = adding { "restrict_rotation", enabled = false },
    play = function(stage)
      stage.hero:ability("restrict_rotation").enabled = true
      stage:hold({ forward = 1, horizontal = 0.6 }, 0.7)
    end },
  { "stops at a side", ability = "restrict_position", conveyor = false,
    hero = adding { "restrict_position", min_z_position = -1, enabled = false },
    play = function(stage)
      local bounds = stage.hero:ability "restrict_position"
      bounds.body, bounds.enabled = stage.frame, true
      stage:hold({ forward = 1, horizontal = 0.3 }, 1)
    end },
  { "stands at a wall", ability = "stop_movement_animation",
    blocks = { { { -4, 0, -2 }, { 4, 3, -1.03 } } }, hero = adding "stop_movement_animation",
    play = function(stage) stage:hold(FORWARD, 1) end },

  calling "die",
  calling("revive", true),
  -- Only in flight, as no two tumbles are alike. spec/physics/ragdoll_spec.lua has one ride a deck.
  {
    "is thrown",
    ability = "ragdoll",
    props = true,
    hero = { rig = "humanoid" },
    play = function(stage)
      stage:hold({ forward = 1, jump = true }, 0.15)
      stage.hero:start "ragdoll"
      stage:hold({}, 0.3)
    end,
  },
  pressing("speed_change", { forward = 1, sprint = true }),
  pressing("height_change", { forward = 1, crouch = true }),
  pressing("aim", { horizontal = 1, aim = true }),
  pressing("use", { use = true }),
  pressing("reload", { reload = true }),
  pressing("equip_next", { equip_next = true }),
  pressing("equip_previous", { equip_previous = true }),
}

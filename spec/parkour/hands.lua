-- Measures how far a character's drawn wrists are from the things that they hold.
local hands = {}

local SEARCH = 0.5 -- metres

--- From a point to the nearest solid; or to a ladder's plane, as its rungs need not be solid.
local function gap_at(hero, point)
  if hero:playing() == "ride" then return 0 end -- reins have no shape
  local gap = SEARCH
  for _, hit in ipairs(hero.world:overlap_sphere(point, SEARCH)) do
    gap = math.min(gap, hit.point:distance(point))
  end
  local ladder = hero.carrier
  if not (hero:ability "ladder" and hero:active "ladder" and ladder and ladder.trigger) then
    return gap
  end
  return math.min(gap, math.abs(ladder:to_local(point).z))
end

--- Call its `tick` after each step. `worst` is the most metres that a hand which had arrived was from
--- its hold or from any surface, and `held` is the seconds for which some hand had.
function hands.watch(hero)
  local watch = { worst = 0, held = 0 }
  function watch.tick()
    local holds = false
    for _, limb in ipairs { "hand_l", "hand_r" } do
      local point, arrived = hero:reaching(limb)
      if arrived then
        local wrist = hero:drawn_joint(limb)
        local miss = math.max(wrist:distance(point), gap_at(hero, wrist))
        if miss > watch.worst then
          watch.worst, watch.worst_at = miss, ("%s on tick %d"):format(hero:playing(), hero.tick)
        end
        holds = true
      end
    end
    if holds then watch.held = watch.held + hero.world.dt end
  end
  return watch
end

return hands

-- What common tools call a humanoid's joints. Each naming is a function of a joint's part, its number
-- within that part, and its side: "l", "r" or nil.
local SIDES = { l = "Left", r = "Right" }
local FINGERS = { thumb = 0, index = 1, middle = 2, ring = 3, little = 4 }

local function capital(word) return (word:gsub("^.", string.upper)) end

local function words(text)
  local map = {}
  for part, name in text:gmatch "(%S+)=(%S+)" do
    map[part] = name
  end
  return map
end

local MIXAMO = words [[hips=Hips spine=Spine neck=Neck head=Head shoulder=Shoulder upper_arm=Arm
  forearm=ForeArm hand=Hand thigh=UpLeg shin=Leg foot=Foot toe=ToeBase little=Pinky]]
local UNREAL = words [[hips=pelvis shoulder=clavicle upper_arm=upperarm forearm=lowerarm shin=calf
  toe=ball little=pinky]]
local BIPED = words [[hips=Pelvis shoulder=Clavicle upper_arm=UpperArm shin=Calf toe=Toe0]]
local UNITY = words [[upper_arm=UpperArm forearm=LowerArm thigh=UpperLeg shin=LowerLeg toe=Toes]]
local ANATOMY = words [[hips=pelvis shoulder=collar upper_arm=shoulder forearm=elbow hand=wrist
  thigh=hip shin=knee foot=ankle toe=foot]]
local ACCLAIM = words [[shoulder=clavicle upper_arm=humerus forearm=radius hand=wrist thigh=femur
  shin=tibia toe=toes]]

return {
  mixamo = function(part, number, side)
    local name = MIXAMO[part] or capital(part)
    if FINGERS[part] then return ("mixamorig:%sHand%s%d"):format(SIDES[side], name, number) end
    return "mixamorig:" .. (SIDES[side] or "") .. name .. (number > 1 and number - 1 or "")
  end,
  unreal = function(part, number, side)
    local counted = FINGERS[part] or part == "spine" or part == "neck" or part:find "twist"
    local name = (UNREAL[part] or part) .. (counted and ("_%02d"):format(number) or "")
    return name .. (side and "_" .. side or "")
  end,
  rigify = function(part, number, side, place_in_trunk)
    if place_in_trunk then
      return "DEF-spine" .. (place_in_trunk > 0 and (".%03d"):format(place_in_trunk) or "")
    end
    local name = FINGERS[part] and ("f_%s.%02d"):format(part, number) or part:gsub("_twist", "")
    local suffix = (part:find "twist" or not side) and (".%03d"):format(number) or ""
    return "DEF-" .. name .. (side and "." .. side:upper() or "") .. suffix
  end,
  biped = function(part, number, side)
    local name = FINGERS[part] and "Finger" .. FINGERS[part] or BIPED[part] or capital(part)
    return "Bip01 "
      .. (side and side:upper() .. " " or "")
      .. name
      .. (number > 1 and number - 1 or "")
  end,
  unity = function(part, number, side)
    return ("J_Bip_%s_%s%s"):format(
      (side or "c"):upper(),
      UNITY[part] or capital(part),
      (FINGERS[part] or number > 1) and number or ""
    )
  end,
  anatomy = function(part, number, side)
    return (side and SIDES[side]:lower() .. "_" or "") .. (ANATOMY[part] or part) .. number
  end,
  acclaim = function(part, number, side)
    return (side or "") .. (ACCLAIM[part] or part) .. (number > 1 and number or "")
  end,
}

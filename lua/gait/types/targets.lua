---@meta

---@alias gait.Limb "hand_l"|"hand_r"|"foot_l"|"foot_r"

---@class gait.ReachOptions
---@field offset? gait.VecLike in the target's frame
---@field rotation? gait.Quat likewise, from pointing along -Z with the palm or the sole down
---@field fade? number seconds
---@field pull? number metres by which the drawn body may be moved

---@class gait.WarpOptions
---@field from? number a phase
---@field to? number
---@field seconds? number for a clock in place of the clip
---@field phase? number at which that clock starts
---@field through? { [1]: number, [2]: gait.VecLike }[] phases, and points in the target's frame
---@field offset? gait.VecLike in the target's frame
---@field distance? number metres short of the target
---@field face? boolean
---@field yaw? number
---@field limit? number metres
---@field max_speed? number m/s

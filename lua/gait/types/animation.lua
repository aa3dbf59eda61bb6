---@meta

---@class gait.RigOptions
---@field [1]? string a shipped rig, or a file
---@field file? string
---@field scale? number metres per unit of the file
---@field yaw? number degrees to turn it right, if it does not face +Z
---@field root? string the joint that root motion is extracted from
---@field clips? (string|{ file: string, name: string?, joints: table<string, string>? })[]
---@field props? { file: string, joint: string, position: gait.VecLike?, rotation: gait.Quat?, scale: number? }[]

---@class gait.Transition
---@field to string
---@field from? string|string[]
---@field when? string such as "grounded and speed > 0.5"
---@field fade? number seconds
---@field phase? number
---@field sync? boolean
---@field restart? boolean

---@class gait.AnimatorOptions
---@field name? string
---@field summary? string
---@field states table[] each { name, motion, settings... }
---@field transitions? gait.Transition[] highest priority first
---@field layers? table[]
---@field parameters? string[] your own
---@field smoothing? table<string, number> seconds, by parameter
---@field feet? (string|table)[] two or four ankles
---@field ik? boolean|{ reach: number }

---@meta

---@alias gait.LayerCosts table<string, number> what a metre on each layer is worth; math.huge forbids it

---@alias gait.NoPath "unreachable"|"no_floor_at_start"|"no_floor_at_end"|"too_far"|"other_gravity"

---@class gait.Path
---@field [integer] gait.Vec from the character to the destination
---@field links table<integer, string> the move from that point to the next, unless it is a walk

---@class gait.NavmeshEdge
---@field from gait.Vec
---@field to gait.Vec
---@field boundary boolean it is a wall or a ledge, and not between two polygons

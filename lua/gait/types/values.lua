---@meta
-- Vectors, rotations and the maths of headings.

--- An immutable vector, in metres or whatever unit its use gives.
---@class gait.Vec
---@field x number
---@field y number
---@field z number
---@operator add(gait.VecLike): gait.Vec
---@operator sub(gait.VecLike): gait.Vec
---@operator mul(number): gait.Vec
---@operator div(number): gait.Vec
---@operator unm: gait.Vec
---@field length fun(self: gait.Vec): number
---@field unit fun(self: gait.Vec): gait.Vec zero stays zero
---@field dot fun(self: gait.Vec, other: gait.VecLike): number
---@field cross fun(self: gait.Vec, other: gait.VecLike): gait.Vec
---@field distance fun(self: gait.Vec, other: gait.VecLike): number
---@field angle fun(self: gait.Vec, other: gait.VecLike): number degrees, from 0 to 180
---@field flatten fun(self: gait.Vec, normal: gait.VecLike): gait.Vec without its part along the normal
---@field lerp fun(self: gait.Vec, other: gait.VecLike, fraction: number): gait.Vec
---@field unpack fun(self: gait.Vec): number, number, number

---@alias gait.VecLike gait.Vec|number[]|{ x: number, y: number, z: number }

--- A point, a body or a character.
---@alias gait.Target gait.VecLike|gait.Body|gait.Character

--- An immutable rotation. `a * b` turns by b and then a; `a * vector` turns the vector.
---@class gait.Quat
---@field x number
---@field y number
---@field z number
---@field w number
---@operator mul(gait.Quat): gait.Quat
---@operator mul(gait.VecLike): gait.Vec
---@field inverse fun(self: gait.Quat): gait.Quat

--- An immutable curve through points, measured in metres along it.
---@class gait.Spline
---@field length number
---@field closed boolean
---@field straight boolean
---@field points gait.Vec[] a new list of those that it was made from
---@field at fun(self: gait.Spline, distance: number): gait.Vec, gait.Vec a point and a unit tangent
---@field at_xyz fun(self: gait.Spline, distance: number): number, number, number, number, number, number
---@field nearest fun(self: gait.Spline, x: number|gait.VecLike, y?: number, z?: number): number a distance along it

---@class gait.SplineOptions
---@field closed? boolean by default, whether the last point is the first
---@field straight? boolean

--- A layer's name, a list of names, all but some, or "all".
---@alias gait.Layers string|string[]|{ except: string|string[] }

--- Headings, in degrees. Positive turns right.
---@class gait.Yaw
---@field wrap fun(degrees: number): number into (-180, 180]
---@field delta fun(from: number, to: number): number the short way; exactly opposite turns right
---@field of_input fun(x: number, y: number): number where a stick points; 0 is forward
---@field rotate fun(x: number, y: number, degrees: number): number, number a stick, turned to the right
---@field toward fun(from: number, to: number, max_turn: number): number turned by at most `max_turn` degrees
---@field smooth fun(from: number, to: number, time: number, dt: number): number as gait.smooth, the short way

--- As Lua's, in radians, but bit-identical on every processor. Scripts' `math` has these.
---@class gait.Math
---@field sin fun(x: number): number
---@field cos fun(x: number): number
---@field tan fun(x: number): number
---@field asin fun(x: number): number
---@field acos fun(x: number): number
---@field atan fun(y: number, x?: number): number
---@field exp fun(x: number): number
---@field log fun(x: number, base?: number): number
---@field pow fun(base: number, exponent: number): number

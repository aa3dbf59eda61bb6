/* The motor's small lengths, in metres, from the least up. Each must stay above the one before it:
 * a test has to let pass what the work before it may have left. */
#pragma once

/* How far a solution may be inside a plane. It is above the rounding of a contact. */
#define SOLVER_TOLERANCE 2e-5f

/* The skin touches a plane when their separation is below this. */
#define TOUCH 1e-4f

/* How far off a solved position may be, as the planes at edges are only tangents. See TANGENT_SPAN.
 */
#define POSITION_ERROR 2e-4f

/* An overlap of the skin that depenetration leaves alone. No substep ends deeper than this. */
#define NUDGE_TOLERANCE 3e-4f

/* The same for stage 1, which must find nothing to do for a character that has only moved. */
#define RECOVERY_TOLERANCE 7e-4f

/* Ground that is this near still supports a character. */
#define SUPPORT_RANGE 1e-3f

/* A step may be this much higher than step_height, so that one of just that height is climbed. */
#define STEP_TOLERANCE 1e-3f

/* The separation that is kept from every surface, so that none of the above puts the shape inside
 * one. A motor that is `tight` has had to give it up, and has the second instead. */
#define SKIN 0.005f
#define TIGHT_SKIN (-TOUCH)

/* A wall that is this near is reported as touched. */
#define WALL_RANGE 0.01f

/* A tangent is collected again this far to the side. For a person, it is 0.14 mm off by then. */
#define TANGENT_SPAN 0.01f

/* Planes are collected for all that is this near to the skin, and so they also hold for positions
 * this near. A wider margin would need fewer iterations, but more triangles in each. */
#define CONTACT_MARGIN 0.02f

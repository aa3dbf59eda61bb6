-- Written by raise.lua.
return {
  scenes = {
    adventure = "e37af92d1b93f635",
    align_to_ground = "5987c48a9d5c5a2f",
    course = "b504d2339622746b",
    four_legged = "a386949b75625cd0",
    parkour = "8dc63498d2263b78",
    planets = "63b35da515c1491c",
    playground = "06cf17ee12a9df04",
    pseudo3d = "6d902a23e6d3b70e",
    quick_stop = "19ddaeaf544af2ae",
    rigs = "ddbdb68da0cee210",
    rpg = "d7650f37a9305e8d",
    top_down = "271dd6b14e7a26a7",
  },
  version = 1,
}

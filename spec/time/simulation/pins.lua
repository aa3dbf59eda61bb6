-- Written by raise.lua.
return {
  scenes = {
    adventure = "497a785f9f1b6bca",
    align_to_ground = "6e5e3431bc354d26",
    course = "f9447b98eb6651de",
    four_legged = "97fde19fd382bd91",
    parkour = "11c5359cd508f1a3",
    planets = "800ce16bb3658ede",
    playground = "4469c3e71d7cd633",
    pseudo3d = "2dea3ec1380ecf24",
    quick_stop = "e2eb570344db36e7",
    rigs = "0ae288699f6ffa5c",
    rpg = "d7c82394d41e1aea",
    top_down = "83e9bb0d97ee26e4",
  },
  version = 2,
}

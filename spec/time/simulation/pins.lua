-- Written by raise.lua.
return {
  scenes = {
    adventure = "c6c9abc1882f71d3",
    align_to_ground = "2a6d24677630b4bb",
    cameras = "2541ac3e8c615961",
    course = "a645dab5a30194f0",
    four_legged = "986f907edf92f18f",
    parkour = "6cc9c7bb4831cdd8",
    planets = "95f01483736f549d",
    playground = "d27f4b9505a4eb5c",
    props = "b71a8bc00da2f453",
    pseudo3d = "97de5a7ce321953a",
    quick_stop = "a161fdcf592b7aa7",
    rigs = "db7a350ec592a183",
    rpg = "810ddbf17194dae8",
    top_down = "4db0f8bc91958242",
  },
  version = 5,
}

-- Written by raise.lua.
return {
  scenes = {
    adventure = "70d27c6619a420d1",
    align_to_ground = "6f17bbbb66765153",
    course = "5366b890c8205321",
    four_legged = "5d791fd407cd2863",
    parkour = "71c18ee838b3d037",
    planets = "892b78ab5232d414",
    playground = "55e52a5e3bd14222",
    pseudo3d = "f930a1204b1dcbb8",
    quick_stop = "37063cfd697d9369",
    rigs = "0db699e3bd31169f",
    rpg = "6d128123837758f1",
    top_down = "f47340df24828e6f",
  },
  version = 3,
}

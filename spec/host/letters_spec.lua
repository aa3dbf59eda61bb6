local letters = require "gait.tools.letters"

describe("wrapped text", function()
  it("breaks at the last space that fits, or else within a word", function()
    assert.same({ "one two", "three" }, letters.wrap("one two three", 7))
    assert.same({ "one", "abcdefg", "hi jk" }, letters.wrap("one   abcdefghi jk", 7))
    assert.same({ "  one", "two" }, letters.wrap("\tone\r\n\ntwo", 7))
  end)

  it("counts letters in UTF-8, and bytes in anything else", function()
    assert.same({ "é€é", "€" }, letters.wrap("é€é€", 3))
    assert.same({ "\xffab", "c" }, letters.wrap("\xffabc", 3))
  end)
end)

/* OBJ and MTL. Gait reads them itself: snapshots know a mesh by the exact floats of its corners,
 * and each OBJ library rounds decimals in a way of its own. */
#pragma once

#include "import/importer_cxx.h"

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace obj {

using Text = std::string_view;

/* The statements of a file, one by one, whatever its line breaks, blanks and letter case. */
class Statements {
  public:
    /* Throws unless the bytes are text. They are tidied where they lie, and words point into them.
     */
    explicit Statements(Bytes file);

    /* Moves to the next statement; false at the end of the file. */
    bool next();

    Text keyword() const { return first_word; } /* in lower case */
    Text rest() const { return words; }         /* with single spaces between its words */
    Text take_word();                           /* empty once there are no more */
    size_t line() const { return first_line; }

  private:
    char *in;
    Text first_word, words;
    size_t first_line = 0, lines_read = 0;
};

/* The same bits in every locale and on every system. Nothing unless the whole word is a number. */
std::optional<float> number_of(Text word);

struct Material {
    ModelMaterial surface = material_default();
    vec2s uv_scale = {{1, 1}}, uv_offset = {{0, 0}};
    std::string image;
    std::optional<float> opacity, transparency;
    bool has_alpha_map = false;
};

using Materials = std::map<std::string, Material, std::less<>>;

/* Adds those of the files that an `mtllib` statement names. A missing file adds none. Returns the
 * name of the last. */
Text read_libraries(Importer *importer, Text names, Materials &materials);

/* Adds it to the model, with its image. */
void add_material(Importer *importer, const Material &material);

} // namespace obj

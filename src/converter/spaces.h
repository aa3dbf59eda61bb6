/* Puts every node into metres with +Y up, as a glTF exporter does. One transform above the scene
 * would place things rightly, but leave each node with the wrong axes and size of its own. */
#pragma once

#include "converter/nodes.h"

/* From a node's coordinates in the file to those in glTF. */
struct Space {
    aiMatrix3x3t<double> axes; /* only swaps and negates */
    double metres = 1;         /* in one unit */
};

Matrix matrix_of(const Space &space);

class Spaces {
  public:
    Spaces(const Document &document, const Nodes &nodes);

    /* no_parent gives the scene's. */
    const Space &of(int node) const { return node == no_parent ? scene : spaces[node]; }

  private:
    Space scene;
    std::vector<Space> spaces;
};

/* A transform from `own` to `parent`, as glTF has it. */
Trs convert_transform(const Trs &local, const Space &parent, const Space &own);

/* The scene's nodes, and FBX's rule for their transforms. */
#pragma once

#include "converter/document.h"

#include <assimp/scene.h>

using Vector = aiVector3t<double>;
using Matrix = aiMatrix4x4t<double>;
using Quaternion = aiQuaterniont<double>;

constexpr double radians_per_degree = 3.14159265358979323846 / 180;

/* Scales, then rotates, then translates. */
struct Trs {
    Vector translation;
    Quaternion rotation;
    Vector scale;
};

Matrix matrix_of(const Trs &parts);

/* Shear is lost. */
Trs decompose(const Matrix &matrix);

inline Matrix inverse(Matrix matrix) { return matrix.Inverse(); }

/* The parts of a node's transform that do not move. */
class Pivots {
  public:
    explicit Pivots(const Properties &properties);

    /* The whole transform, from the three parts that assimp gives. */
    Trs apply(Trs local) const;

    /* Whether turning the node also moves its origin. */
    bool swings() const;

  private:
    Vector rotation_offset, rotation_pivot, scaling_offset, scaling_pivot;
    Quaternion pre_rotation, inverse_post_rotation;
    Vector rest_scale;
};

constexpr int no_parent = -1;

/* All in the file's own axes and unit. */
struct Node {
    const aiNode *source;
    const FbxNode *fbx;
    int parent; /* an earlier node, or no_parent */
    Pivots pivots;
    Trs rest;
    Matrix world;
    Matrix geometric; /* moves its meshes, but not its children */
};

struct Nodes {
    std::vector<Node> list;
    std::map<std::string, int> by_name; /* as assimp has it */
};

Nodes read_nodes(const aiScene &scene, const Document &document);

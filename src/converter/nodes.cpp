#include "converter/nodes.h"

#include <stdexcept>

namespace {

Vector vector_of(const Properties &properties, const char *name, double otherwise = 0) {
    auto found = properties.find(name);
    if (found == properties.end() || found->second.numbers.size() < 3) return Vector(otherwise);
    const std::vector<double> &numbers = found->second.numbers;
    return {numbers[0], numbers[1], numbers[2]};
}

/* Degrees about X, then Y, then Z, whatever the node's rotation order. */
Quaternion rotation_of(const Properties &properties, const char *name) {
    Vector angles = vector_of(properties, name) * radians_per_degree;
    return Quaternion({0, 0, 1}, angles.z) * Quaternion({0, 1, 0}, angles.y) *
           Quaternion({1, 0, 0}, angles.x);
}

/* assimp puts a mirroring on axes of its own choice, and turns the rotation to suit. */
void restore_signs(Trs &local, Vector signs) {
    Vector flips;
    for (unsigned i = 0; i < 3; i++) flips[i] = local.scale[i] * signs[i] < 0 ? -1 : 1;
    if (flips.x + flips.y + flips.z != -1) return; /* only two flips make a half turn */
    local.scale = local.scale.SymMul(flips);
    local.rotation = local.rotation * Quaternion(0, flips.x > 0, flips.y > 0, flips.z > 0);
}

void add_children(Nodes &nodes, const aiNode &source, int parent, const Document &document) {
    for (unsigned i = 0; i < source.mNumChildren; i++) {
        const aiNode &child = *source.mChildren[i];
        auto found = document.nodes.find(child.mName.C_Str());
        if (found == document.nodes.end()) throw std::runtime_error("a node's name is unreadable");
        const Properties &properties = found->second.properties;

        Pivots pivots(properties);
        Trs rest = pivots.apply(decompose(child.mTransformation));
        Matrix world =
            (parent == no_parent ? Matrix() : nodes.list[parent].world) * matrix_of(rest);
        Trs geometric = {vector_of(properties, "GeometricTranslation"),
                         rotation_of(properties, "GeometricRotation"),
                         vector_of(properties, "GeometricScaling", 1)};
        int index = int(nodes.list.size());
        nodes.list.push_back(
            {&child, &found->second, parent, pivots, rest, world, matrix_of(geometric)});
        nodes.by_name.emplace(found->first, index);
        add_children(nodes, child, index, document);
    }
}

} // namespace

/* assimp's own constructor scales after it rotates. */
Matrix matrix_of(const Trs &parts) {
    const auto &[translation, rotation, scale] = parts;
    Matrix moved, scaled;
    return Matrix::Translation(translation, moved) * Matrix(rotation.GetMatrix()) *
           Matrix::Scaling(scale, scaled);
}

Trs decompose(const Matrix &matrix) {
    Trs parts;
    matrix.Decompose(parts.scale, parts.rotation, parts.translation);
    parts.rotation.Normalize();
    return parts;
}

Pivots::Pivots(const Properties &properties)
    : rotation_offset(vector_of(properties, "RotationOffset")),
      rotation_pivot(vector_of(properties, "RotationPivot")),
      scaling_offset(vector_of(properties, "ScalingOffset")),
      scaling_pivot(vector_of(properties, "ScalingPivot")),
      rest_scale(vector_of(properties, "Lcl Scaling", 1)) {
    if (property_number(properties, "RotationActive", 0) == 0) return;
    pre_rotation = rotation_of(properties, "PreRotation");
    inverse_post_rotation = rotation_of(properties, "PostRotation").Conjugate();
}

/* T Roffset Rpivot Rpre R Rpost^-1 Rpivot^-1 Soffset Spivot S Spivot^-1 */
Trs Pivots::apply(Trs local) const {
    restore_signs(local, rest_scale);
    Quaternion rotation = pre_rotation * local.rotation * inverse_post_rotation;
    Vector arm =
        scaling_offset + scaling_pivot - local.scale.SymMul(scaling_pivot) - rotation_pivot;
    return {local.translation + rotation_offset + rotation_pivot + rotation.GetMatrix() * arm,
            rotation, local.scale};
}

bool Pivots::swings() const {
    return rotation_pivot != Vector() || scaling_offset != Vector() || scaling_pivot != Vector();
}

Nodes read_nodes(const aiScene &scene, const Document &document) {
    Nodes nodes;
    add_children(nodes, *scene.mRootNode, no_parent, document);
    return nodes;
}

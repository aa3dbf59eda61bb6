#include "converter/spaces.h"

#include <algorithm>
#include <cmath>
#include <stdexcept>

namespace {

using Axes = aiMatrix3x3t<double>;

Axes z_up_to_y_up() { return {1, 0, 0, 0, 0, 1, 0, -1, 0}; }
Axes times(double factor) { return {factor, 0, 0, 0, factor, 0, 0, 0, factor}; }

/* FBX states its own axes, and its unit in centimetres. */
Space scene_space(const Properties &settings) {
    static const char *const names[3][2] = {
        {"CoordAxis", "CoordAxisSign"}, {"UpAxis", "UpAxisSign"}, {"FrontAxis", "FrontAxisSign"}};
    Space space = {times(0), property_number(settings, "UnitScaleFactor", 1) / 100};
    for (unsigned to = 0; to < 3; to++) {
        double from = property_number(settings, names[to][0], to);
        if (from == 0 || from == 1 || from == 2)
            space.axes[to][int(from)] =
                std::copysign(1, property_number(settings, names[to][1], 1));
    }
    if (space.axes.Determinant() == 0 || !std::isnormal(float(space.metres)) || space.metres < 0)
        throw std::runtime_error("its axes or its unit make no sense");
    return space;
}

std::vector<bool> find_armatures(const Nodes &nodes) {
    std::vector<bool> armatures(nodes.list.size());
    for (const Node &node : nodes.list)
        if (node.fbx->is_bone && node.parent != no_parent) armatures[node.parent] = true;
    return armatures;
}

bool is_upright(const Trs &transform) {
    constexpr double min_cosine = 0.99;
    return transform.rotation.GetMatrix().b2 > min_cosine;
}

/* 0 if an axis has a scale of 1. */
double distance_from_unscaled(const Trs &transform) {
    auto distance = [](double scale) { return std::fabs(std::log(std::fabs(scale))); };
    const Vector &scale = transform.scale;
    return std::min({distance(scale.x), distance(scale.y), distance(scale.z)});
}

/* Blender leaves an object in its own space, unless Apply Transform is ticked. The file does not
 * say which, so the topmost objects vote for the reading that leaves them upright and unscaled. */
bool has_applied_transform(const Nodes &nodes, const std::vector<bool> &armatures,
                           const Space &scene, const Space &blender) {
    constexpr double tolerance = 1e-4;
    int votes = 0;
    for (size_t i = 0; i < nodes.list.size(); i++) {
        const Node &node = nodes.list[i];
        if (node.parent != no_parent || armatures[i]) continue;
        Trs plain = convert_transform(node.rest, scene, blender);
        Trs applied = convert_transform(node.rest, scene, scene);
        double gain = distance_from_unscaled(plain) - distance_from_unscaled(applied);
        /* No one turns an object by just the axes' quarter turn, and scales it by just the unit. */
        if (gain < -tolerance && is_upright(plain) && plain.scale.Equal(Vector(1), tolerance))
            return false;
        votes += is_upright(applied) - is_upright(plain) + (gain > tolerance) - (gain < -tolerance);
    }
    return votes > 0;
}

} // namespace

Matrix matrix_of(const Space &space) { return Matrix(space.axes * times(space.metres)); }

Spaces::Spaces(const Document &document, const Nodes &nodes)
    : scene(scene_space(document.settings)) {
    /* Every space has the scene's handedness, so that a rotation stays a rotation. */
    Axes hand = times(scene.axes.Determinant());
    std::vector<bool> armatures = find_armatures(nodes);
    /* An exporter that changes the up axis turns only the topmost nodes. */
    Space authored = scene;
    if (document.is_from_blender)
        authored = {z_up_to_y_up() * hand, 1};
    else if (property_number(document.settings, "OriginalUpAxis", -1) == 2)
        authored.axes = z_up_to_y_up() * hand;
    bool applied =
        document.is_from_blender && has_applied_transform(nodes, armatures, scene, authored);

    for (size_t i = 0; i < nodes.list.size(); i++) {
        if (nodes.list[i].fbx->is_bone)
            spaces.push_back({hand, authored.metres}); /* a bone's axes are its rigger's choice */
        else
            spaces.push_back(applied && !armatures[i] ? scene : authored);
    }
}

Trs convert_transform(const Trs &local, const Space &parent, const Space &own) {
    Axes from_own = Axes(own.axes).Transpose();
    Axes scale = own.axes * Axes(local.scale.x, 0, 0, 0, local.scale.y, 0, 0, 0, local.scale.z) *
                 from_own * times(parent.metres / own.metres);
    return {matrix_of(parent) * local.translation,
            Quaternion(parent.axes * local.rotation.GetMatrix() * from_own).Normalize(),
            {scale.a1, scale.b2, scale.c3}};
}

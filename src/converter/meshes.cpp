/* Meshes, and the one skin that they share. */
#define CGLM_USE_ANONYMOUS_STRUCT 1 /* as it is in C */

#include "converter/glb.h"

#include <algorithm>
#include <cglm/struct/mat4.h>
#include <stdexcept>

extern "C" {
#include "import/importer.h"
#include "import/polygon.h"
}

namespace {

using Vertices = std::vector<ModelVertex>;

vec3s narrowed(Vector vector) { return {{float(vector.x), float(vector.y), float(vector.z)}}; }

Vertices read_vertices(const aiMesh &mesh, const Matrix &place) {
    auto for_normals = aiMatrix3x3t<double>(place).Inverse().Transpose();
    Vertices vertices(mesh.mNumVertices, vertex_default());
    for (unsigned i = 0; i < mesh.mNumVertices; i++) {
        ModelVertex &vertex = vertices[i];
        vertex.position = narrowed(place * Vector(mesh.mVertices[i]));
        if (mesh.mNormals)
            vertex.normal = narrowed((for_normals * Vector(mesh.mNormals[i])).NormalizeSafe());
        if (mesh.mTextureCoords[0]) {
            vertex.uv[0] = mesh.mTextureCoords[0][i].x;
            vertex.uv[1] = 1 - mesh.mTextureCoords[0][i].y;
        }
        for (unsigned k = 0; mesh.mColors[0] && k < 3; k++)
            vertex.color[k] = color_byte(mesh.mColors[0][i][k]);
    }
    return vertices;
}

std::vector<uint32_t> cut_faces(const aiMesh &mesh, const Vertices &vertices, bool mirrored) {
    std::vector<uint32_t> indices;
    for (const aiFace *face = mesh.mFaces; face < mesh.mFaces + mesh.mNumFaces; face++) {
        if (face->mNumIndices < 3) continue;
        if (face->mNumIndices > POLYGON_MAX_CORNERS)
            throw std::runtime_error("a face has more than " + std::to_string(POLYGON_MAX_CORNERS) +
                                     " corners");
        size_t first = indices.size();
        indices.resize(first + 3 * (face->mNumIndices - 2));
        polygon_triangulate(vertices.data(), face->mIndices, face->mNumIndices, &indices[first]);
    }
    for (size_t i = 0; mirrored && i < indices.size(); i += 3)
        std::swap(indices[i + 1], indices[i + 2]);
    return indices;
}

bool has_weight(const aiBone *bone) {
    return std::any_of(bone->mWeights, bone->mWeights + bone->mNumWeights,
                       [](aiVertexWeight fraction) { return fraction.mWeight > 0; });
}

Matrix bone_offset(const Node &owner, const std::string &bone) {
    auto found = owner.fbx->bone_offsets.find(bone);
    if (found == owner.fbx->bone_offsets.end())
        throw std::runtime_error("the joint '" + as_utf8(bone) + "' has no bind matrix");
    Matrix matrix;
    for (unsigned i = 0; i < 16; i++) matrix[i % 4][i / 4] = found->second[i];
    return matrix;
}

class MeshWriter {
  public:
    explicit MeshWriter(const Conversion &from)
        : conversion(from), glb(from.glb), bindings_of(from.nodes.list.size()) {}

    Pose write() {
        for (int node = 0; node < int(conversion.nodes.list.size()); node++) add_mesh(node);
        Pose bind_pose;
        for (size_t i = 0; i < skin.joints.size(); i++)
            bind_pose.emplace(skin.joints[i], inverse(inverse_binds[i]));
        /* A file of clips has no skin, and only a skin can say which nodes are bones. */
        if (skin.joints.empty())
            for (int node = 0; node < int(conversion.nodes.list.size()); node++)
                if (conversion.nodes.list[node].fbx->is_bone) binding(node, Matrix());
        if (!skin.joints.empty()) add_skin();
        return bind_pose;
    }

  private:
    const Conversion &conversion;
    Glb &glb;
    tinygltf::Skin skin;
    std::vector<Matrix> inverse_binds;
    std::vector<std::vector<size_t>> bindings_of; /* by node */
    size_t triangles = 0;

    /* Meshes that were bound in one pose share bindings, of which a rig may use only so many. */
    size_t binding(int node, const Matrix &inverse_bind) {
        constexpr double tolerance = 1e-4;
        for (size_t index : bindings_of[node])
            if (inverse_binds[index].Equal(inverse_bind, tolerance)) return index;
        if (skin.joints.size() == UINT16_MAX) throw std::runtime_error("it has too many bones");
        bindings_of[node].push_back(skin.joints.size());
        skin.joints.push_back(node);
        inverse_binds.push_back(inverse_bind);
        return skin.joints.size() - 1;
    }

    /* Returns the four joints of each vertex, as the skin counts them. */
    std::vector<uint16_t> add_weights(const aiMesh &mesh, const Node &owner, Vertices &vertices) {
        std::vector<uint16_t> weighted; /* the bindings that move this mesh */
        Matrix from_scene = inverse(matrix_of(conversion.spaces.of(no_parent)) * owner.world);
        for (unsigned i = 0; i < mesh.mNumBones; i++) {
            const aiBone &bone = *mesh.mBones[i];
            auto found = conversion.nodes.by_name.find(bone.mName.C_Str());
            if (found == conversion.nodes.by_name.end())
                throw std::runtime_error("the joint '" + as_utf8(bone.mName.C_Str()) +
                                         "' has no node");
            size_t index =
                binding(found->second, matrix_of(conversion.spaces.of(found->second)) *
                                           bone_offset(owner, found->first) * from_scene);
            if (!has_weight(&bone)) continue;
            if (weighted.size() == MODEL_MAX_BINDINGS)
                throw std::runtime_error("its vertices follow more than " +
                                         std::to_string(MODEL_MAX_BINDINGS) + " joints");
            for (unsigned k = 0; k < bone.mNumWeights; k++) {
                aiVertexWeight fraction = bone.mWeights[k];
                if (fraction.mVertexId < vertices.size())
                    vertex_add_weight(&vertices[fraction.mVertexId], weighted.size(),
                                      fraction.mWeight);
            }
            weighted.push_back(index);
        }
        std::vector<uint16_t> joints;
        for (size_t i = 0; !weighted.empty() && i < 4 * vertices.size(); i++)
            joints.push_back(weighted[vertices[i / 4].bindings[i % 4]]);
        return joints;
    }

    std::map<std::string, int> add_attributes(const aiMesh &mesh, const Vertices &vertices,
                                              const std::vector<uint16_t> &joints) {
        int view = add_view(glb, vertices.data(), vertices.size() * sizeof(ModelVertex),
                            sizeof(ModelVertex));
        std::map<std::string, int> attributes;
        auto add = [&](const char *name, size_t offset, int type,
                       int component = TINYGLTF_COMPONENT_TYPE_FLOAT) {
            attributes[name] = add_accessor(glb, view, offset, vertices.size(), type, component);
        };
        add("POSITION", offsetof(ModelVertex, position), TINYGLTF_TYPE_VEC3);
        add("TEXCOORD_0", offsetof(ModelVertex, uv), TINYGLTF_TYPE_VEC2);
        add("COLOR_0", offsetof(ModelVertex, color), TINYGLTF_TYPE_VEC4,
            TINYGLTF_COMPONENT_TYPE_UNSIGNED_BYTE);
        glb.accessors.back().normalized = true;
        if (mesh.mNormals) add("NORMAL", offsetof(ModelVertex, normal), TINYGLTF_TYPE_VEC3);
        if (joints.empty()) return attributes;
        add("WEIGHTS_0", offsetof(ModelVertex, weights), TINYGLTF_TYPE_VEC4);
        attributes["JOINTS_0"] = add_accessor(
            glb, add_view(glb, joints.data(), joints.size() * sizeof(uint16_t)), 0, vertices.size(),
            TINYGLTF_TYPE_VEC4, TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT);
        return attributes;
    }

    /* Skinned vertices are in the scene's space, and others in their node's. */
    void add_primitive(const aiMesh &mesh, int index, tinygltf::Mesh &into) {
        const Node &node = conversion.nodes.list[index];
        bool skinned = std::any_of(mesh.mBones, mesh.mBones + mesh.mNumBones, has_weight);
        Matrix place = (skinned ? matrix_of(conversion.spaces.of(no_parent)) * node.world
                                : matrix_of(conversion.spaces.of(index))) *
                       node.geometric;
        Vertices vertices = read_vertices(mesh, place);
        std::vector<uint32_t> indices = cut_faces(mesh, vertices, place.Determinant() < 0);
        if (indices.empty()) return;
        triangles += indices.size() / 3;
        if (triangles > MESH_MAX_TRIANGLES)
            throw std::runtime_error("it has more than " + std::to_string(MESH_MAX_TRIANGLES) +
                                     " triangles");
        std::vector<uint16_t> joints = add_weights(mesh, node, vertices);
        if (skinned) glb.nodes[index].skin = 0;

        tinygltf::Primitive &primitive = into.primitives.emplace_back();
        primitive.mode = TINYGLTF_MODE_TRIANGLES;
        primitive.material = int(mesh.mMaterialIndex);
        primitive.attributes = add_attributes(mesh, vertices, joints);
        primitive.indices = add_accessor(
            glb, add_view(glb, indices.data(), indices.size() * sizeof(uint32_t)), 0,
            indices.size(), TINYGLTF_TYPE_SCALAR, TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT);
    }

    void add_mesh(int node) {
        const aiNode &source = *conversion.nodes.list[node].source;
        tinygltf::Mesh mesh;
        for (unsigned i = 0; i < source.mNumMeshes; i++)
            add_primitive(*conversion.scene.mMeshes[source.mMeshes[i]], node, mesh);
        if (mesh.primitives.empty()) return;
        glb.nodes[node].mesh = int(glb.meshes.size());
        glb.meshes.push_back(std::move(mesh));
    }

    void add_skin() {
        std::vector<float> floats;
        for (const Matrix &matrix : inverse_binds)
            for (unsigned i = 0; i < 16; i++) floats.push_back(float(matrix[i % 4][i / 4]));
        skin.inverseBindMatrices = add_floats(glb, floats, TINYGLTF_TYPE_MAT4);
        glb.skins.push_back(skin);
    }
};

} // namespace

Pose add_meshes(const Conversion &conversion) { return MeshWriter(conversion).write(); }

/* Nodes, meshes, skins and animations. */
#include "import/assimp.h"

#include "import/polygon.h"

#include <stdlib.h>
#include <string.h>

typedef struct Reader {
    Importer *importer;
    const struct aiScene *scene;
    ARRAY(const struct aiNode *) nodes; /* node i is joint i + 1 */
} Reader;

static vec3s vector_of(struct aiVector3D v) { return vec3_of(v.x, v.y, v.z); }

static mat4s matrix_of(const struct aiMatrix4x4 *rows) {
    mat4s matrix;
    memcpy(&matrix, rows, sizeof matrix);
    return glms_mat4_transpose(matrix);
}

static double setting(const struct aiMetadata *settings, const char *key, double otherwise) {
    for (unsigned i = 0; settings && i < settings->mNumProperties; i++) {
        const struct aiMetadataEntry *entry = &settings->mValues[i];
        if (strcmp(settings->mKeys[i].data, key) != 0) continue;
        if (entry->mType == AI_INT32) return *(const int32_t *)entry->mData;
        if (entry->mType == AI_FLOAT) return *(const float *)entry->mData;
        if (entry->mType == AI_DOUBLE) return *(const double *)entry->mData;
    }
    return otherwise;
}

/* FBX states its own axes, and its unit in centimetres. */
static bool convert_to_metres_y_up(const Reader *reader) {
    static const char *const axes[3][2] = {
        {"CoordAxis", "CoordAxisSign"}, {"UpAxis", "UpAxisSign"}, {"FrontAxis", "FrontAxisSign"}};
    const struct aiMetadata *settings = reader->scene->mMetaData;
    double unit = setting(settings, "UnitScaleFactor", 100) / 100;
    mat4s matrix = glms_mat4_zero();
    matrix.m33 = 1;
    for (int to = 0; to < 3; to++) {
        double from = setting(settings, axes[to][0], to);
        if (from == 0 || from == 1 || from == 2)
            matrix.raw[(int)from][to] = copysign(unit, setting(settings, axes[to][1], 1));
    }
    if (!isnormal(glms_mat4_det(matrix)))
        return import_fail(reader->importer, GAIT_BAD_DATA, "its axes or its unit make no sense");
    reader->importer->model->rig.skeleton.items[0].rest = transform_from_matrix(matrix);
    return true;
}

static bool add_node(Reader *reader, const struct aiNode *node, int32_t parent) {
    if (!array_push(&reader->nodes, node)) return import_out_of_memory(reader->importer);
    int32_t joint = (int32_t)reader->nodes.count;
    Transform rest = transform_from_matrix(matrix_of(&node->mTransformation));
    char *extras = assimp_extras(node->mMetaData);
    const char *name = node->mParent ? node->mName.data : "";
    bool added = import_add_joint(reader->importer, name, extras, parent, &rest);
    free(extras);
    for (unsigned i = 0; added && i < node->mNumChildren; i++)
        added = add_node(reader, node->mChildren[i], joint);
    return added;
}

static int32_t joint_named(const Reader *reader, const struct aiString *name) {
    return skeleton_find(&reader->importer->model->rig.skeleton, name->data);
}

static bool add_skin(const Reader *reader, const struct aiMesh *mesh, ModelVertex *vertices) {
    if (mesh->mNumBones > MODEL_MAX_BINDINGS)
        return import_fail(reader->importer, GAIT_TOO_LARGE, "a skin has more than %d joints",
                           MODEL_MAX_BINDINGS);
    for (unsigned i = 0; i < mesh->mNumBones; i++) {
        const struct aiBone *bone = mesh->mBones[i];
        int32_t joint = joint_named(reader, &bone->mName);
        if (joint == NO_JOINT)
            return import_fail(reader->importer, GAIT_BAD_DATA, "the joint '%s' has no node",
                               bone->mName.data);
        mat4s inverse_bind = matrix_of(&bone->mOffsetMatrix);
        if (!import_add_binding(reader->importer, joint, &inverse_bind)) return false;
        for (unsigned k = 0; k < bone->mNumWeights; k++) {
            struct aiVertexWeight share = bone->mWeights[k];
            if (share.mVertexId < mesh->mNumVertices)
                vertex_add_weight(&vertices[share.mVertexId], i, share.mWeight);
        }
    }
    return true;
}

static ModelVertex vertex_of(const struct aiMesh *mesh, unsigned index) {
    ModelVertex vertex = vertex_default();
    vertex.position = vector_of(mesh->mVertices[index]);
    if (mesh->mNormals) vertex.normal = vector_of(mesh->mNormals[index]);
    if (mesh->mTextureCoords[0]) {
        vertex.uv[0] = mesh->mTextureCoords[0][index].x;
        vertex.uv[1] = 1 - mesh->mTextureCoords[0][index].y;
    }
    if (mesh->mColors[0]) {
        struct aiColor4D color = mesh->mColors[0][index];
        vertex.color[0] = color_byte(color.r);
        vertex.color[1] = color_byte(color.g);
        vertex.color[2] = color_byte(color.b);
    }
    return vertex;
}

static size_t triangles_in(const struct aiFace *face) {
    return face->mNumIndices < 3 ? 0 : face->mNumIndices - 2;
}

static bool cut_faces(Importer *importer, const struct aiMesh *mesh, const ModelVertex *vertices,
                      uint32_t *indices) {
    for (const struct aiFace *face = mesh->mFaces; face < mesh->mFaces + mesh->mNumFaces; face++) {
        if (face->mNumIndices > POLYGON_MAX_CORNERS)
            return import_fail(importer, GAIT_TOO_LARGE, "a face has more than %d corners",
                               POLYGON_MAX_CORNERS);
        for (unsigned i = 0; i < face->mNumIndices; i++)
            if (face->mIndices[i] >= mesh->mNumVertices)
                return import_fail(importer, GAIT_BAD_DATA, "a face's vertex is out of range");
        if (triangles_in(face)) polygon_cut(vertices, face->mIndices, face->mNumIndices, indices);
        indices += 3 * triangles_in(face);
    }
    return true;
}

/* `part` comes with its node and its counts, which `vertices` and `indices` have room for. */
static bool add_part(const Reader *reader, const struct aiMesh *mesh, PartDef part,
                     ModelVertex *vertices, uint32_t *indices) {
    Importer *importer = reader->importer;
    bool has_material = mesh->mMaterialIndex < reader->scene->mNumMaterials;
    part.vertices = vertices;
    part.indices = indices;
    part.flat = !mesh->mNormals;
    part.material = has_material ? (int32_t)mesh->mMaterialIndex : -1;
    part.skin = (Skin){mesh->mNumBones ? (int32_t)importer->model->bindings.count : NO_SKIN,
                       (int32_t)mesh->mNumBones};
    for (unsigned i = 0; i < mesh->mNumVertices; i++) vertices[i] = vertex_of(mesh, i);
    return cut_faces(importer, mesh, vertices, indices) && add_skin(reader, mesh, vertices) &&
           import_add_part(importer, &part);
}

static bool add_mesh(const Reader *reader, const struct aiMesh *mesh, int32_t joint) {
    PartDef part = {.vertex_count = mesh->mNumVertices, .node = joint};
    for (unsigned i = 0; i < mesh->mNumFaces; i++)
        part.index_count += 3 * triangles_in(&mesh->mFaces[i]);
    if (part.vertex_count == 0 || part.index_count == 0) return true;
    ModelVertex *vertices = malloc(part.vertex_count * sizeof(ModelVertex));
    uint32_t *indices = malloc(part.index_count * sizeof(uint32_t));
    bool added = vertices && indices ? add_part(reader, mesh, part, vertices, indices)
                                     : import_out_of_memory(reader->importer);
    free(vertices);
    free(indices);
    return added;
}

/* Writes a key's value, and gives its time in ticks. */
static double key_of(const struct aiNodeAnim *channel, TrackPath path, size_t index, float *value) {
    if (path == TRACK_ROTATION) {
        struct aiQuaternion q = channel->mRotationKeys[index].mValue;
        memcpy(value, (float[]){q.x, q.y, q.z, q.w}, 4 * sizeof(float));
        return channel->mRotationKeys[index].mTime;
    }
    const struct aiVectorKey *keys =
        path == TRACK_SCALE ? channel->mScalingKeys : channel->mPositionKeys;
    memcpy(value, &keys[index].mValue, 3 * sizeof(float));
    return keys[index].mTime;
}

static bool add_track(Importer *importer, const struct aiNodeAnim *channel, int32_t joint,
                      TrackPath path, double ticks_per_second) {
    size_t counts[] = {[TRACK_TRANSLATION] = channel->mNumPositionKeys,
                       [TRACK_ROTATION] = channel->mNumRotationKeys,
                       [TRACK_SCALE] = channel->mNumScalingKeys};
    Track track = {joint, path, INTERPOLATE_LINEAR, counts[path], NULL, NULL};
    if (track.key_count == 0) return true;
    track.times = malloc(track.key_count * sizeof(float));
    track.values = malloc(track_value_count(&track) * sizeof(float));
    bool allocated = track.times && track.values;
    for (size_t i = 0; allocated && i < track.key_count; i++)
        track.times[i] =
            key_of(channel, path, i, track.values + i * track_width(&track)) / ticks_per_second;
    bool added = allocated ? import_add_track(importer, &track) : import_out_of_memory(importer);
    track_free(&track);
    return added;
}

static bool add_clip(const Reader *reader, const struct aiAnimation *animation) {
    double ticks_per_second = animation->mTicksPerSecond > 0 ? animation->mTicksPerSecond : 25;
    if (!import_add_clip(reader->importer, animation->mName.data)) return false;
    for (unsigned i = 0; i < animation->mNumChannels; i++) {
        const struct aiNodeAnim *channel = animation->mChannels[i];
        int32_t joint = joint_named(reader, &channel->mNodeName);
        for (TrackPath path = TRACK_TRANSLATION; joint != NO_JOINT && path <= TRACK_SCALE; path++)
            if (!add_track(reader->importer, channel, joint, path, ticks_per_second)) return false;
    }
    return true;
}

bool read_assimp_scene(Importer *importer, const struct aiScene *scene) {
    Reader reader = {.importer = importer, .scene = scene};
    bool read = convert_to_metres_y_up(&reader) && add_node(&reader, scene->mRootNode, 0);
    for (size_t i = 0; read && i < reader.nodes.count; i++) {
        const struct aiNode *node = reader.nodes.items[i];
        for (unsigned k = 0; read && k < node->mNumMeshes; k++)
            read = add_mesh(&reader, scene->mMeshes[node->mMeshes[k]], (int32_t)i + 1);
    }
    for (unsigned i = 0; read && i < scene->mNumAnimations; i++)
        read = add_clip(&reader, scene->mAnimations[i]);
    free(reader.nodes.items);
    return read;
}

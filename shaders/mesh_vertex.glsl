// Fyrox's vertex attributes, with blend shapes and skinning applied. The shader must declare
// fyrox_instanceData, fyrox_boneMatrices and blendShapesStorage.
layout(location = 0) in vec3 vertexPosition;
layout(location = 1) in vec2 vertexTexCoord;
layout(location = 2) in vec3 vertexNormal;
layout(location = 4) in vec4 boneWeights;
layout(location = 5) in vec4 boneIndices;

out vec3 position;
out vec3 normal;
out vec2 texCoord;

void main()
{
    vec4 point = vec4(vertexPosition, 1.0);
    vec3 facing = vertexNormal;
    for (int i = 0; i < fyrox_instanceData.blendShapesCount; ++i) {
        TBlendShapeOffsets shape = S_FetchBlendShapeOffsets(blendShapesStorage, gl_VertexID, i);
        float weight = fyrox_instanceData.blendShapesWeights[i / 4][i % 4];
        point.xyz += weight * shape.position;
        facing += weight * shape.normal;
    }
    if (fyrox_instanceData.useSkeletalAnimation) {
        mat4 skin = mat4(0.0);
        for (int i = 0; i < 4; ++i) {
            skin += boneWeights[i] * fyrox_boneMatrices.matrices[int(boneIndices[i])];
        }
        point = skin * point;
        facing = mat3(skin) * facing;
    }
    // The inverse transpose keeps normals upright on a mesh that is scaled unevenly.
    normal = normalize(transpose(inverse(mat3(fyrox_instanceData.worldMatrix))) * facing);
    position = (fyrox_instanceData.worldMatrix * point).xyz;
    texCoord = vertexTexCoord;
    gl_Position = fyrox_instanceData.worldViewProjection * point;
}

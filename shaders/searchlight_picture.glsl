#include "searchlight.glsl"

// The light on this fragment of a picture.
vec3 dusklinePictureLight()
{
    vec3 point = dusklineWorld - dusklineBeams.middle;
    if (dusklineBeams.facesCamera) {
        point = vec3(dot(point, fyrox_cameraData.sideVector), dot(point, fyrox_cameraData.upVector), 0.0);
    }
    vec2 size = vec2(length(dusklineBeams.right), length(dusklineBeams.down));
    vec2 fromMiddle = vec2(dot(point, dusklineBeams.right), dot(point, dusklineBeams.down)) / size;
    return dusklineSearchlight((fromMiddle + 0.5 * size) / size.y);
}

in vec2 screenUv;

out vec4 outColor;

// How far in front of its camera the editor shows the part of a picture that falls on no plane.
const float SCREEN_DISTANCE = 5.0;

// What lies at this pixel.
struct Pixel {
    // The nearest catcher's depth, or 1.
    float catcher;
    // The factor of the shadow that is seen here.
    float shade;
    // Whether an object is in front of the catcher and the background.
    bool isObject;
};

vec3 unproject(mat4 matrix, float depth)
{
    return S_UnProject(vec3(screenUv, depth), matrix);
}

Pixel look()
{
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    float scene = texelFetch(sceneDepth, pixel, 0).r;
    float catcher = properties.hasCatchers ? texelFetch(catcherDepth, pixel, 0).r : 1.0;
    // A floor that lies in a catcher takes its shadows, and is not hidden by it.
    float sceneZ = -unproject(properties.clipToView, scene).z;
    float behindBy = (sceneZ + unproject(properties.clipToView, catcher).z) / (0.002 + 0.0005 * abs(sceneZ));
    bool isCaught = catcher < 1.0 && behindBy > -1.0;
    float shade = isCaught ? texelFetch(catcherShade, pixel, 0).r : 1.0;
    return Pixel(catcher, shade, scene < 1.0 && !(isCaught && behindBy > 1.0));
}

// The camera picture at this pixel. Alpha is 0 beyond its edges.
vec4 pictureAt(float catcher)
{
    vec3 near = unproject(properties.clipToLens, 0.0);
    vec3 far = unproject(properties.clipToLens, catcher < 1.0 ? catcher : 0.9);
    float along = catcher < 1.0 ? 1.0 : (-SCREEN_DISTANCE - near.z) / (far.z - near.z);
    vec3 point = mix(near, far, along);
    vec2 place = point.xy / (-point.z * properties.lens);
    bool isInside = along > 0.0 && point.z < 0.0 && max(abs(place.x), abs(place.y)) < 1.001;
    return vec4(textureLod(picture, place * vec2(0.5, -0.5) + 0.5, 0.0).rgb, float(isInside));
}

// The picture with its shadow, and the dots that mark planes.
vec4 background(Pixel pixel)
{
    vec4 color = pictureAt(pixel.catcher);
    color.rgb *= pixel.shade;
    if (properties.showsPlanes && pixel.catcher < 1.0) {
        // Rods along all three axes, so that a plane at any height or angle cuts some.
        vec3 cell = abs(fract(unproject(properties.clipToWorld, pixel.catcher) * 8.0 + 0.25) - 0.5);
        float rod = min(length(cell.xz), min(length(cell.xy), length(cell.yz)));
        color.rgb = mix(vec3(0.2, 0.9, 1.0), mix(vec3(0.25), color.rgb, color.a), smoothstep(0.05, 0.11, rod));
        color.a = 1.0;
    }
    return color;
}

// The engine's tone curve, which works on luminance, and its inverse.
vec3 toneMapped(vec3 light)
{
    float x = max(S_Luminance(light), 0.0);
    float gain = (2.51 * x + 0.03) / (x * (2.43 * x + 0.59) + 0.14);
    return S_LinearToSRGB(vec4(clamp(light * gain, 1e-9, 1.0), 1.0)).rgb;
}

vec3 beforeToneMapping(vec3 color)
{
    vec3 linear = S_SRGBToLinear(vec4(color, 1.0)).rgb;
    float y = max(S_Luminance(linear), 1e-6);
    float a = 2.51 - 2.43 * y;
    float b = 0.03 - 0.59 * y;
    return linear * ((sqrt(b * b + 0.56 * a * y) - b) / (2.0 * a * y));
}

// The result for a blend that adds it to the frame times its alpha.
vec4 overFrame(Pixel pixel, vec4 background)
{
    return pixel.isObject || background.a == 0.0 ? vec4(0.0, 0.0, 0.0, pixel.shade) : vec4(background.rgb, 0.0);
}

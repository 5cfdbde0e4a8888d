#ifndef DUSKLINE_LIGHT_SRGB
#define DUSKLINE_LIGHT_SRGB

// An sRGB colour under more or less light.
vec3 dusklineLightSrgb(vec3 color, vec3 light)
{
    vec3 lit = S_SRGBToLinear(vec4(color, 1.0)).rgb * light;
    return S_LinearToSRGB(vec4(clamp(lit, 1e-9, 1.0), 1.0)).rgb;
}

#endif

// Reads a top view of the level. `region` holds its lower corner and one over its size.
vec4 dusklineTopView(sampler2D view, vec4 region, vec2 point)
{
    vec2 uv = (point - region.xy) * region.zw;
    return uv == clamp(uv, 0.0, 1.0) ? textureLod(view, uv, 0.0) : vec4(0.0);
}

// The two coordinates in the plane of sight, then the height above that plane.
vec3 dusklineToPlane(vec3 world, bool sideOn)
{
    return sideOn ? world : world.xzy;
}

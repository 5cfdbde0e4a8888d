// The light at a place in a picture, measured in picture heights from its top left.
vec3 dusklineSearchlight(vec2 place)
{
    vec3 light = vec3(dusklineBeams.ambient);
    for (int i = 0; i < dusklineBeams.count; ++i) {
        vec4 circle = dusklineBeams.circles[i];
        float lit = 1.0 - smoothstep(circle.z, circle.z + circle.w, distance(place, circle.xy));
        // Each light only adds, so a weak one cannot make a dark spot.
        light += lit * max(dusklineBeams.colors[i] - dusklineBeams.ambient, 0.0);
    }
    return light;
}

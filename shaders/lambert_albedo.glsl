in vec2 texCoord;

// The Lambert material's colour, in sRGB as the G-buffer holds it. Where it is clear, nothing is
// drawn and no shadow is cast.
vec4 lambertAlbedo()
{
    vec4 albedo = properties.diffuseColor * texture(diffuseTexture, texCoord * properties.texCoordScale);
    if (albedo.a < 0.5) {
        discard;
    }
    return vec4(albedo.rgb, 1.0);
}

(
    name: "DusklineScanlineSurface",
    resources: [
        (name: "dusklineAlbedo", kind: Texture(kind: Sampler2D, fallback: Black), binding: 0),
        (
            name: "dusklineSurface",
            kind: PropertyGroup([
                (name: "metallic", kind: Float()),
                (name: "roughness", kind: Float()),
            ]),
            binding: 0,
        ),
    ],
    passes: [
        (
            name: "GBuffer",
            vertex_shader: "",
            fragment_shader: r#"
                void main()
                {
                    wrapped();
                    outColor.rgb = texture(dusklineAlbedo, texCoord).rgb;
                    outMaterial.xy = vec2(dusklineSurface.metallic, dusklineSurface.roughness);
                }
            "#,
        ),
    ],
)

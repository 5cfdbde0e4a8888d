(
    name: "DusklineEstimatedLight",
    resources: [
        (name: "dusklineEstimate", kind: PropertyGroup([(name: "light", kind: Vector3())]), binding: 0),
    ],
    passes: [
        (
            name: "GBuffer",
            vertex_shader: "",
            fragment_shader: r#"
                #include "light_srgb.glsl"

                void main()
                {
                    wrapped();
                    outColor.rgb = dusklineLightSrgb(outColor.rgb, dusklineEstimate.light);
                    // No metal and all rough is as near to Lambert as the engine's lights come.
                    outMaterial.xy = vec2(0.0, 1.0);
                }
            "#,
        ),
        (
            name: "Forward",
            vertex_shader: "",
            fragment_shader: r#"
                void main()
                {
                    wrapped();
                    FragColor.rgb *= dusklineEstimate.light;
                }
            "#,
        ),
    ],
)

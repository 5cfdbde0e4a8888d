(
    name: "Duskline Screen Texture",
    resources: [
        (name: "screenTexture", kind: Texture(kind: Sampler2D, fallback: Black), binding: 0),
        (
            name: "properties",
            kind: PropertyGroup([
                (name: "exposure", kind: Float(value: 1.0)),
            ]),
            binding: 0,
        ),
        (name: "fyrox_instanceData", kind: PropertyGroup([]), binding: 1),
    ],
    disabled_passes: ["GBuffer", "DirectionalShadow", "PointShadow", "SpotShadow"],
    passes: [
        (
            name: "Forward",
            draw_parameters: DrawParameters(
                cull_face: None,
                color_write: ColorMask(red: true, green: true, blue: true, alpha: true),
                depth_write: false,
                stencil_test: None,
                depth_test: None,
                blend: None,
                stencil_op: StencilOp(fail: Keep, zfail: Keep, zpass: Keep, write_mask: 0xFFFF_FFFF),
                scissor_box: None,
            ),
            vertex_shader: r#"
                layout(location = 0) in vec3 vertexPosition;

                out vec4 clip;

                void main()
                {
                    clip = fyrox_instanceData.worldViewProjection * vec4(vertexPosition, 1.0);
                    gl_Position = clip;
                }
            "#,
            fragment_shader: r#"
                in vec4 clip;

                out vec4 outColor;

                // A camera's target is already tone-mapped, and this frame will be tone-mapped again.
                // This solves the engine's curve, x (2.51 x + 0.03) / (x (2.43 x + 0.59) + 0.14), for x.
                float beforeToneMapping(float mapped)
                {
                    float a = 2.51 - 2.43 * mapped;
                    float b = 0.03 - 0.59 * mapped;
                    return (sqrt(b * b + 0.56 * a * mapped) - b) / (2.0 * a);
                }

                void main()
                {
                    vec3 color = S_SRGBToLinear(texture(screenTexture, clip.xy / clip.w * 0.5 + 0.5)).rgb;
                    float luminance = max(dot(color, vec3(0.2126, 0.7152, 0.0722)), 1e-6);
                    outColor = vec4(color * beforeToneMapping(luminance) / (luminance * properties.exposure), 1.0);
                }
            "#,
        ),
    ],
)

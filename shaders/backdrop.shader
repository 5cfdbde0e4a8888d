(
    name: "DusklineBackdrop",
    resources: [
        (name: "picture", kind: Texture(kind: Sampler2D, fallback: White), binding: 0),
        (name: "sceneDepth", kind: Texture(kind: Sampler2D, fallback: White), binding: 1),
        (name: "catcherDepth", kind: Texture(kind: Sampler2D, fallback: White), binding: 2),
        (name: "catcherShade", kind: Texture(kind: Sampler2D, fallback: White), binding: 3),
        (name: "behind", kind: Texture(kind: Sampler2D, fallback: White), binding: 4),
        (
            name: "properties",
            kind: PropertyGroup([
                (name: "clipToView", kind: Matrix4()),
                (name: "clipToWorld", kind: Matrix4()),
                (name: "clipToLens", kind: Matrix4()),
                (name: "lens", kind: Vector2()),
                (name: "showsPlanes", kind: Bool()),
                (name: "hasCatchers", kind: Bool()),
            ]),
            binding: 0,
        ),
    ],
    passes: [
        // Caught shadows, over a scene with no camera picture.
        (
            name: "Shadows",
            vertex_shader: r#"
                #include "screen_quad.glsl"
            "#,
            fragment_shader: r#"
                #include "backdrop.glsl"

                void main()
                {
                    outColor = vec4(0.0, 0.0, 0.0, look().shade);
                }
            "#,
        ),
        // The picture in the lit frame, where no deferred object is.
        (
            name: "Underlay",
            vertex_shader: r#"
                #include "screen_quad.glsl"
            "#,
            fragment_shader: r#"
                #include "backdrop.glsl"

                void main()
                {
                    vec4 color = pictureAt(1.0);
                    if (color.a == 0.0 || texelFetch(sceneDepth, ivec2(gl_FragCoord.xy), 0).r < 1.0) {
                        discard;
                    }
                    outColor = vec4(beforeToneMapping(color.rgb), 1.0);
                }
            "#,
        ),
        // The picture and its shadows, over the finished frame.
        (
            name: "Picture",
            vertex_shader: r#"
                #include "screen_quad.glsl"
            "#,
            fragment_shader: r#"
                #include "backdrop.glsl"

                void main()
                {
                    Pixel pixel = look();
                    outColor = overFrame(pixel, background(pixel));
                }
            "#,
        ),
        // The same as light, for forward materials to be drawn over.
        (
            name: "Behind",
            vertex_shader: r#"
                #include "screen_quad.glsl"
            "#,
            fragment_shader: r#"
                #include "backdrop.glsl"

                void main()
                {
                    outColor = vec4(beforeToneMapping(background(look()).rgb), 1.0);
                }
            "#,
        ),
        // The result of that, over the finished frame.
        (
            name: "Glazed",
            vertex_shader: r#"
                #include "screen_quad.glsl"
            "#,
            fragment_shader: r#"
                #include "backdrop.glsl"

                void main()
                {
                    Pixel pixel = look();
                    vec3 light = texelFetch(behind, ivec2(gl_FragCoord.xy), 0).rgb;
                    outColor = overFrame(pixel, vec4(toneMapped(light), background(pixel).a));
                }
            "#,
        ),
    ],
)

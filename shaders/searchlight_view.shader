(
    name: "DusklineSearchlightView",
    resources: [
        (name: "frame", kind: Texture(kind: Sampler2D, fallback: Black), binding: 0),
        (
            name: "dusklineBeams",
            kind: PropertyGroup([
                (name: "circles", kind: Vector4Array(value: [], max_len: 32)),
                (name: "colors", kind: Vector3Array(value: [], max_len: 32)),
                (name: "count", kind: Int()),
                (name: "ambient", kind: Float()),
                (name: "aspect", kind: Float()),
            ]),
            binding: 0,
        ),
    ],
    passes: [
        (
            name: "Primary",
            vertex_shader: r#"
                #include "screen_quad.glsl"
            "#,
            fragment_shader: r#"
                #include "light_srgb.glsl"
                #include "searchlight.glsl"

                in vec2 screenUv;

                out vec4 outColor;

                void main()
                {
                    vec4 color = texelFetch(frame, ivec2(gl_FragCoord.xy), 0);
                    vec2 place = vec2(screenUv.x * dusklineBeams.aspect, 1.0 - screenUv.y);
                    outColor = vec4(dusklineLightSrgb(color.rgb, dusklineSearchlight(place)), color.a);
                }
            "#,
        ),
    ],
)

(
    name: "DusklineMotionBlur",
    resources: [
        (name: "frame", kind: Texture(kind: Sampler2D, fallback: Black), binding: 0),
        (name: "frameDepth", kind: Texture(kind: Sampler2D, fallback: White), binding: 1),
        (
            name: "properties",
            kind: PropertyGroup([
                (name: "toEarlier", kind: Matrix4()),
                (name: "size", kind: Vector2()),
                (name: "longest", kind: Float()),
                (name: "emptyDepth", kind: Float()),
                (name: "samples", kind: Int()),
                (name: "overPicture", kind: Bool()),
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
                in vec2 screenUv;

                out vec4 outColor;

                void main()
                {
                    vec4 own = texelFetch(frame, ivec2(gl_FragCoord.xy), 0);
                    float depth = texelFetch(frameDepth, ivec2(gl_FragCoord.xy), 0).r;
                    bool isPicture = properties.overPicture && depth == 1.0;
                    vec3 place = vec3(screenUv, depth == 1.0 ? properties.emptyDepth : depth);
                    vec4 earlier = properties.toEarlier * vec4(place * 2.0 - 1.0, 1.0);
                    vec2 smear = (screenUv - (earlier.xy / max(earlier.w, 1e-9) * 0.5 + 0.5)) * properties.size;
                    smear *= min(1.0, properties.longest / max(length(smear), 1e-6));

                    // The samples lie either side of the pixel, so nothing seems to lag.
                    vec2 texel = 1.0 / vec2(textureSize(frame, 0));
                    vec3 sum = vec3(0.0);
                    for (int i = 0; i < properties.samples; ++i) {
                        float along = (float(i) + 0.5) / float(properties.samples) - 0.5;
                        vec2 uv = (gl_FragCoord.xy + smear * along) * texel;
                        bool staysSharp = isPicture && textureLod(frameDepth, uv, 0.0).r == 1.0;
                        sum += staysSharp ? own.rgb : textureLod(frame, uv, 0.0).rgb;
                    }
                    outColor = vec4(sum / float(properties.samples), own.a);
                }
            "#,
        ),
    ],
)

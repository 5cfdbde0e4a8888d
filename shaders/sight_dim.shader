(
    name: "DusklineSightDim",
    resources: [
        (name: "frame", kind: Texture(kind: Sampler2D, fallback: Black), binding: 0),
        (name: "frameDepth", kind: Texture(kind: Sampler2D, fallback: White), binding: 1),
        (name: "normals", kind: Texture(kind: Sampler2D, fallback: Normal), binding: 2),
        (name: "sightMask", kind: Texture(kind: Sampler2D, fallback: Black), binding: 3),
        (name: "glowMask", kind: Texture(kind: Sampler2D, fallback: Black), binding: 4),
        (name: "fogMask", kind: Texture(kind: Sampler2D, fallback: Black), binding: 5),
        (
            name: "properties",
            kind: PropertyGroup([
                (name: "clipToWorld", kind: Matrix4()),
                (name: "region", kind: Vector4()),
                (name: "fogRegion", kind: Vector4()),
                (name: "dark", kind: Vector3()),
                (name: "unexplored", kind: Vector3()),
                (name: "faceStep", kind: Float()),
                (name: "fogFaceStep", kind: Float()),
                (name: "eye", kind: Float()),
                (name: "wallTops", kind: Float()),
                (name: "topMemory", kind: Float()),
                (name: "sideOn", kind: Bool()),
                (name: "seesAll", kind: Bool()),
                (name: "hasGlow", kind: Bool()),
                (name: "hasFog", kind: Bool()),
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
                #include "dither.glsl"
                #include "sight_mask.glsl"

                in vec2 screenUv;

                out vec4 outColor;

                vec3 unproject(float depth)
                {
                    vec4 world = properties.clipToWorld * vec4(vec3(screenUv, depth) * 2.0 - 1.0, 1.0);
                    return dusklineToPlane(world.xyz / world.w, properties.sideOn);
                }

                void main()
                {
                    ivec2 pixel = ivec2(gl_FragCoord.xy);
                    vec4 color = texelFetch(frame, pixel, 0);
                    float depth = texelFetch(frameDepth, pixel, 0).r;
                    vec3 point = unproject(depth);

                    // A wall's face lies on the very edge of the fan, so look just in front of it.
                    vec3 normal = texelFetch(normals, pixel, 0).xyz;
                    vec2 front = dusklineToPlane(normal * 2.0 - 1.0, properties.sideOn).xy;
                    if (normal == vec3(0.0)) {
                        front = vec2(0.0);
                    }
                    if (depth == 1.0 && properties.sideOn) {
                        // A flat game's backdrop has no depth; it stands in the plane of sight.
                        vec3 near = unproject(0.0);
                        point = mix(near, point, (properties.eye - near.z) / (point.z - near.z));
                    } else if (depth == 1.0) {
                        // The sky is nowhere in the level, so no fan falls on it.
                        point = vec3(1e20);
                    }

                    vec2 ahead = point.xy + front * properties.faceStep;
                    vec4 sight = properties.seesAll ? vec4(1.0) : dusklineTopView(sightMask, properties.region, ahead);
                    vec3 dark = properties.dark;
                    float alpha = color.a;
                    if (properties.hasFog) {
                        vec2 place = point.xy + front * properties.fogFaceStep;
                        float explored = dusklineTopView(fogMask, properties.fogRegion, place).r;
                        // Nobody sees the top of a wall, so it takes after the floor beside it.
                        float least = point.z > properties.wallTops ? properties.topMemory : 0.5;
                        explored = smoothstep(least, least * 1.4 + 0.2, explored);
                        dark = mix(properties.unexplored, dark, explored);
                        // Sprites' soft edges would show in the fog wherever the frame is blended onto something.
                        alpha = mix(1.0, alpha, max(explored, sight.a));
                    }
                    vec3 shaded = color.rgb * mix(dark, vec3(1.0), sight.rgb);
                    if (properties.hasGlow) {
                        vec3 glow = dusklineTopView(glowMask, properties.region, ahead).rgb;
                        float shown = sight.a * max(sight.r, max(sight.g, sight.b));
                        shaded += glow * shown * (color.rgb + 0.15);
                    }
                    outColor = vec4(shaded + dusklineDither(), alpha);
                }
            "#,
        ),
    ],
)

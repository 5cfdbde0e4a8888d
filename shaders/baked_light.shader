(
    name: "DusklineBakedLight",
    resources: [
        (name: "dusklinePageA", kind: Texture(kind: Sampler2D, fallback: Black), binding: 0),
        (name: "dusklinePageB", kind: Texture(kind: Sampler2D, fallback: Black), binding: 1),
        (
            name: "dusklineBaked",
            kind: PropertyGroup([
                (name: "probe", kind: Vector3Array(max_len: 6, value: [])),
                (name: "pageWeights", kind: Vector2()),
                (name: "glow", kind: Float()),
                (name: "environment", kind: Float()),
                (name: "view", kind: Int()),
            ]),
            binding: 0,
        ),
    ],
    passes: [
        (
            name: "GBuffer",
            vertex_shader: r#"
                layout(location = 15) in vec4 dusklineVertexPageUvs;
                out vec4 dusklinePageUvs;

                void main()
                {
                    wrapped();
                    dusklinePageUvs = dusklineVertexPageUvs;
                }
            "#,
            fragment_shader: r#"
                in vec4 dusklinePageUvs;

                #include "dither.glsl"

                float dusklinePeak(vec3 color)
                {
                    return max(color.r, max(color.g, color.b));
                }

                vec3 dusklineIndirect(vec3 facing)
                {
                    vec3 share = facing * facing;
                    vec3 light = share.x * (facing.x < 0.0 ? dusklineBaked.probe[1] : dusklineBaked.probe[0])
                        + share.y * (facing.y < 0.0 ? dusklineBaked.probe[3] : dusklineBaked.probe[2])
                        + share.z * (facing.z < 0.0 ? dusklineBaked.probe[5] : dusklineBaked.probe[4]);
                    // A mesh without tangents has no normal in the engine's own materials.
                    light = any(isnan(light)) ? dusklineBaked.probe[2] : light;
                    if (dusklineBaked.pageWeights.x > 0.0) {
                        light += dusklineBaked.pageWeights.x * textureLod(dusklinePageA, dusklinePageUvs.xy, 0.0).rgb;
                    }
                    if (dusklineBaked.pageWeights.y > 0.0) {
                        light += dusklineBaked.pageWeights.y * textureLod(dusklinePageB, dusklinePageUvs.zw, 0.0).rgb;
                    }
                    return light;
                }

                void main()
                {
                    wrapped();
                    vec3 facing = normalize(outNormal.xyz * 2.0 - 1.0);
                    // The engine's Fresnel term takes 4% of this light, so it gets that much more.
                    vec3 light = dusklineIndirect(facing) / 0.96;
                    vec3 glow = dusklineBaked.glow * min(outAmbient.rgb, 1.0);
                    if (dusklineBaked.view != 0) {
                        // The glow takes its colour from the albedo, which is about to go.
                        glow *= S_SRGBToLinear(outColor).rgb * 2.0;
                        outColor.rgb = vec3(0.735);
                        outMaterial.xyz = vec3(0.0, 1.0, 1.0);
                    }
                    if (dusklineBaked.view == 2) {
                        ivec2 texel = ivec2(dusklinePageUvs.xy * vec2(textureSize(dusklinePageA, 0)));
                        vec3 square = ((texel.x + texel.y) & 1) == 0 ? vec3(0.15, 0.3, 0.55) : vec3(0.6);
                        outColor.rgb = dusklineBaked.pageWeights.x > 0.0 ? square : vec3(0.8, 0.4, 0.1);
                        glow = vec3(0.0);
                        light = vec3(0.7 + 0.3 * dot(facing, vec3(0.3, 0.8, 0.5)));
                    }
                    vec3 albedo = S_SRGBToLinear(outColor).rgb;

                    // The ambient target clamps at 1 before albedo dims it. What does not fit there
                    // goes into the albedo, so only the frame's own clamp remains.
                    float excess = min(dusklinePeak(light), 1.0 / max(dusklinePeak(albedo), 1e-3));
                    if (excess > 1.0) {
                        albedo *= excess;
                        outColor = S_LinearToSRGB(vec4(albedo, outColor.a));
                        light /= excess;
                        glow /= excess;
                    }
                    light = min(light + glow, 1.0) * outMaterial.z;
                    light = clamp(light + dusklineDither() / max(albedo, 0.02), 0.0, 1.0);

                    // The engine multiplies this light and the sky's reflection by occlusion. Moving
                    // the light's level into occlusion fades the reflection where the bake is dark,
                    // and gives dark light all ten bits.
                    float level = dusklinePeak(light) / clamp(dusklineBaked.environment, 0.05, 1.0);
                    level = clamp(ceil(level * 255.0), 1.0, 255.0) / 255.0;
                    outMaterial.z = level;
                    outAmbient.rgb = light / level;
                }
            "#,
        ),
    ],
)

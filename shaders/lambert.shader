(
    name: "DusklineLambert",
    resources: [
        (name: "diffuseTexture", kind: Texture(kind: Sampler2D, fallback: White), binding: 0),
        (name: "glowTexture", kind: Texture(kind: Sampler2D, fallback: White), binding: 1),
        (name: "blendShapesStorage", kind: Texture(kind: Sampler3D, fallback: Volume), binding: 2),
        (
            name: "properties",
            kind: PropertyGroup([
                (name: "diffuseColor", kind: Color(r: 255, g: 255, b: 255, a: 255)),
                (name: "texCoordScale", kind: Vector2(value: (1.0, 1.0))),
                (name: "glowColor", kind: Color(r: 255, g: 255, b: 255, a: 255)),
                (name: "glowStrength", kind: Float(value: 0.0)),
                (name: "layerIndex", kind: UInt(value: 0)),
            ]),
            binding: 0,
        ),
        (name: "fyrox_instanceData", kind: PropertyGroup([]), binding: 1),
        (name: "fyrox_boneMatrices", kind: PropertyGroup([]), binding: 2),
        (name: "fyrox_lightData", kind: PropertyGroup([]), binding: 3),
    ],
    passes: [
        (
            name: "GBuffer",
            vertex_shader: r#"
                #include "mesh_vertex.glsl"
            "#,
            fragment_shader: r#"
                layout(location = 0) out vec4 outColor;
                layout(location = 1) out vec4 outNormal;
                layout(location = 2) out vec4 outAmbient;
                layout(location = 3) out vec4 outMaterial;
                layout(location = 4) out uint outDecalMask;

                in vec3 normal;

                #include "lambert_albedo.glsl"

                void main()
                {
                    outColor = lambertAlbedo();
                    outNormal = vec4(normalize(normal) * 0.5 + 0.5, 1.0);
                    // No metal and full roughness are the engine's nearest to Lambert.
                    outMaterial = vec4(0.0, 1.0, 1.0, 1.0);
                    outAmbient = vec4(0.0, 0.0, 0.0, 1.0);
                    outDecalMask = properties.layerIndex;

                    if (properties.glowStrength > 0.0) {
                        vec3 glow = properties.glowStrength
                            * S_SRGBToLinear(properties.glowColor).rgb
                            * S_SRGBToLinear(texture(glowTexture, texCoord * properties.texCoordScale)).rgb;
                        // The frame clamps each channel, which would turn every strong glow white.
                        float peak = max(glow.r, max(glow.g, glow.b));
                        glow /= max(peak, 1.0);
                        // The engine multiplies emission by albedo, so a glow brings its own.
                        vec3 albedo = S_SRGBToLinear(outColor).rgb;
                        albedo = max(albedo * (1.0 - min(peak, 1.0)), glow);
                        outColor = S_LinearToSRGB(vec4(albedo, 1.0));
                        outAmbient.rgb = glow / max(albedo, 1e-4);
                    }
                }
            "#,
        ),
        (
            name: "Forward",
            vertex_shader: r#"
                #include "mesh_vertex.glsl"
            "#,
            fragment_shader: r#"
                out vec4 FragColor;

                #include "lambert_albedo.glsl"

                // Unlit, like the engine's own materials on this path.
                void main()
                {
                    FragColor = S_SRGBToLinear(lambertAlbedo());
                }
            "#,
        ),
        (
            name: "DirectionalShadow",
            vertex_shader: r#"
                #include "mesh_vertex.glsl"
            "#,
            fragment_shader: r#"
                #include "lambert_albedo.glsl"

                void main()
                {
                    lambertAlbedo();
                }
            "#,
        ),
        (
            name: "SpotShadow",
            vertex_shader: r#"
                #include "mesh_vertex.glsl"
            "#,
            fragment_shader: r#"
                #include "lambert_albedo.glsl"

                void main()
                {
                    lambertAlbedo();
                }
            "#,
        ),
        (
            name: "PointShadow",
            vertex_shader: r#"
                #include "mesh_vertex.glsl"
            "#,
            fragment_shader: r#"
                layout(location = 0) out float depth;

                in vec3 position;

                #include "lambert_albedo.glsl"

                void main()
                {
                    lambertAlbedo();
                    depth = distance(fyrox_lightData.lightPosition, position);
                }
            "#,
        ),
    ],
)

(
    name: "DusklineShadowCatcher",
    resources: [
        (name: "casterMap", kind: Texture(kind: Sampler2D, fallback: White), binding: 0),
        (name: "catcherMap", kind: Texture(kind: Sampler2D, fallback: White), binding: 1),
        (
            name: "properties",
            kind: PropertyGroup([
                (name: "toClip", kind: Matrix4()),
                (name: "toWorld", kind: Matrix4()),
                (name: "toMap", kind: Matrix4()),
                (name: "eye", kind: Vector3()),
                (name: "lightPosition", kind: Vector3()),
                (name: "lightBack", kind: Vector3()),
                (name: "face", kind: Vector3()),
                (name: "cone", kind: Vector2()),
                (name: "range", kind: Float()),
                (name: "strength", kind: Float()),
                (name: "softness", kind: Float()),
            ]),
            binding: 0,
        ),
    ],
    passes: [
        (
            name: "Depth",
            vertex_shader: r#"
                #include "catcher_vertex.glsl"
            "#,
            fragment_shader: r#"
                void main() {}
            "#,
        ),
        (
            name: "Shade",
            vertex_shader: r#"
                #include "catcher_vertex.glsl"
            "#,
            fragment_shader: r#"
                in vec3 world;

                out vec4 outShade;

                const int TAPS = 16;

                vec3 inMap(vec4 clip)
                {
                    return clip.xyz / clip.w * 0.5 + 0.5;
                }

                void main()
                {
                    vec3 normal = normalize(cross(dFdx(world), dFdy(world)));
                    normal *= sign(dot(normal, properties.eye - world));
                    mat4 toMap = properties.toMap;
                    vec4 clip = toMap * vec4(world, 1.0);

                    // How much of the light gets here, with the engine's own falloff.
                    float reach = 1.0;
                    vec3 toLight = properties.lightBack;
                    bool elsewhere = max(abs(clip.x), abs(clip.y)) > clip.w;
                    if (properties.range > 0.0) {
                        vec3 away = world - properties.lightPosition;
                        toLight = -normalize(away);
                        reach = S_LightDistanceAttenuation(length(away), properties.range)
                            * smoothstep(properties.cone.x, properties.cone.y, dot(toLight, properties.lightBack));
                        vec3 size = abs(away);
                        elsewhere = elsewhere || dot(away, properties.face) < max(size.x, max(size.y, size.z));
                    }
                    reach *= smoothstep(0.0, 0.1, dot(normal, toLight));
                    if (elsewhere || reach == 0.0) {
                        discard;
                    }

                    // One texel above the catcher, a floor that lies in it casts no shadow on it.
                    mat3 rows = transpose(mat3(toMap));
                    float mapWidth = 2.0 * clip.w / min(length(rows[0]), length(rows[1]));
                    vec4 up = toMap * vec4(normal, 0.0);
                    vec4 middle = clip + up * (mapWidth / float(textureSize(casterMap, 0).x) + 0.001);

                    // A shadow stops at the first catcher that it meets: on the table, not under it.
                    vec3 above = inMap(clip + up * (mapWidth / float(textureSize(catcherMap, 0).x) + 0.05));
                    float cover = textureLod(catcherMap, above.xy, 0.0).r;
                    // What stands on the table dips into it a little, so the same margin goes below it.
                    float nearest = cover < above.z ? cover + inMap(clip).z - above.z : -1.0;

                    // The taps lie in the catcher's plane, so each has the right depth to compare.
                    vec3 side = normalize(cross(normal, abs(normal.y) < 0.9 ? vec3(0.0, 1.0, 0.0) : vec3(1.0, 0.0, 0.0)));
                    vec4 alongX = toMap * vec4(side * 0.5 * properties.softness, 0.0);
                    vec4 alongY = toMap * vec4(cross(normal, side) * 0.5 * properties.softness, 0.0);
                    // A spiral by the golden angle, turned from pixel to pixel to hide its steps.
                    float turn = 2.0 * PI * fract(dot(gl_FragCoord.xy, vec2(0.7548777, 0.5698403)));
                    vec2 way = vec2(cos(turn), sin(turn));
                    float shadow = 0.0;
                    for (int i = 0; i < TAPS; ++i) {
                        vec2 offset = way * sqrt((float(i) + 0.5) / float(TAPS));
                        way = mat2(-0.7373688, 0.6754903, -0.6754903, -0.7373688) * way;
                        vec3 tap = inMap(middle + alongX * offset.x + alongY * offset.y);
                        float caster = textureLod(casterMap, tap.xy, 0.0).r;
                        bool isOnMap = tap.xy == clamp(tap.xy, 0.0, 1.0);
                        shadow += float(isOnMap && caster < min(tap.z, 1.0) && caster > nearest);
                    }
                    outShade = vec4(1.0 - properties.strength * reach * shadow / float(TAPS));
                }
            "#,
        ),
    ],
)

(
    name: "DusklineScanlineGlow",
    resources: [
        (name: "frameDepth", kind: Texture(kind: Sampler2D, fallback: White), binding: 0),
        (name: "ownDepth", kind: Texture(kind: Sampler2D, fallback: White), binding: 1),
        (
            name: "properties",
            kind: PropertyGroup([
                (name: "clipToWorld", kind: Matrix4()),
                (name: "fronts", kind: Vector4Array(value: [], max_len: 8)),
                (name: "lineColor", kind: Vector3()),
                (name: "trailColor", kind: Vector3()),
                (name: "pixel", kind: Vector2()),
                (name: "frontCount", kind: Int()),
                (name: "isRadial", kind: Bool()),
                (name: "spacing", kind: Float()),
                (name: "lineSize", kind: Float()),
                (name: "trailSize", kind: Float()),
                (name: "range", kind: Float()),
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

                in vec2 screenUv;

                out vec4 outColor;

                // The share of a tent, from -1 to 1, that lies below x.
                vec3 tentBelow(vec3 x)
                {
                    x = clamp(x, -1.0, 1.0);
                    return 0.5 + x - 0.5 * x * abs(x);
                }

                // The integral of one trail, from its line's front to d behind it.
                vec3 trailUpTo(vec3 d, float end)
                {
                    d = clamp(d, 0.0, end);
                    float size = max(properties.trailSize, 1e-6);
                    vec3 t = clamp((d - properties.lineSize) / size, 0.0, 1.0);
                    return min(d, properties.lineSize) + size * (t - t * t * t * (1.0 - 0.5 * t));
                }

                // The mean glow over a pixel that is `width` metres wide and d behind a line. Taking
                // the glow at one point would make a line that is thinner than a pixel shimmer.
                vec3 glow(float d, float width)
                {
                    // The pixel can reach the line before and the line after.
                    vec3 behind = vec3(d, -1e9, -1e9);
                    float end = 1e9;
                    if (properties.spacing > 0.0) {
                        end = properties.spacing;
                        behind = mod(d, end) + vec3(0.0, end, -end);
                        width = min(width, end);
                    }
                    float size = min(properties.lineSize, end);
                    vec3 line = tentBelow(behind / width) - tentBelow((behind - size) / width);
                    vec3 trail = trailUpTo(behind + 0.5 * width, end) - trailUpTo(behind - 0.5 * width, end);
                    return properties.lineColor * dot(line, vec3(1.0))
                        + properties.trailColor * (dot(trail, vec3(1.0)) / width);
                }

                // How depth changes over one pixel, on the side that does not cross an outline.
                float slope(ivec2 pixel, ivec2 step, float depth)
                {
                    ivec2 last = textureSize(frameDepth, 0) - 1;
                    float after = texelFetch(frameDepth, min(pixel + step, last), 0).r - depth;
                    float before = depth - texelFetch(frameDepth, max(pixel - step, 0), 0).r;
                    return abs(after) < abs(before) ? after : before;
                }

                void main()
                {
                    ivec2 pixel = ivec2(gl_FragCoord.xy);
                    float depth = texelFetch(frameDepth, pixel, 0).r;
                    if (depth == 1.0 || abs(texelFetch(ownDepth, pixel, 0).r - depth) > 1.5e-7) {
                        discard;
                    }

                    // The point, measured from the camera, and the steps to the next pixels.
                    mat4 m = properties.clipToWorld;
                    vec4 h = m * vec4(vec3(screenUv, depth) * 2.0 - 1.0, 1.0);
                    vec4 hx = m[0] * properties.pixel.x + m[2] * 2.0 * slope(pixel, ivec2(1, 0), depth);
                    vec4 hy = m[1] * properties.pixel.y + m[2] * 2.0 * slope(pixel, ivec2(0, 1), depth);
                    vec3 point = h.xyz / h.w;
                    vec3 dx = (hx.xyz - point * hx.w) / h.w;
                    vec3 dy = (hy.xyz - point * hy.w) / h.w;

                    // Any narrower, and the difference of two integrals is mostly rounding.
                    float narrowest = 2e-4 * max(1.0, properties.lineSize + properties.trailSize);
                    vec3 sum = vec3(0.0);
                    for (int i = 0; i < properties.frontCount; ++i) {
                        vec3 way = properties.fronts[i].xyz;
                        float along = dot(point, way);
                        float fade = 1.0;
                        if (properties.isRadial) {
                            along = distance(point, way);
                            way = (point - way) / max(along, 1e-6);
                            fade = 1.0 - smoothstep(0.75 * properties.range, properties.range, along);
                        }
                        float width = max(max(abs(dot(dx, way)), abs(dot(dy, way))), narrowest);
                        sum += fade * glow(properties.fronts[i].w - along, width);
                    }
                    outColor = vec4(max(sum + dusklineDither(), 0.0), 0.0);
                }
            "#,
        ),
    ],
)

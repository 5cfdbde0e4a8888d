(
    name: "DusklineSightFans",
    resources: [
        (
            name: "properties",
            kind: PropertyGroup([
                (name: "region", kind: Vector4()),
                (name: "texel", kind: Float()),
            ]),
            binding: 0,
        ),
    ],
    passes: [
        (
            name: "Primary",
            draw_parameters: DrawParameters(
                cull_face: None,
                color_write: ColorMask(red: true, green: true, blue: true, alpha: true),
                depth_write: false,
                stencil_test: None,
                depth_test: None,
                blend: Some(BlendParameters(
                    func: BlendFunc(sfactor: One, dfactor: One, alpha_sfactor: One, alpha_dfactor: One),
                    equation: BlendEquation(rgb: Max, alpha: Max),
                )),
                stencil_op: StencilOp(fail: Keep, zfail: Keep, zpass: Keep, write_mask: 0xFFFF_FFFF),
                scissor_box: None,
            ),
            vertex_shader: r#"
                layout(location = 0) in vec4 vertexPlace;
                layout(location = 1) in vec4 vertexColor;
                layout(location = 2) in vec4 vertexReach;
                layout(location = 3) in vec4 vertexEdgesBefore;
                layout(location = 4) in vec4 vertexEdgesAfter;

                out vec2 offset;
                out vec4 color;
                flat out vec4 reach;
                flat out vec4 edges[4];

                // A shadow's edge runs outward from a corner: its direction, how far out it starts,
                // and how quickly its soft side widens.
                vec4 edgeFrom(vec2 corner)
                {
                    float start = length(corner);
                    return vec4(corner / start, start, vertexReach.z * 0.5);
                }

                void main()
                {
                    offset = vertexPlace.zw;
                    color = vertexColor;
                    reach = vertexReach;
                    edges[0] = edgeFrom(vertexEdgesBefore.xy);
                    edges[1] = edgeFrom(vertexEdgesBefore.zw);
                    edges[2] = edgeFrom(vertexEdgesAfter.xy);
                    edges[3] = edgeFrom(vertexEdgesAfter.zw);
                    vec2 uv = (vertexPlace.xy + offset) * properties.region.zw;
                    gl_Position = vec4(uv * 2.0 - 1.0, 0.0, 1.0);
                }
            "#,
            fragment_shader: r#"
                in vec2 offset;
                in vec4 color;
                // How far this wedge may reach, the caster's radius, its softness and its falloff.
                flat in vec4 reach;
                flat in vec4 edges[4];

                out vec4 outMask;

                // The distance to an edge, and the width of its soft side there.
                vec2 beside(vec4 edge)
                {
                    float along = max(dot(offset, edge.xy) - edge.z, 0.0);
                    float away = distance(offset, edge.xy * (edge.z + along));
                    return vec2(away, min(along * edge.w, reach.z));
                }

                void main()
                {
                    float out_ = length(offset);
                    float nearest = reach.x - out_;
                    float light = nearest / (reach.z + properties.texel);
                    for (int i = 0; i < 4; ++i) {
                        vec2 edge = beside(edges[i]);
                        nearest = min(nearest, edge.x);
                        light = min(light, edge.x / (edge.y + properties.texel));
                    }
                    // Both ramps lie inside the fan, so softness never shows what a wall hides.
                    light = smoothstep(0.0, 1.0, light);
                    float fraction = min(out_ / reach.y, 1.0);
                    light *= 1.0 - reach.w * fraction * fraction;
                    // A ramp that the cut thresholds gives a straight line between the texels.
                    float seen = clamp(nearest / (3.0 * properties.texel), 0.0, 1.0);
                    outMask = vec4(color.rgb * light, color.a * seen);
                }
            "#,
        ),
    ],
)

(
    name: "DusklineSightCut",
    resources: [
        (name: "dusklineSightMask", kind: Texture(kind: Sampler2D, fallback: Black), binding: 0),
        (
            name: "dusklineSight",
            kind: PropertyGroup([
                (name: "region", kind: Vector4()),
                (name: "sideOn", kind: Bool()),
                (name: "showInDark", kind: Bool()),
            ]),
            binding: 0,
        ),
    ],
    passes: [
        (
            name: "*",
            vertex_shader: "",
            fragment_shader: r#"
                #include "sight_mask.glsl"

                void main()
                {
                    wrapped();
                    vec2 point = dusklineToPlane(dusklineWorld, dusklineSight.sideOn).xy;
                    bool seen = dusklineTopView(dusklineSightMask, dusklineSight.region, point).a > 0.5;
                    if (seen == dusklineSight.showInDark) {
                        discard;
                    }
                }
            "#,
        ),
    ],
)

(
    name: "DusklineSearchlightPicture",
    resources: [
        (
            name: "dusklineBeams",
            kind: PropertyGroup([
                (name: "circles", kind: Vector4Array(value: [], max_len: 32)),
                (name: "colors", kind: Vector3Array(value: [], max_len: 32)),
                (name: "middle", kind: Vector3()),
                (name: "right", kind: Vector3()),
                (name: "down", kind: Vector3()),
                (name: "count", kind: Int()),
                (name: "ambient", kind: Float()),
                (name: "facesCamera", kind: Bool()),
            ]),
            binding: 0,
        ),
    ],
    passes: [
        (
            name: "GBuffer",
            vertex_shader: "",
            fragment_shader: r#"
                #include "light_srgb.glsl"
                #include "searchlight_picture.glsl"

                void main()
                {
                    wrapped();
                    outColor.rgb = dusklineLightSrgb(outColor.rgb, dusklinePictureLight());
                }
            "#,
        ),
        (
            name: "Forward",
            vertex_shader: "",
            fragment_shader: r#"
                #include "dither.glsl"
                #include "searchlight_picture.glsl"

                void main()
                {
                    wrapped();
                    FragColor.rgb = FragColor.rgb * dusklinePictureLight() + dusklineDither();
                }
            "#,
        ),
    ],
)

(
    name: "DusklinePosition",
    resources: [
        (name: "fyrox_cameraData", kind: PropertyGroup([]), binding: 0),
    ],
    passes: [
        (
            name: "*",
            vertex_shader: r#"
                out vec3 dusklineWorld;

                void main()
                {
                    wrapped();
                    // The one route that needs nothing from the wrapped code. In a shadow pass the
                    // block holds the light's matrix.
                    vec4 world = inverse(fyrox_cameraData.viewProjectionMatrix) * gl_Position;
                    dusklineWorld = world.xyz / world.w;
                }
            "#,
            fragment_shader: r#"
                in vec3 dusklineWorld;

                void main()
                {
                    wrapped();
                }
            "#,
        ),
    ],
)

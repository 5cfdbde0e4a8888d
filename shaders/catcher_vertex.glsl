layout(location = 0) in vec3 vertexPosition;

out vec3 world;
// The shading pass has to meet the very depths that the depth pass left.
invariant gl_Position;

void main()
{
    world = (properties.toWorld * vec4(vertexPosition, 1.0)).xyz;
    gl_Position = properties.toClip * vec4(vertexPosition, 1.0);
}

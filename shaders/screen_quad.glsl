// The whole vertex shader of a full-screen pass. screenUv is (0, 0) at the bottom left.
layout(location = 0) in vec3 vertexPosition;

out vec2 screenUv;

void main()
{
    screenUv = vertexPosition.xy;
    gl_Position = vec4(vertexPosition.xy * 2.0 - 1.0, 0.0, 1.0);
}

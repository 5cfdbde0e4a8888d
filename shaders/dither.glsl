#ifndef DUSKLINE_DITHER
#define DUSKLINE_DITHER

// Noise of just under half a step of the engine's 10-bit frame, either way. It breaks up bands,
// and leaves alone a value that already lies on a step.
float dusklineDither()
{
    // The R2 sequence, which spreads its values evenly over neighbouring pixels.
    float noise = fract(dot(floor(gl_FragCoord.xy), vec2(0.7548777, 0.5698403)));
    return (noise - 0.5) * (0.98 / 1023.0);
}

#endif

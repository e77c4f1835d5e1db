// A Custom node's code is the body of a function of its inputs.
float3 Custom(float2 Offset, float3 CameraRight, float Size) {
// SNIPPET
}

float4 main(float2 Offset : TEXCOORD1) : SV_Position {
    return float4(Custom(Offset, float3(0, 1, 0), 100), 1);
}

// Enlarges the picture as `scale.rs` does: each output pixel is the average of the area it covers.

@group(0) @binding(0) var picture: texture_2d<f32>;
@group(0) @binding(1) var bilinear: sampler;

// Whether the target encodes what it is given, which the picture's bytes already are.
override target_is_srgb: bool;

struct Corner {
    @builtin(position) position: vec4f,
    @location(0) uv: vec2f,
}

// One triangle that covers the viewport.
@vertex
fn vertex(@builtin(vertex_index) index: u32) -> Corner {
    let uv = vec2f(f32(index & 1u), f32(index >> 1u)) * 2.0;
    return Corner(vec4f(uv.x * 2.0 - 1.0, 1.0 - uv.y * 2.0, 0.0, 1.0), uv);
}

@fragment
fn fragment(corner: Corner) -> @location(0) vec4f {
    let size = vec2f(textureDimensions(picture));
    let texel = corner.uv * size;
    // Sample the middle of a texel, unless this pixel straddles the seam between two.
    let seam = round(texel);
    let place = seam + clamp((texel - seam) / fwidth(texel), vec2f(-0.5), vec2f(0.5));
    let color = textureSampleLevel(picture, bilinear, place / size, 0.0).rgb;
    if target_is_srgb {
        let curve = pow((color + 0.055) / 1.055, vec3f(2.4));
        return vec4f(select(curve, color / 12.92, color <= vec3f(0.04045)), 1.0);
    }
    return vec4f(color, 1.0);
}

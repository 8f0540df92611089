// Lines and dots of a width in pixels.
flat VARYING vec4 ends, line_color;
flat VARYING vec2 style; // half the width; 1 for a glow, which has soft sides and square ends

#ifdef VERTEX
layout(location = 0) in vec4 from; // w: the width
layout(location = 1) in vec4 to;   // w: whether it glows
layout(location = 2) in vec4 color;
uniform int variant; // 1: this is the part behind other things

void main() {
    // A little nearer than they are, so that a line on a surface is seen.
    vec4 a = clip_from_eye * vec4(0.996 * from.xyz, 1.0), b = clip_from_eye * vec4(0.996 * to.xyz, 1.0);
    float limit = 1.01 * near;
    bool behind = a.w < limit && b.w < limit;
    if (!behind && a.w < limit)
        a = mix(a, b, (limit - a.w) / (b.w - a.w));
    if (!behind && b.w < limit)
        b = mix(b, a, (limit - b.w) / (a.w - b.w));
    ends = (0.5 + 0.5 * vec4(a.xy / a.w, b.xy / b.w)) * size.xyxy;
    line_color = vec4(color.rgb, variant == 1 ? 0.55 * color.a : color.a);
    style = vec2(0.5 * from.w, to.w);

    vec2 span = ends.zw - ends.xy, along = length(span) > 1e-3 ? normalize(span) : vec2(1.0, 0.0);
    bool at_end = gl_VertexID >= 2;
    vec2 outward = (at_end ? along : -along) * (1.0 - to.w) + vec2(-along.y, along.x) * (gl_VertexID % 2 == 0 ? 1.0 : -1.0);
    vec4 corner = at_end ? b : a;
    corner.xy += outward * (style.x + 1.0) * 2.0 / size * corner.w;
    gl_Position = behind ? vec4(2.0, 2.0, 2.0, 1.0) : corner;
}
#else
void main() {
    vec2 span = ends.zw - ends.xy, offset = gl_FragCoord.xy - ends.xy;
    float miss = length(offset - span * clamp(dot(offset, span) / max(dot(span, span), 1e-6), 0.0, 1.0));
    float soft = max(1.0 - miss / style.x, 0.0);
    result = vec4(line_color.rgb, line_color.a * mix(clamp(style.x + 0.5 - miss, 0.0, 1.0), soft * soft, style.y));
}
#endif

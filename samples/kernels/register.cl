// Phase correlation, for the demo in all three languages. A picture is rows of RGBA pixels.

static float brightness(global const uchar4* picture, int width, int height, int x, int y) {
  if (x < 0 || y < 0 || x >= width || y >= height) return 0;
  return dot(convert_float4(picture[(long)y * width + x]), (float4)(0.299f, 0.587f, 0.114f, 0));
}

// Puts a picture into the corner of a larger plane. Its borders fade out, or they would match each other best of all.
kernel void to_plane(global const uchar4* picture, int width, int height, global float* plane) {
  const int x = get_global_id(0);
  const int y = get_global_id(1);
  const float fade = smoothstep(0.0f, 16.0f, (float)min(x + 1, width - x)) *
                     smoothstep(0.0f, 16.0f, (float)min(y + 1, height - y));
  plane[y * get_global_size(0) + x] = fade * (brightness(picture, width, height, x, y) - 128);
}

// Leaves only the difference in phase, whose inverse transform is a spike at the shift.
kernel void cross_power(global float2* first, global const float2* second) {
  const size_t i = get_global_id(0);
  const float2 a = first[i];
  const float2 b = second[i];
  const float2 product = (float2)(a.x * b.x + a.y * b.y, a.y * b.x - a.x * b.y);
  first[i] = product / (length(product) + 1e-6f);
}

// Two panels of the first picture in magenta: under the second in green as it is, and as shifted. A match is grey.
kernel void overlay(global const uchar4* first, int width, int height, global const uchar4* second, int second_width,
                    int second_height, int dx, int dy, global uchar4* panels) {
  const int x = get_global_id(0) % width;
  const int y = get_global_id(1);
  const int shifted = get_global_id(0) / width;
  const float a = brightness(first, width, height, x, y);
  const float b = brightness(second, second_width, second_height, x - shifted * dx, y - shifted * dy);
  panels[y * get_global_size(0) + get_global_id(0)] = convert_uchar4_sat((float4)(a, b, a, 255));
}

kernel void correlate(global float2* first, global const float2* second) {
  const size_t i = get_global_id(0);
  const float2 a = first[i], b = second[i];
  first[i] = (float2)(a.x * b.x + a.y * b.y, a.x * b.y - a.y * b.x);
}

#include "bug.h"

// xyz is a body's place and w its mass.
kernel void nbody(global const float4* bodies, global float4* pulls, local float4* tile) {
  const int t = get_local_id(0), threads = get_local_size(0);
  const float3 own = bodies[get_global_id(0)].xyz;
  float3 pull = 0;
  for (int start = 0; start < get_global_size(0); start += threads) {
    tile[t] = bodies[start + t];
    barrier(CLK_LOCAL_MEM_FENCE);
    for (int j = 0; j < threads; ++j) {
      const float4 body = tile[BUG(start + j, j)];  // fault
      const float3 away = body.xyz - own;
      const float inverse = rsqrt(dot(away, away) + 0.25f);
      pull += away * (body.w * inverse * inverse * inverse);
    }
    barrier(CLK_LOCAL_MEM_FENCE);
  }
  pulls[get_global_id(0)] = (float4)(pull, 0);
}

#include "bug.h"

float normal(float x) { return 0.5f * erfc(-x * M_SQRT1_2_F); }

kernel void black_scholes(global const float* spots, global float* calls, float strike, float years, float rate,
                          float volatility) {
  const int i = get_global_id(0);
  const float spread = volatility * sqrt(years);
  const float d = (log(spots[i] / strike) + rate * years) / spread + spread / 2;
  calls[i] BUG(+=, =) spots[i] * normal(d) - strike * exp(-rate * years) * normal(d - spread);  // fault
}

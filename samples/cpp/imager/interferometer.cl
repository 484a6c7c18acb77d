// Positions are in metres. A source is its direction cosines l and m, and its flux.

static float2 times(float2 a, float2 b) { return (float2)(a.x * b.x - a.y * b.y, a.x * b.y + a.y * b.x); }

static float2 phasor(float turns) { return (float2)(cospi(2 * turns), sinpi(2 * turns)); }

// The delay in metres of a baseline towards (l, m), against the phase centre. n - 1 is written so as not to cancel.
static float delay(float3 uvw, float2 lm) { return dot(uvw, (float3)(lm, -dot(lm, lm) / (1 + sqrt(1 - dot(lm, lm))))); }

// Over (baseline, time): the vector between two stations, as the phase centre sees it while the Earth turns.
kernel void baselines(global const float* stations, global const int2* pairs, global const float* hour_angles,
                      float declination, global float* uvw) {
  const int2 pair = pairs[get_global_id(0)];
  const float h = hour_angles[get_global_id(1)];
  const float3 b = vload3(pair.y, stations) - vload3(pair.x, stations);
  const float towards = b.x * cos(h) - b.y * sin(h);
  const float3 seen = (float3)(b.x * sin(h) + b.y * cos(h), b.z * cos(declination) - towards * sin(declination),
                               b.z * sin(declination) + towards * cos(declination));
  vstore3(seen, get_global_id(1) * get_global_size(0) + get_global_id(0), uvw);
}

// Over (baseline, time): what the correlator measures. Each station and time has two normal numbers of noise.
kernel void observe(global const float* uvw, float wavelength, global const float* sources, int source_count,
                    global const int2* pairs, global const float2* noise, int station_count, float amplitude_error,
                    float phase_error, global float2* visibilities) {
  const size_t i = get_global_id(1) * get_global_size(0) + get_global_id(0);
  float2 sum = 0;
  for (int k = 0; k < source_count; ++k) {
    const float3 source = vload3(k, sources);
    sum += source.z * phasor(-delay(vload3(i, uvw), source.xy) / wavelength);
  }
  const int2 pair = pairs[get_global_id(0)];
  const float2 p = noise[get_global_id(1) * station_count + pair.x];
  const float2 q = noise[get_global_id(1) * station_count + pair.y];
  const float amplitude = (1 + amplitude_error * p.x) * (1 + amplitude_error * q.x);
  visibilities[i] = times(sum, amplitude * phasor(phase_error * (p.y - q.y)));
}

// Over some rows of the image: the direct Fourier sum. East is to the left, and the first row is the southernmost.
kernel void image_rows(global const float* uvw, float wavelength, global const float2* visibilities, int count,
                       float cell, int first_row, global float* rows) {
  const int size = get_global_size(0);
  const int x = get_global_id(0);
  const int y = get_global_id(1);
  const float2 lm = cell * (float2)(size / 2 - x, first_row + y - size / 2);
  float sum = 0;
  for (int i = 0; i < count; ++i) sum += times(visibilities[i], phasor(delay(vload3(i, uvw), lm) / wavelength)).x;
  rows[y * size + x] = sum / count;
}

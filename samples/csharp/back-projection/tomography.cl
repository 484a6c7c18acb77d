// Multiplies each row of spectra by the filter's response.
kernel void filter_rows(global float2* spectra, global const float* response) {
  const size_t bin = get_global_id(0);
  spectra[get_global_id(1) * get_global_size(0) + bin] *= response[bin];
}

// Each pixel adds up the rays through it, one from each row. A row has `stride` elements, centred like the slice.
kernel void back_project(global const float* rows, int stride, global const float2* directions, int angles,
                         global float* slice) {
  const int size = get_global_size(0);
  const float2 pixel = (float2)(get_global_id(0) - (size - 1) / 2.0f, (size - 1) / 2.0f - get_global_id(1));
  float sum = 0;
  for (int angle = 0; angle < angles; ++angle) {
    const float place = dot(pixel, directions[angle]) + (stride - 1) / 2.0f;
    global const float* pair = rows + angle * stride + (int)place;
    sum += mix(pair[0], pair[1], place - floor(place));
  }
  slice[get_global_id(1) * size + get_global_id(0)] = sum * M_PI_F / angles;
}

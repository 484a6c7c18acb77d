// Computes y = a x + y on a GPU, or on the emulator where there is none.

#include <tercet/tercet.h>

#include <iostream>
#include <vector>

int main() try {
  const auto gpu = tercet::Device::open();
  const auto module = gpu.compile(R"(
      kernel void saxpy(float a, global const float* x, global float* y) {
        const size_t i = get_global_id(0);
        y[i] += a * x[i];
      })");

  const auto x = gpu.upload(std::vector<float>{1, 2, 3, 4});
  const auto y = gpu.upload(std::vector<float>{10, 20, 30, 40});
  module.launch("saxpy", tercet::Grid::over(y), 2.0f, x, y);

  std::cout << gpu.info().id << ':';
  for (const float value : y.download()) std::cout << ' ' << value;
  std::cout << '\n';
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}

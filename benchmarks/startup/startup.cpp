#include <tercet/tercet.h>

#include <vector>

int main() {
  const auto gpu = tercet::Device::open("emulator");
  const auto x = gpu.upload(std::vector{21});
  gpu.compile("kernel void twice(global int* x) { *x *= 2; }").launch("twice", tercet::Grid::items(1), x);
  return x.download()[0] == 42 ? 0 : 1;
}

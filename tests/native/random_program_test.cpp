#include <cstring>

#include "support/dft.h"
#include "support/suite.h"

// Seeded random programs, run on a device and on plain host memory.

namespace tercet::testing {
namespace {

TERCET_DEVICE_SUITE(RandomPrograms);

template <std::size_t Size>
using Bytes = std::array<std::uint8_t, Size>;

class Program {
 public:
  Program(const Device& gpu, KernelModule module, unsigned seed)
      : gpu_(gpu), module_(std::move(module)), random_(seed), streams_{gpu.default_stream(), gpu.create_stream()} {
    for (int i = 0; i < 4; ++i) arrays_.push_back(make_array());
  }

  void step() {
    constexpr std::array steps = {&Program::replace,  &Program::copy,    &Program::copy,          &Program::write,
                                  &Program::launch,   &Program::fill<1>, &Program::fill<3>,       &Program::fill<8>,
                                  &Program::fill<70>, &Program::read,    &Program::switch_stream, &Program::add_up,
                                  &Program::transform};
    (this->*steps[below(steps.size())])();
  }

  void compare_all() {
    for (const Array& array : arrays_) ASSERT_EQ(array.device.download(stream()), array.host);
  }

 private:
  struct Array {
    Buffer<std::uint8_t> device;
    std::vector<std::uint8_t> host;
  };

  template <class T>
  struct View {
    Buffer<T> device;
    std::span<T> host;
  };

  std::int64_t below(std::int64_t limit) { return static_cast<std::int64_t>(random_() % limit); }
  const Stream& stream() const { return streams_[current_]; }

  Array make_array() {
    const std::int64_t size = below(below(8) == 0 ? 600000 : 2000);
    return {gpu_.allocate<std::uint8_t>(size, stream()), std::vector<std::uint8_t>(size)};
  }

  /// A cast of a slice of a cast.
  template <class T>
  View<T> view(std::int64_t longest = 1 << 20) {
    Array& array = arrays_[below(std::ssize(arrays_))];
    const Buffer<T> whole = array.device.cast<T>();
    const std::int64_t outer = below(whole.size() + 1);
    const std::int64_t inner = below(whole.size() - outer + 1);
    const std::int64_t count = below(std::min(whole.size() - outer - inner, longest) + 1);
    return {whole.slice(outer, whole.size() - outer).template cast_at<T>(inner, count),
            {reinterpret_cast<T*>(array.host.data()) + outer + inner, static_cast<std::size_t>(count)}};
  }

  void replace() {
    Array& array = arrays_[below(std::ssize(arrays_))];
    if (below(2) == 0) array.device.close();
    array = make_array();
  }

  void copy() {
    const auto destination = view<std::uint8_t>();
    const auto source = view<std::uint8_t>(destination.device.size());
    source.device.copy_to(destination.device, stream());
    if (!source.host.empty()) std::memmove(destination.host.data(), source.host.data(), source.host.size());
  }

  void write() {
    const auto target = view<std::uint16_t>();
    std::iota(target.host.begin(), target.host.end(), below(1000));
    target.device.copy_from(target.host, stream());
  }

  void read() {
    const auto source = view<std::uint64_t>();
    ASSERT_TRUE(std::ranges::equal(source.device.download(stream()), source.host));
  }

  void launch() {
    const auto target = view<unsigned>(5000);
    module_.launch(stream(), "stir", Grid::over(target.device), target.device);
    for (std::size_t i = 0; i < target.host.size(); ++i) target.host[i] = target.host[i] * 3 + i;
  }

  template <std::size_t Size>
  void fill() {
    const auto target = view<Bytes<Size>>(500);
    Bytes<Size> value{};
    std::iota(value.begin(), value.end(), below(256));
    target.device.fill(value, stream());
    std::ranges::fill(target.host, value);
  }

  void add_up() {
    const auto destination = view<unsigned>(20000);
    const auto source = view<unsigned>(destination.device.size());
    ASSERT_EQ(sum(source.device, stream()), std::accumulate(source.host.begin(), source.host.end(), std::uint64_t{0}));
    inclusive_sum(source.device, destination.device.slice(0, source.device.size()), stream());
    const std::vector<unsigned> values(source.host.begin(), source.host.end());
    std::inclusive_scan(values.begin(), values.end(), destination.host.begin());
  }

  /// The model takes the device's own rounding, once that is close enough.
  void transform() {
    const std::int64_t length = plan_.signal_shape().count();
    const auto source = view<ComplexF>(2 * length);
    const auto destination = view<ComplexF>(2 * length);
    if (std::min(source.device.size(), destination.device.size()) < length) return;
    const auto signal = noise<ComplexF>(length, random_());
    std::ranges::copy(signal, source.host.begin());
    source.device.slice(0, length).copy_from(signal, stream());
    plan_.forward(source.device, destination.device, stream());
    const auto spectrum = destination.device.slice(0, length).download(stream());
    ASSERT_LE(relative_error(spectrum, direct_dft(signal, Shape(length).lengths(), -1)), single_tolerance);
    std::ranges::copy(spectrum, destination.host.begin());
  }

  void switch_stream() {
    const Event event = stream().record();
    current_ = 1 - current_;
    stream().wait(event);
  }

  Device gpu_;
  KernelModule module_;
  FftPlan plan_ = gpu_.plan_fft(FftSpec::complex(Precision::single, 15));
  std::mt19937 random_;
  std::array<Stream, 2> streams_;
  int current_ = 0;
  std::vector<Array> arrays_;
};

TEST_P(RandomPrograms, AgreeWithHostMemory) {
  const KernelModule module = gpu().compile(
      "kernel void stir(global uint* x) { x[get_global_id(0)] = x[get_global_id(0)] * 3 + get_global_id(0); }");
  for (unsigned seed = 1; seed <= 8 && !HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    Program program(gpu(), module, seed);
    for (int i = 0; i < 300; ++i) program.step();
    program.compare_all();
  }
  EXPECT_EQ(gpu().memory_usage().in_use_bytes, 0);
}

}  // namespace
}  // namespace tercet::testing

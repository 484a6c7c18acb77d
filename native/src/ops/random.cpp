#include "tercet/random.h"

#include <bit>
#include <cmath>

#include "core/checks.h"
#include "core/element.h"
#include "ops/built_in.h"
#include "ops/remap.h"

namespace tercet {
namespace {

enum class Distribution : std::uint8_t { bits, uniform, normal };

constexpr std::int64_t block_bytes = 16;

class Draw {
 public:
  Draw(std::string_view name, const AnyBuffer& output, const RandomKey& key, const Stream& stream)
      : operation_(name, detail::device_of(output), stream),
        output_(operation_.use(output)),
        element_(output.element()),
        part_(element_of(element_.type == ElementType::opaque ? ElementType::uint8
                                                              : detail::component_of(element_.type))),
        key_(key) {}

  void bits() {
    if (element_.type == ElementType::opaque)
      operation_.refuse("the output holds a ", element_, "; cast it to numbers");
    launch<std::uint64_t>(Distribution::bits, 0, 0, 0);
  }

  void uniform(double low, double high) {
    in_precision([&]<class Real>(Real) {
      const auto least = static_cast<Real>(low);
      const auto end = static_cast<Real>(high);
      if (!(least < end) || !std::isfinite(end - least)) {
        operation_.refuse("there is no range of ", part_, " from ", low, " to ", high,
                          "; give a low below the high, with a finite difference");
      }
      launch(Distribution::uniform, least, end - least, std::nextafter(end, least));
    });
  }

  void normal(double mean, double deviation) {
    in_precision([&]<class Real>(Real) {
      if (!std::isfinite(static_cast<Real>(mean)) || !std::isfinite(static_cast<Real>(deviation)) || deviation < 0) {
        operation_.refuse("the mean ", mean, " and the deviation ", deviation, " must be finite in ", part_,
                          ", and the deviation 0 or more");
      }
      launch<Real>(Distribution::normal, mean, deviation, 0);
    });
  }

 private:
  template <class Work>
  void in_precision(const Work& work) {
    if (!detail::is_real(part_.type)) {
      operation_.refuse("the output holds ", element_, "; give floating-point or complex numbers, or draw random bits");
    }
    detail::require_precision(operation_.name(), operation_.device(), part_.type);
    detail::is_double(part_.type) ? work(0.0) : work(0.0F);
  }

  template <class Value>
  void launch(Distribution distribution, Value origin, Value scale, Value most) {
    if (output_.bytes == 0) return;
    const std::int64_t lanes = block_bytes / part_.size;
    const detail::BuiltIn kernel(
        operation_, "random.cl", "random", detail::variant_of(distribution, lanes), [&](CompileOptions& options) {
          options.define("DISTRIBUTION", static_cast<int>(distribution)).define("LANES", lanes);
          options.define("VALUE", distribution == Distribution::bits
                                      ? detail::word_type_name(std::countr_zero<std::uint32_t>(part_.size))
                                      : detail::kernel_type_name(part_.type));
        });
    const std::uint64_t per_block = block_bytes / element_.size;
    const auto skipped_bytes = static_cast<std::int64_t>(key_.offset % per_block) * element_.size;
    const int is_aligned = (detail::placement(output_) - skipped_bytes) % block_bytes == 0 ? 1 : 0;
    kernel.run(operation_, Grid::items(detail::divide_up(skipped_bytes + output_.bytes, block_bytes)), output_,
               output_.bytes / part_.size, skipped_bytes / part_.size, is_aligned, key_.seed, key_.counter,
               key_.offset / per_block, origin, scale, most);
  }

  detail::Operation operation_;
  backend::View output_;
  Element element_;
  Element part_;
  RandomKey key_;
};

}  // namespace

void random_bits(const AnyBuffer& output, const RandomKey& key, const Stream& stream) {
  Draw("random bits", output, key, stream).bits();
}

void random_uniform(const AnyBuffer& output, const RandomKey& key, double low, double high, const Stream& stream) {
  Draw("random uniform", output, key, stream).uniform(low, high);
}

void random_normal(const AnyBuffer& output, const RandomKey& key, double mean, double deviation, const Stream& stream) {
  Draw("random normal", output, key, stream).normal(mean, deviation);
}

}  // namespace tercet

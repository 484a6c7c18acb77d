#pragma once

#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <string_view>
#include <unordered_map>
#include <utility>
#include <vector>

#include "core/asset.h"

namespace tercet::detail {

class DeviceState;

/// A program, loaded on a device.
struct Code : Asset {
  compile::Program program;
  std::unique_ptr<backend::Module> module;
  std::vector<std::unique_ptr<backend::Kernel>> kernels;  ///< In the order of `program.kernels`.
};

/// Compiles for this device, whatever target the request names, and loads the result.
std::shared_ptr<Code> load_code(std::string_view operation, DeviceState& device, compile::Request request);

/// The library's own kernels, each variant compiled at first use and kept until the device closes.
class BuiltInCode {
 public:
  using Configure = std::function<void(CompileOptions&)>;

  /// `file` is a literal that names a file in ops/kernels, and `variant` stands for what `configure` defines.
  const Code& get(DeviceState& device, std::string_view file, std::uint64_t variant, const Configure& configure);

  /// For variants that users' expressions make, which have no end: the least recently used are dropped. `key` stands
  /// for the file and for what `configure` defines.
  std::shared_ptr<Code> get_generated(DeviceState& device, std::string_view file, const std::string& key,
                                      const Configure& configure);
  void clear();

 private:
  static constexpr std::size_t max_generated = 512;

  struct Generated {
    std::shared_ptr<Code> code;
    std::uint64_t last_use = 0;
  };

  static std::shared_ptr<Code> load(DeviceState& device, std::string_view file, const Configure& configure);

  std::mutex mutex_;
  std::map<std::pair<std::uint64_t, std::string_view>, std::shared_ptr<Code>> loaded_;
  std::unordered_map<std::string, Generated> generated_;
  std::uint64_t uses_ = 0;
};

}  // namespace tercet::detail

#pragma once

#include <algorithm>

#include "support/suite.h"  // IWYU pragma: export

namespace tercet::testing {

inline std::vector<std::string> cuda_capable_devices() {
  std::vector<std::string> devices = test_devices();
  std::erase_if(devices, [](const std::string& selector) { return selector.starts_with("opencl"); });
  return devices;
}

inline std::string kernel_path(const std::string& name) { return data_path("compiler/kernels/" + name); }

/// Runs each kernel of a file that states its own expectations; see kernels/check.h.
inline void run_checks(const Device& gpu, const std::string& file, const CompileOptions& options = {}) {
  const KernelModule module = gpu.load(kernel_path(file), options);
  ASSERT_FALSE(module.kernel_names().empty());
  for (const std::string& kernel : module.kernel_names()) {
    const auto report = gpu.allocate<int>(64);
    module.launch(kernel, Grid::blocks(1).threads(64), report);
    const Ints lines = report.download();
    EXPECT_EQ(*std::ranges::max_element(lines), -1) << "the check at that line of " << file << " failed in " << kernel;
  }
}

/// The error must be at this line of `source`, with these words.
template <class Compile>
void expect_error(const Compile& compile, int line, const std::string& words) {
  try {
    compile();
    ADD_FAILURE() << "it compiled, despite: " << words;
  } catch (const CompileError& error) {
    EXPECT_EQ(error.line(), line) << error.what();
    EXPECT_NE(std::string(error.what()).find(words), std::string::npos) << error.what();
  }
}

}  // namespace tercet::testing

// NOLINTBEGIN(bugprone-macro-parentheses): the argument names a class
/// A suite for the devices that run CUDA C++.
#define TERCET_CUDA_SUITE(Suite)                                                                    \
  class Suite : public ::tercet::testing::DeviceTest {};                                            \
  GTEST_ALLOW_UNINSTANTIATED_PARAMETERIZED_TEST(Suite);                                             \
  INSTANTIATE_TEST_SUITE_P(, Suite, ::testing::ValuesIn(::tercet::testing::cuda_capable_devices()), \
                           ::tercet::testing::device_label)
// NOLINTEND(bugprone-macro-parentheses)

#pragma once

#include <gtest/gtest.h>

#include <optional>
#include <string>
#include <vector>

#include "tercet/tercet.h"

namespace tercet::testing {

/// The selectors that the suites run on: TERCET_TEST_DEVICES, separated by commas, or else
/// emulator, emulator:strict, opencl and cuda.
std::vector<std::string> test_devices();

/// Whether a missing device fails the test instead of skipping it: TERCET_REQUIRE_DEVICES lists it, or is "all".
bool is_required(const std::string& selector);

/// A path below the tests folder, which TERCET_TEST_DATA may move.
std::string data_path(const std::string& relative);

/// Opens the device that is the test's parameter as `gpu`.
class DeviceTest : public ::testing::TestWithParam<std::string> {
 protected:
  void SetUp() override;

  Device& gpu() { return *gpu_; }
  bool is(Backend backend) { return gpu().info().backend == backend; }

  /// Loads a file in tests/kernels.
  KernelModule load(const std::string& name, const CompileOptions& options = {}) {
    return gpu().load(data_path("kernels/" + name), options);
  }

 private:
  std::optional<Device> gpu_;
};

std::string device_label(const ::testing::TestParamInfo<std::string>& info);

}  // namespace tercet::testing

/// Declares a suite whose cases, written with TEST_P, run on each test device.
#define TERCET_DEVICE_SUITE(Suite)                                                          \
  class Suite : public ::tercet::testing::DeviceTest {}; /* NOLINT(*-macro-parentheses) */  \
  INSTANTIATE_TEST_SUITE_P(, Suite, ::testing::ValuesIn(::tercet::testing::test_devices()), \
                           ::tercet::testing::device_label)

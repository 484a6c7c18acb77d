#include "support/devices.h"

#include <algorithm>
#include <cstdlib>
#include <sstream>

namespace tercet::testing {
namespace {

std::string setting(const char* name, const char* otherwise) {
  const char* value = std::getenv(name);  // NOLINT(concurrency-mt-unsafe): no test changes the environment in a thread
  return value != nullptr && *value != '\0' ? value : otherwise;
}

std::vector<std::string> split(const std::string& list) {
  std::vector<std::string> parts;
  std::istringstream text(list);
  for (std::string part; std::getline(text, part, ',');) parts.push_back(part);
  return parts;
}

}  // namespace

std::vector<std::string> test_devices() {
  return split(setting("TERCET_TEST_DEVICES", "emulator,emulator:strict,opencl,cuda"));
}

bool is_required(const std::string& selector) {
  return std::ranges::any_of(split(setting("TERCET_REQUIRE_DEVICES", "")),
                             [&](const std::string& required) { return required == "all" || required == selector; });
}

std::string data_path(const std::string& relative) {
  return setting("TERCET_TEST_DATA", TERCET_TESTS_DIRECTORY) + "/" + relative;
}

void DeviceTest::SetUp() {
  try {
    gpu_ = Device::open(GetParam());
  } catch (const DeviceUnavailableError& error) {
    if (is_required(GetParam())) FAIL() << error.what();
    GTEST_SKIP() << GetParam() << " is missing";
  }
}

std::string device_label(const ::testing::TestParamInfo<std::string>& info) {
  std::string label = info.param;
  std::ranges::replace_if(label, [](unsigned char c) { return std::isalnum(c) == 0; }, '_');
  return label;
}

}  // namespace tercet::testing

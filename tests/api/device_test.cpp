#include <algorithm>

#include "support/suite.h"

namespace tercet::testing {
namespace {

TEST(Discovery, EveryBackendHasADeviceOrAReason) {
  const DeviceList list = Device::list();
  for (const Backend backend : {Backend::cuda, Backend::opencl, Backend::emulator}) {
    const auto missing = std::ranges::find(list.missing, backend, &MissingBackend::backend);
    const bool present = std::ranges::count(list.devices, backend, &DeviceInfo::backend) > 0;
    EXPECT_NE(present, missing != list.missing.end());
    EXPECT_TRUE(present || !missing->reason.empty());
  }
}

TEST(Discovery, ListedDevicesOpenByTheirId) {
  for (const DeviceInfo& info : Device::list().devices) EXPECT_EQ(Device::open(info.id).info().name, info.name);
}

TEST(Discovery, AListGivesTheOrderOfPreference) {
  EXPECT_EQ(Device::open("cuda:99, Emulator:Strict,emulator").info().id, "emulator:strict");
}

TEST(Discovery, TheDefaultAlwaysOpens) { EXPECT_EQ(Device::open().upload(Ints{1, 2}).download(), (Ints{1, 2})); }

TEST(Discovery, AMissingDeviceIsAnError) { EXPECT_RAISES(DeviceUnavailableError, "cuda:99", Device::open("cuda:99")); }

TEST(Discovery, AnUnknownSelectorIsRefused) {
  EXPECT_REFUSED("emulator:strict", Device::open("emulator,vulkan"));
  EXPECT_REFUSED("names no device", Device::open("emulator:slow"));
}

TERCET_DEVICE_SUITE(Devices);

TEST_P(Devices, DescribeThemselves) {
  const DeviceInfo& info = gpu().info();
  EXPECT_FALSE(info.name.empty());
  EXPECT_GE(info.memory_bytes, info.max_allocation_bytes);
  EXPECT_GE(info.max_allocation_bytes, 128 << 20);
  EXPECT_GE(info.max_threads_per_block, 256);
  EXPECT_GE(info.max_shared_bytes, 32 << 10);
  EXPECT_GE(info.compute_units, 1);
}

TEST_P(Devices, EachOpenIsIndependent) {
  const Device other = Device::open(GetParam());
  const auto theirs = other.upload(Ints{1});
  const auto ours = gpu().upload(Ints{2});
  EXPECT_REFUSED("another device", load("basics.cl").launch("twice", Grid::items(1), theirs));
  other.close();
  EXPECT_EQ(ours.download(), Ints{2});
}

TEST_P(Devices, ReportMemoryInUse) {
  const auto x = gpu().allocate<float>(1000);
  EXPECT_EQ(gpu().memory_usage().in_use_bytes, 4000);
  x.close();
  EXPECT_EQ(gpu().memory_usage().in_use_bytes, 0);
}

TEST_P(Devices, AreUsableAfterRunningOutOfMemory) {
  const Device small = Device::open(GetParam(), {.memory_limit = 1 << 20});
  const auto kept = small.upload(Ints{7});
  EXPECT_RAISES(OutOfDeviceMemoryError, "1048576", small.allocate<std::uint8_t>(1 << 20));
  EXPECT_RAISES(OutOfDeviceMemoryError, "bytes", gpu().allocate<std::uint8_t>(std::int64_t{1} << 50));
  EXPECT_EQ(kept.download(), Ints{7});
}

TEST_P(Devices, ThePoolGivesMemoryBackBeforeItFails) {
  const Device small = Device::open(GetParam(), {.memory_limit = 1 << 20});
  for (const int kibibytes : {600, 700, 1024, 512}) small.allocate<std::uint8_t>(kibibytes << 10).close();
  EXPECT_LE(small.memory_usage().reserved_bytes, 1 << 20);
}

}  // namespace
}  // namespace tercet::testing

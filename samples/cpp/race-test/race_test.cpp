// A GPU runs a few threads in step, which can hide a missing barrier. The strict emulator reports it on every run.

#include <gtest/gtest.h>
#include <tercet/tercet.h>

#include <iostream>
#include <vector>

#include "reverse_cl.h"

namespace {

std::vector<int> reverse(const std::vector<int>& values, const tercet::CompileOptions& options = {}) {
  const auto gpu = tercet::Device::open("emulator:strict");
  const auto x = gpu.upload(values);
  gpu.load_from_memory("reverse.cl", reverse_cl, options)
      .launch("reverse", tercet::Grid::blocks(1).threads(x.size()), x);
  return x.download();
}

TEST(Reverse, HasNoRace) { EXPECT_EQ(reverse({1, 2, 3, 4}), (std::vector{4, 3, 2, 1})); }

TEST(Reverse, RacesWithoutItsBarrier) {
  try {
    reverse({1, 2, 3, 4}, tercet::CompileOptions().define("FORGET_THE_BARRIER"));
    FAIL() << "no race was found";
  } catch (const tercet::KernelFaultError& error) {
    std::cout << error.what() << '\n';
    EXPECT_EQ(error.fault().kind, tercet::FaultKind::data_race);
    EXPECT_EQ(error.fault().parameter, "x");
  }
}

}  // namespace

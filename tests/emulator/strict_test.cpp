#include <sys/resource.h>

#include "emulator/snippets.h"
#include "support/new_process.h"

// What `emulator:strict` adds within a launch.

namespace tercet::testing {
namespace {

using enum FaultKind;

Device strict() { return Device::open("emulator:strict"); }

const Grid two_blocks = Grid::blocks(2).threads(32);

TERCET_LANGUAGE_SUITE(Strict);

TEST_P(Strict, RacesInSharedMemoryNameBothLines) {
  const KernelFault fault = fault_of(strict(), data_race, {.body = R"(SHARED int s[64];
                                                                      s[t] = t;  // fault
                                                                      x[t] = s[63 - t];  // other)"});
  EXPECT_EQ(fault.parameter, "s");
  EXPECT_EQ(fault.other_file, "snippet");
  fault_of(strict(), data_race, {.body = R"(SHARED int s[64];
                                            s[t] = t;
                                            BARRIER;
                                            const int next = s[(t + 1) % 64];  // other
                                            s[t] = next;  // fault)"});
}

TEST_P(Strict, RacesInGlobalMemoryAreFoundWithinAndBetweenBlocks) {
  fault_of(strict(), data_race, {.body = "x[t / 2] = t + 1;  // fault, other"});
  const std::string reads_first = R"(if (b == 0) x[t] = x[63 - t];  // other
                                     BARRIER;
                                     if (b == 1) x[32 + t] = 1;  // fault)";
  EXPECT_EQ(fault_of(strict(), data_race, {.body = reads_first, .grid = two_blocks}).block, (Dim3{1, 0, 0}));
  fault_of(strict(), data_race,
           {.body = R"(if (b == 0) x[t] = 1;  // other
                                            FENCE;
                                            if (b == 1) x[32 + t] = x[t];  // fault)",
            .grid = two_blocks});
}

TEST_P(Strict, AnAtomicRacesWithAPlainAccess) {
  fault_of(strict(), data_race, {.body = R"(if (t == 0) x[0] = 5;  // other
                                            atomicAdd(x, 1);  // fault)"});
  fault_of(strict(), data_race, {.body = R"(atomicAdd(x, 1);  // other
                                            if (t == 63) x[1] = x[0];  // fault)"});
}

TEST_P(Strict, AccessesOfOtherSizesRaceOnlyWhereTheyOverlap) {
  EXPECT_EQ(run(strict(), {.body = "((GLOBAL char*)x)[t] = t % 4 == 0;", .length = 16}), Ints(16, 1));
  fault_of(strict(), data_race, {.body = R"(if (t == 0) ((GLOBAL char*)x)[6] = 1;  // other
                                            if (t == 1) x[1] = 7;  // fault)"});
}

TEST_P(Strict, ThreadsMayAllRaiseOneFlag) {
  EXPECT_EQ(run(strict(), {.body = "x[0] = 1;", .grid = two_blocks, .length = 1}), Ints{1});
}

TEST_P(Strict, AtomicsAloneGetNoReport) {
  const std::string body = R"(SHARED int count;
                              if (t == 0) count = 0;
                              BARRIER;
                              atomicAdd(&count, 1);
                              x[2 + atomicAdd(x, 1)] = 1;
                              BARRIER;
                              if (t == 0) atomicAdd(x + 1, count);)";
  Ints expected(66, 1);
  expected[0] = expected[1] = 64;
  EXPECT_EQ(run(strict(), {.body = body, .grid = two_blocks, .length = 66}), expected);
}

TEST_P(Strict, ALockOrdersItsSectionsOnlyWithFences) {
  const std::string body = R"(for (bool done = false; !done;) {
                                if (atomicCAS(x, 0, 1) != 0) continue;
                                if (n) FENCE;
                                x[1] += 1;  // fault, other
                                if (n) FENCE;
                                atomicExch(x, 0);
                                done = true;
                              })";
  EXPECT_EQ(run(strict(), {.body = body, .grid = two_blocks, .n = 1, .length = 2}), (Ints{0, 64}));
  fault_of(strict(), data_race, {.body = body, .grid = two_blocks});
}

TEST_P(Strict, AFlagPublishesOnlyWhatCameBeforeItsFence) {
  const std::string body = R"(if (b == 0) {
                                if (n) x[1 + t] = 7;
                                BARRIER;
                                if (t == 0) { FENCE; atomicExch(x, 1); }
                                if (!n) x[1 + t] = 7;  // other
                              } else {
                                if (t == 0) { while (atomicAdd(x, 0) == 0) {} FENCE; }
                                BARRIER;
                                x[33 + t] = x[1 + t];  // fault
                              })";
  EXPECT_EQ(run(strict(), {.body = body, .grid = two_blocks, .n = 1, .length = 65}).back(), 7);
  fault_of(strict(), data_race, {.body = body, .grid = two_blocks, .length = 65});
}

TEST_P(Strict, SharedMemoryIsUnwrittenInEachNewBlock) {
  const KernelFault fault = fault_of(strict(), uninitialized_read,
                                     {.body = R"(SHARED int s[32];
                                                 if (b == 0 || t != 7) s[t] = t;
                                                 BARRIER;
                                                 x[32 * b + t] = s[31 - t];  // fault)",
                                      .grid = two_blocks});
  EXPECT_EQ(fault.index, 7);
  EXPECT_EQ(fault.block, (Dim3{1, 0, 0}));
  EXPECT_EQ(fault.thread, (Dim3{24, 0, 0}));
}

TEST_P(Strict, WhatIsWrittenFollowsKernelsCopiesAndThePool) {
  const Device gpu = strict();
  const Kernel add = compile(gpu, {.body = "x[t] += 1;"}).kernel("k");
  const auto read = [&](const Buffer<int>& x) {
    add.launch(Grid::blocks(1).threads(x.size()), x, 0);
    gpu.synchronize();
  };
  gpu.allocate<int>(64).close();
  const auto x = gpu.allocate_uninitialized<int>(64);
  EXPECT_RAISES(KernelFaultError, "reads x[0] (of 64 elements), which nothing has written", read(x));

  const auto half = gpu.allocate_uninitialized<int>(64);
  compile(gpu, {.body = "x[t] = t;"}).launch("k", Grid::blocks(1).threads(32), half, 0);
  const auto copy = gpu.allocate<int>(64);
  half.copy_to(copy);
  read(copy.slice(0, 32));
  EXPECT_RAISES(KernelFaultError, "x[32]", read(copy));
}

TEST_P(Strict, AStructIsCopiedWithItsUnwrittenPadding) {
  const Snippet snippet = {.body = R"(SHARED Pair s[64];
                                      s[t].small = 1;
                                      s[t].large = t;
                                      BARRIER;
                                      const Pair pair = s[63 - t];
                                      x[t] = pair.small + pair.large;)",
                           .before = "typedef struct { char small; long large; } Pair;"};
  EXPECT_EQ(run(strict(), snippet).front(), 64);
}

TEST_P(Strict, AComponentOfAVectorIsAllThatItsThreadTouches) {
  for (const std::string type : {"int3", "int4"}) {
    const Snippet snippet = {.body = "SHARED " + type + R"( s[32];
                                     if (t < 32) s[t].x = t; else s[t - 32].z = 100;
                                     if (t < 32) s[t].x += 1;
                                     BARRIER;
                                     x[t] = s[t / 2].x + s[t / 2].z;)"};
    EXPECT_EQ(run(strict(), snippet).back(), 132);
  }
  fault_of(strict(), uninitialized_read, {.body = "SHARED int4 s[64]; s[t].x = 1; x[t] = s[t].y;  // fault"});
}

TEST(StrictVectors, ASwizzleWritesOnlyItsComponents) {
  const Device gpu = strict();
  const auto x = gpu.allocate_uninitialized<int>(4);
  gpu.compile("kernel void k(global int4* x) { if (get_global_id(0) == 0) x->wx = (int2)(4, 1); else x->yz = 2; }")
      .launch("k", Grid::items(2), x);
  EXPECT_EQ(x.download(), (Ints{1, 2, 2, 4}));
}

TEST_P(Strict, ThreadsRunInTheSameOrderEachTime) {
  const Snippet snippet = {
      .body = "x[1 + atomicAdd(x, 1)] = 32 * b + t;", .grid = Grid::blocks(500).threads(32), .length = 16001};
  const Ints order = run(strict(), snippet);
  EXPECT_EQ(Ints(order.begin() + 1, order.end()), counting<int>(16000));
}

class CudaStrict : public SnippetTest {};

TEST_F(CudaStrict, AWarpBarrierOrdersOnlyTheLanesInItsMask) {
  const std::string body = R"(SHARED int s[64];
                              s[t] = t;  // fault
                              __syncwarp(t % 32 < 16 ? 0xFFFFU : 0xFFFF0000U);
                              x[t] = s[t ^ n];  // other)";
  EXPECT_EQ(run(strict(), {.body = body, .n = 15}).front(), 15);
  fault_of(strict(), data_race, {.body = body, .n = 16});
  fault_of(strict(), data_race, {.body = body, .n = 32});
}

TEST_F(CudaStrict, AWarpBarrierDoesNotHideAnotherWarpsRead) {
  fault_of(strict(), data_race, {.body = R"(const int seen = x[0];  // other
                                            __syncwarp();
                                            if (t == 63) x[0] = seen + 1;  // fault)"});
}

TEST_F(CudaStrict, SettingABitFieldReadsNothing) {
  const Snippet snippet = {.body = "SHARED Flags s[64]; s[t].low = 0; s[t].high = t; BARRIER; x[t] = s[63 - t].high;",
                           .before = "struct Flags { unsigned low : 3, high : 9; };"};
  EXPECT_EQ(run(strict(), snippet).front(), 63);
}

TEST_F(CudaStrict, ARaceThroughAStoredPointerIsReportedWithoutItsAddress) {
  const Device gpu = strict();
  const KernelModule module = gpu.compile_cuda(R"(__device__ int* kept;
                                                  __global__ void keep(int* x) { kept = x; }
                                                  __global__ void use() { kept[3] = threadIdx.x + 1; })");
  const auto x = gpu.allocate<int>(4);
  module.launch("keep", Grid::blocks(1).threads(1), x);
  module.launch("use", Grid::blocks(1).threads(2));
  EXPECT_RAISES(KernelFaultError, "writes byte 12 of a buffer that is not an argument", gpu.synchronize());
}

std::int64_t peak_bytes() {
  rusage usage{};
  getrusage(RUSAGE_SELF, &usage);
  return usage.ru_maxrss << 10;
}

TEST_F(CudaStrict, ItsMemoryGrowsWithTheElementsTouchedAndNotWithTheBuffer) {
  const auto stays_small = [&] {
    const Device gpu = strict();
    const KernelModule module = compile(gpu, {.body = "x[n + t] = t;"});
    const auto x = gpu.allocate_uninitialized<int>(1 << 28);
    const std::int64_t before = peak_bytes();
    module.launch("k", Grid::blocks(1).threads(1024), x, 1 << 27);
    gpu.synchronize();
    return peak_bytes() - before < 32 << 20;
  };
  EXPECT_IN_NEW_PROCESS(stays_small);
}

}  // namespace
}  // namespace tercet::testing

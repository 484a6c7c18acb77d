#include "emulator/snippets.h"

#include <algorithm>
#include <set>
#include <sstream>

namespace tercet::testing {
namespace {

constexpr const char* opencl_words = R"(
#define KERNEL kernel
#define GLOBAL global
#define SHARED local
#define CONSTANT constant
#define FUNCTION
#define BARRIER barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE)
#define FENCE mem_fence(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE)
#define t ((int)get_local_id(0))
#define b ((int)get_group_id(0))
#define atomicAdd atomic_add
#define atomicCAS atomic_cmpxchg
#define atomicExch atomic_xchg
)";

constexpr const char* cuda_words = R"(
#define KERNEL __global__
#define GLOBAL
#define SHARED __shared__
#define CONSTANT __constant__
#define FUNCTION __device__
#define BARRIER __syncthreads()
#define FENCE __threadfence()
#define t ((int)threadIdx.x)
#define b ((int)blockIdx.x)
)";

constexpr std::int64_t margin = 64;
constexpr int canary = 0x5A5A5A5A;

void expect_in_message(const KernelFaultError& error) {
  const KernelFault& fault = error.fault();
  const auto place = [](const Dim3& at) {
    return '(' + std::to_string(at[0]) + ", " + std::to_string(at[1]) + ", " + std::to_string(at[2]) + ')';
  };
  std::vector<std::string> parts = {"k: ", "block " + place(fault.block)};
  if (fault.thread[0] >= 0) parts.push_back("thread " + place(fault.thread));
  if (fault.line > 0) parts.push_back("snippet:" + std::to_string(fault.line));
  if (fault.other_line > 0) parts.push_back("snippet:" + std::to_string(fault.other_line));
  if (!fault.parameter.empty()) parts.push_back(fault.parameter + '[' + std::to_string(fault.index) + ']');
  if (fault.length > 0) parts.push_back(std::to_string(fault.length) + " element");
  for (const std::string& part : parts) EXPECT_RAISES(KernelFaultError, part, throw error);
}

}  // namespace

int marked_line(std::istream&& source, const std::string& word) {
  int number = 1;
  for (std::string line; std::getline(source, line); ++number) {
    if (line.find("// " + word) != std::string::npos || line.ends_with(", " + word)) return number;
  }
  return -1;
}

std::string SnippetTest::source_of(const Snippet& snippet) const {
  return (language() == Language::cuda ? cuda_words : opencl_words) + snippet.before +
         "\nKERNEL void k(GLOBAL int* x, int n) {\n" + snippet.body + "\n}\n";
}

KernelModule SnippetTest::compile(const Device& gpu, const Snippet& snippet) const {
  const CompileOptions options = {.name = "snippet"};
  return language() == Language::cuda ? gpu.compile_cuda(source_of(snippet), options)
                                      : gpu.compile(source_of(snippet), options);
}

Ints SnippetTest::run(const Device& gpu, const Snippet& snippet) const {
  const auto whole = gpu.allocate<int>(snippet.length + 2 * margin);
  const std::array margins = {whole.slice(0, margin), whole.slice(margin + snippet.length, margin)};
  for (const auto& side : margins) side.fill(canary);
  const auto x = whole.slice(margin, snippet.length);
  compile(gpu, snippet).launch("k", snippet.grid, x, snippet.n);
  std::exception_ptr fault;
  try {
    gpu.synchronize();
  } catch (const KernelFaultError&) {
    fault = std::current_exception();
  }
  for (const auto& side : margins) EXPECT_EQ(side.download(), Ints(margin, canary));
  if (fault) std::rethrow_exception(fault);
  return x.download();
}

KernelFault SnippetTest::fault_of(const Device& gpu, FaultKind kind, const Snippet& snippet) const {
  SCOPED_TRACE(snippet.body);
  std::vector<KernelFaultError> errors;
  for (int turn = 0; turn < 2; ++turn) {
    try {
      run(gpu, snippet);
      ADD_FAILURE() << "there was no fault";
      return {};
    } catch (const KernelFaultError& error) {
      errors.push_back(error);
    }
  }
  SCOPED_TRACE(errors[0].what());
  const KernelFault& fault = errors[0].fault();
  const auto line = [&](const char* word) { return marked_line(std::istringstream(source_of(snippet)), word); };
  EXPECT_EQ(fault.kind, kind);
  EXPECT_EQ(fault.kernel, "k");
  EXPECT_EQ((std::set{fault.line, fault.other_line}), (std::set{line("fault"), line("other")}));
  expect_in_message(errors[0]);
  if (kind != FaultKind::timeout) {
    EXPECT_STREQ(errors[0].what(), errors[1].what());
  }
  EXPECT_EQ(run(gpu, {.body = "x[t] = t;"}), counting<int>(64));
  return fault;
}

}  // namespace tercet::testing

#include <sys/wait.h>

#include <cstdio>
#include <nlohmann/json.hpp>

#include "support/suite.h"

// The `tercet` program, run as a user's build would run it.

namespace tercet::testing {
namespace {

class Tool : public ::testing::Test {
 protected:
  /// Runs in the test's folder, with a cache of its own. Returns the exit code.
  int run(const std::string& arguments) {
    const auto tool = std::filesystem::read_symlink("/proc/self/exe").replace_filename("tercet");
    std::ostringstream command;
    command << "cd " << std::quoted(folder.path()) << " && TERCET_CACHE_DIR=cache " << tool << ' ' << arguments
            << " 2>&1";
    std::FILE* pipe = popen(command.str().c_str(), "r");  // NOLINT(bugprone-command-processor): as a build would
    output.clear();
    for (int c = 0; (c = std::fgetc(pipe)) != EOF;) output += static_cast<char>(c);
    const int status = pclose(pipe);
    return WEXITSTATUS(status);
  }

  void expect(const std::string& arguments, int exit_code, const std::string& words) {
    EXPECT_EQ(run(arguments), exit_code) << arguments;
    EXPECT_PRED_FORMAT2(::testing::IsSubstring, words, output);
  }

  TemporaryFolder folder;
  std::string output;
};

TEST_F(Tool, ListsWhatTheLibraryLists) {
  const DeviceList list = Device::list();
  ASSERT_EQ(run("devices --json"), 0);
  const auto report = nlohmann::json::parse(output);
  ASSERT_EQ(report["devices"].size(), list.devices.size());
  EXPECT_EQ(report["devices"][0]["name"], list.devices[0].name);
  EXPECT_EQ(report["missing"].size(), list.missing.size());
  for (const auto& library : report["libraries"]) EXPECT_NE(library["found"].is_null(), library["problem"].is_null());
  expect("devices", 0, list.missing.empty() ? "cuda:0" : list.missing[0].reason);
}

TEST_F(Tool, CheckPrintsSignatures) {
  folder.write("parts/type.h", "typedef float real;");
  folder.write("Zoë.CL", "\xEF\xBB\xBF#include <type.h>\r\nkernel void NAME(global real* x, int n) {}\r\n");
  folder.write("scale.cu", "template <class T> __global__ void scale(T* x) {}");
  expect("check -DNAME=halve -I parts Zoë.CL", 0, "halve(global real* x, int n)");
  expect("check --target emulator --instantiate 'scale<float>' scale.cu", 0, "scale<float>(float* x)");
}

TEST_F(Tool, CheckReportsEveryFileThatFails) {
  folder.write("bad.cl", "kernel void f(global int* x) {\n  x[0] = y;\n}");
  folder.write("good.cl", "kernel void g() {}");
  expect("check bad.cl good.cl", 1, "bad.cl:2:10: error: use of undeclared identifier 'y'");
  expect("check missing.cl good.cl", 1, "good.cl: compiles for");
  expect("check notes.txt", 1, "language is unknown");
}

TEST_F(Tool, ClearingTheCacheLeavesOtherFiles) {
  folder.write("good.cl", "kernel void g() {}");
  ASSERT_EQ(run("check --target emulator good.cl"), 0);
  const std::string notes = folder.write("cache/0/notes.txt", "mine");
  expect("cache", 0, ": 1 entries");
  expect("cache clear", 0, ": 0 entries");
  EXPECT_TRUE(std::filesystem::exists(notes));
}

TEST_F(Tool, AWrongCommandLineShowsTheUsage) {
  for (const char* arguments : {"", "frobnicate", "check", "check -D", "check --target metal a.cl", "devices -x"}) {
    expect(arguments, 2, "Usage:");
  }
}

}  // namespace
}  // namespace tercet::testing

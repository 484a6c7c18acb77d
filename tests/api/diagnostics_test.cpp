#include <fstream>

#include "support/suite.h"

namespace tercet::testing {
namespace {

TERCET_DEVICE_SUITE(Diagnostics);

int occurrences(const std::string& text, const std::string& part) {
  int count = 0;
  for (std::size_t at = 0; (at = text.find(part, at)) != std::string::npos; ++at) ++count;
  return count;
}

TEST_P(Diagnostics, ATraceHoldsCopiesLaunchesAndCompiles) {
  const TemporaryFolder folder;
  const std::string path = folder.path("Zoë 测试 😀.json");
  const auto x = gpu().upload(Ints{1, 2});
  start_trace(path);
  load("basics.cl").launch("twice", Grid::over(x), x);
  EXPECT_EQ(x.download(), (Ints{2, 4}));
  stop_trace();

  std::string trace;
  std::getline(std::ifstream(path), trace, '\0');
  EXPECT_EQ(occurrences(trace, "basics.cl\""), 1);
  // Once on the thread's row, and once on the stream's.
  EXPECT_EQ(occurrences(trace, "\"launch twice\""), 2);
  EXPECT_EQ(occurrences(trace, "\"copy to array\""), 2);
  EXPECT_TRUE(trace.ends_with("]\n"));
  EXPECT_REFUSED("cannot write", start_trace(folder.path("missing/trace.json")));
}

TEST_P(Diagnostics, MessagesGoToTheLogHandler) {
  std::vector<std::string> messages;
  set_log_handler([&](LogLevel level, const std::string& message) {
    if (level == LogLevel::info) messages.push_back(message);
    throw std::runtime_error("a broken logger");
  });
  Device::open(GetParam());
  set_log_handler({});
  Device::open(GetParam());
  ASSERT_EQ(messages.size(), 1U);
  EXPECT_NE(messages.front().find("opened " + gpu().info().id), std::string::npos);
}

}  // namespace
}  // namespace tercet::testing

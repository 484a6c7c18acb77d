#include <iostream>
#include <vector>

#include "commands.h"
#include "tercet/host_runtime.h"

namespace {

using namespace tercet::cli;

constexpr const char* usage = R"(Usage:
  tercet devices [--json]   List the devices and libraries found, and what to do about those that are missing
  tercet check FILE...      Compile .cl and .cu files without a GPU, and print their kernels' signatures
      -D NAME[=TEXT]          Define a macro
      -I FOLDER               Look for includes there
      --instantiate KERNEL    Compile a template's instance, such as "scale<float>"
      --target TARGET         cuda, opencl or emulator; may be repeated. By default, all that take the language
      --architecture NUMBER   The GPU's compute capability times ten; 80 by default
  tercet cache [clear]      Show the kernel cache, or empty it
  tercet --version

The exit code is 0 for success, 1 for a failure and 2 for a wrong command line.
)";

int run(Arguments arguments) {
  if (arguments.empty()) throw UsageError("a command is needed");
  const std::string& command = arguments.front();
  if (command == "devices") return devices(arguments.subspan(1));
  if (command == "check") return check(arguments.subspan(1));
  if (command == "cache") return cache(arguments.subspan(1));
  if (command != "--version" && command != "--help" && command != "-h") throw UsageError("no such command: " + command);
  std::cout << (command == "--version" ? "tercet " + tercet::version() + "\n" : usage);
  return 0;
}

}  // namespace

int main(int argc, char** argv) try {
  return run(std::vector<std::string>(argv + 1, argv + argc));
} catch (const UsageError& error) {
  std::cerr << "tercet: " << error.what() << "\n\n" << usage;
  return 2;
} catch (const std::exception& error) {
  std::cerr << "tercet: " << error.what() << '\n';
  return 1;
}

#include <cstdio>
#include <cstdlib>
#include <memory>
#include <span>

#include "plain.h"
#include "platform/embedded.h"
#include "timed.h"
#include "vendor/vendor.h"

namespace tercet {
std::span<const EmbeddedFile> python_peers();
}

namespace tercet::bench::plain {

Round fft_batch_arrays_in_python(std::int64_t batch) {
  required(vendor::use_first_gpu);
  const std::string command = "python3 - " + std::to_string(batch) + " " + std::to_string(fft_length) + " <<'END'\n" +
                              std::string(python_peers().front().contents) + "END\n";
  std::FILE* output = popen(command.c_str(), "r");  // NOLINT(bugprone-command-processor): it holds no user's text
  long long nanoseconds = 0;
  // NOLINTNEXTLINE(bugprone-unchecked-string-to-number-conversion): our own script prints it
  const bool answered = output != nullptr && std::fscanf(output, "%lld", &nanoseconds) == 1;
  if (output != nullptr) pclose(output);
  if (!answered) throw Unavailable("python3 with CuPy or PyTorch gave no time");
  return [=](int repeats) { return 1e-9 * static_cast<double>(nanoseconds) * repeats; };
}

}  // namespace tercet::bench::plain

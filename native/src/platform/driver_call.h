#pragma once

#include <functional>
#include <string>

namespace tercet::platform {

/// Runs a driver's start-up or compiler in such a way that the host's signal handling survives it.
///
/// PoCL and the LLVM inside it install handlers, after which a JVM's 1/0 gives 1. The host's are put back afterwards,
/// except that SIGFPE on a thread that the driver started still goes to the driver, which skips a kernel's division by
/// zero. The call runs on a thread of its own, in the "C" locale.
void call_driver(const std::function<void()>& call);

/// Puts back the text of an environment variable that a library writes into while this exists. Khronos's OpenCL loader
/// cuts its lists at the first colon, after which the host's child processes would miss drivers.
class KeptVariable {
 public:
  explicit KeptVariable(const char* name);
  ~KeptVariable();
  KeptVariable(const KeptVariable&) = delete;
  KeptVariable& operator=(const KeptVariable&) = delete;

 private:
  char* place_;
  std::string text_;
};

}  // namespace tercet::platform

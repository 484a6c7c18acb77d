#include "platform/driver_call.h"

#include <sys/prctl.h>

#include <array>
#include <clocale>
#include <csignal>
#include <cstdlib>
#include <cstring>
#include <exception>
#include <mutex>

#include "platform/system.h"

namespace tercet::platform {
namespace {

using Action = struct sigaction;

// A thread inherits its name, so this marks every thread that a driver starts during a call.
constexpr const char* driver_thread_name = "tercet-driver";

Action host_division_handler;
Action driver_division_handler;

void route_division_error(int signal, siginfo_t* info, void* context) {
  std::array<char, 16> name{};
  prctl(PR_GET_NAME, name.data());
  const Action& action =
      std::strcmp(name.data(), driver_thread_name) == 0 ? driver_division_handler : host_division_handler;
  if (action.sa_handler == SIG_DFL || action.sa_handler == SIG_IGN) {
    sigaction(signal, &action, nullptr);
    if (info->si_code <= 0) raise(signal);  // It was sent, so returning would not raise it again.
  } else if ((action.sa_flags & SA_SIGINFO) != 0) {
    action.sa_sigaction(signal, info, context);
  } else {
    action.sa_handler(signal);
  }
}

Action handler_of(int signal) {
  Action action{};
  sigaction(signal, nullptr, &action);
  return action;
}

class SavedHandlers {
 public:
  SavedHandlers() {
    for (int signal = 1; signal < standard_signals; ++signal) saved_.at(signal) = handler_of(signal);
  }

  ~SavedHandlers() {
    for (int signal = 1; signal < standard_signals; ++signal) {
      const Action now = handler_of(signal);
      Action restored = saved_.at(signal);
      if (now.sa_handler == restored.sa_handler) continue;
      if (signal == SIGFPE && !is_routing_) {
        is_routing_ = true;
        host_division_handler = restored;
        driver_division_handler = now;
        restored.sa_sigaction = route_division_error;
        restored.sa_flags |= SA_SIGINFO;
      }
      sigaction(signal, &restored, nullptr);
    }
  }

  SavedHandlers(const SavedHandlers&) = delete;
  SavedHandlers& operator=(const SavedHandlers&) = delete;

 private:
  static constexpr int standard_signals = 32;
  static inline bool is_routing_ = false;
  std::array<Action, standard_signals> saved_{};
};

}  // namespace

void call_driver(const std::function<void()>& call) {
  static std::mutex one_at_a_time;
  static const locale_t c_locale = newlocale(LC_ALL_MASK, "C", nullptr);
  const std::lock_guard lock(one_at_a_time);
  const SavedHandlers handlers;
  std::exception_ptr failure;
  start_thread(driver_thread_name, [&] {
    uselocale(c_locale);
    try {
      call();
    } catch (...) {
      failure = std::current_exception();
    }
  }).join();
  if (failure) std::rethrow_exception(failure);
}

KeptVariable::KeptVariable(const char* name)
    : place_(std::getenv(name)),  // NOLINT(concurrency-mt-unsafe): the library never sets a variable
      text_(place_ != nullptr ? place_ : "") {}

KeptVariable::~KeptVariable() {
  if (place_ != nullptr && text_ != place_) text_.copy(place_, text_.size());
}

}  // namespace tercet::platform

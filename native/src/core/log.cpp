#include "core/log.h"

#include <memory>
#include <mutex>

namespace tercet {
namespace {

std::mutex mutex;
auto& current = *new std::shared_ptr<const LogHandler>;  // Other threads may log while the host exits.

}  // namespace

void set_log_handler(LogHandler handler) {
  auto next = handler ? std::make_shared<const LogHandler>(std::move(handler)) : nullptr;
  const std::lock_guard lock(mutex);
  current.swap(next);
}

void detail::log_text(LogLevel level, const std::string& message) noexcept {
  std::unique_lock lock(mutex);
  const auto handler = current;
  lock.unlock();
  try {
    if (handler) (*handler)(level, message);
  } catch (...) {  // NOLINT(bugprone-empty-catch): a broken logger must not fail the work that it reports
  }
}

}  // namespace tercet

#include "dotnet/runtime.h"

#include <vector>

namespace tercet::glue {
namespace {

struct Callbacks {
  void (*raise)(const Failure*);
  void (*collect_garbage)();
  void (*complete)(void* handle, const Failure*);
  void (*log)(void* handle, int level, const char* text, int bytes);
  void (*release)(void* handle);
} callbacks;

template <class Function>
void assign(Function*& function, std::uintptr_t address) {
  function = reinterpret_cast<Function*>(address);
}

}  // namespace

RawSpan lend(std::span<const std::byte> bytes) {
  thread_local std::vector<std::byte> copy;
  copy.assign(bytes.begin(), bytes.end());
  return {copy.data(), std::ssize(copy)};
}

ManagedObject adopt(void* handle) { return {handle, callbacks.release}; }

void connect(std::uintptr_t raise, std::uintptr_t collect_garbage, std::uintptr_t complete, std::uintptr_t log,
             std::uintptr_t release) {
  assign(callbacks.raise, raise);
  assign(callbacks.collect_garbage, collect_garbage);
  assign(callbacks.complete, complete);
  assign(callbacks.log, log);
  assign(callbacks.release, release);
}

void runtime::raise(const Failure& failure) noexcept { callbacks.raise(&failure); }

bool runtime::collect_garbage() noexcept {
  callbacks.collect_garbage();
  return true;
}

void runtime::complete(const ManagedObject& waiter, const Failure* failure) noexcept {
  callbacks.complete(waiter.get(), failure);
}

void runtime::log(const ManagedObject& handler, LogLevel level, const std::string& message) {
  callbacks.log(handler.get(), static_cast<int>(level), message.data(), static_cast<int>(message.size()));
}

}  // namespace tercet::glue

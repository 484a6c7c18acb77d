#include "core/trace.h"

#include <cstdlib>
#include <thread>

#include "core/device_state.h"
#include "core/log.h"
#include "core/trace_file.h"
#include "platform/system.h"

namespace tercet {
namespace {

using detail::TraceFile;
using Clock = TraceFile::Clock;

std::mutex mutex;
auto& current = *new std::shared_ptr<TraceFile>;  // Other threads may trace while the host exits.

std::shared_ptr<TraceFile> current_file() {
  const std::lock_guard lock(mutex);
  return current;
}

std::shared_ptr<TraceFile> replace_file(std::shared_ptr<TraceFile> file) {
  const std::lock_guard lock(mutex);
  detail::is_tracing = file != nullptr;
  return std::exchange(current, std::move(file));
}

/// Each span that is still waiting for its device holds the file.
bool finish(const std::shared_ptr<TraceFile>& file, Clock::time_point deadline) {
  while (file.use_count() > 1 && Clock::now() < deadline) std::this_thread::sleep_for(std::chrono::microseconds(200));
  return !file || file->finish();
}

void finish_at_exit() { finish(replace_file(nullptr), Clock::now() + std::chrono::milliseconds(100)); }

void note_loss(const std::exception& error) noexcept {
  detail::log(LogLevel::warning, "a span is missing from the trace: ", error.what());
}

}  // namespace

void start_trace(const std::string& path) {
  static std::once_flag exit_handler_added;
  std::call_once(exit_handler_added, [] { std::atexit(finish_at_exit); });
  stop_trace();
  replace_file(std::make_shared<TraceFile>(path));
}

void stop_trace() {
  const auto file = replace_file(nullptr);
  if (!finish(file, Clock::time_point::max())) detail::fail<Error>("trace", "not all of ", file->path, " was written");
}

namespace detail {

void start_trace_from_environment() {
  static std::once_flag started;
  std::call_once(started, [] {
    const std::string path = platform::environment("TERCET_TRACE");
    if (!path.empty() && !is_tracing) start_trace(path);
  });
}

void HostSpan::end() const noexcept {
  static std::atomic<int> threads = 0;
  static thread_local const int thread = ++threads;
  try {
    if (const auto file = current_file()) {
      file->add({1, "host", thread, cat("thread ", thread)}, name_, start_, Clock::now() - start_);
    }
  } catch (const std::exception& error) {
    note_loss(error);
  }
}

DeviceClock::Moment DeviceClock::recent(backend::Device& device) {
  const std::lock_guard lock(mutex_);
  if (!stream_) stream_ = device.create_stream();
  if (!last_.event || Clock::now() - last_.time > std::chrono::seconds(1)) {
    last_.event = stream_->record(backend::EventUse::timing);
    last_.event->wait();
    last_.time = Clock::now();
  }
  return last_;
}

void DeviceClock::close() {
  const std::lock_guard lock(mutex_);
  last_ = {};
  stream_.reset();
}

void DeviceSpan::begin() {
  if (queue_.kind() == Queue::Kind::recording) return;
  origin_ = device_.clock.recent(device_.backend());
  start_ = queue_.stream().record(backend::EventUse::timing);
}

void DeviceSpan::end() noexcept {
  try {
    const auto file = current_file();
    if (!file) return;
    const int group = 1 + device_.default_stream()->queue->id;
    const TraceFile::Track track{group, cat(device_.info.id, ' ', device_.info.name), queue_.id,
                                 group == 1 + queue_.id ? "default stream" : cat("stream ", queue_.id)};
    device_.watcher.add([file, track, name = std::string(name_), origin = origin_, start = start_,
                         end = queue_.stream().record(backend::EventUse::timing)] {
      try {
        if (!end->done()) return false;
        const std::chrono::duration<double> delay(start->seconds_since(*origin.event));
        file->add(track, name, origin.time + std::chrono::round<Clock::duration>(delay),
                  std::chrono::duration<double>(end->seconds_since(*start)));
      } catch (const std::exception& error) {
        note_loss(error);
      }
      return true;
    });
  } catch (const std::exception& error) {
    note_loss(error);
  }
}

}  // namespace detail
}  // namespace tercet

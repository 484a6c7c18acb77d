#include "core/trace_file.h"

#include <cerrno>
#include <system_error>
#include <utility>

#include "core/json.h"
#include "core/text.h"

namespace tercet::detail {

TraceFile::TraceFile(std::string path) : path(std::move(path)) {
  errno = EINVAL;
  if (this->path.find('\0') == std::string::npos) file_ = std::fopen(this->path.c_str(), "we");
  if (file_ == nullptr) fail("trace", "cannot write ", this->path, ": ", std::generic_category().message(errno));
  std::fputs("[", file_);
}

void TraceFile::write(const std::string& event) {
  std::fputs(cat(std::exchange(separator_, ",\n"), event).c_str(), file_);
  std::fflush(file_);
}

void TraceFile::add(const Track& track, std::string_view name, Clock::time_point start,
                    std::chrono::duration<double> length) {
  using Microseconds = std::chrono::duration<double, std::micro>;
  const auto event = [&](std::string_view kind, std::string_view title, nlohmann::json fields) {
    fields.update({{"ph", kind}, {"name", title}, {"pid", track.group_id}, {"tid", track.id}});
    write(to_text(fields));
  };
  const std::lock_guard lock(mutex_);
  if (file_ == nullptr) return;
  if (named_.emplace(track.group_id, track.id).second) {
    event("M", "process_name", {{"args", {{"name", track.group}}}});
    event("M", "thread_name", {{"args", {{"name", track.name}}}});
  }
  event("X", name, {{"ts", Microseconds(start - origin_).count()}, {"dur", Microseconds(length).count()}});
}

bool TraceFile::finish() {
  const std::lock_guard lock(mutex_);
  if (file_ == nullptr) return true;
  std::fputs("\n]\n", file_);
  const bool failed = std::ferror(file_) != 0;
  return std::fclose(std::exchange(file_, nullptr)) == 0 && !failed;
}

}  // namespace tercet::detail

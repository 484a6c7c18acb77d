#include "backends/emulator/workers.h"

#include <algorithm>
#include <charconv>
#include <condition_variable>
#include <mutex>
#include <system_error>
#include <vector>

#include "backends/emulator/spin.h"
#include "platform/system.h"

namespace tercet::emulator {

int worker_count() {
  static const int count = [] {
    const std::string text = platform::environment("TERCET_EMULATOR_THREADS");
    int wanted = platform::core_count();
    std::from_chars(text.data(), text.data() + text.size(), wanted);
    return std::clamp(wanted, 1, platform::core_count());
  }();
  return count;
}

class Team {
 public:
  static Team& instance() {
    static Team& team = *new Team;  // Its threads outlive static destructors.
    return team;
  }

  void open(SharedJob& job, std::int64_t helpers) {
    {
      const std::scoped_lock lock(mutex_);
      job.vacancies_ = helpers;
      jobs_.push_back(&job);
      has_jobs_ = true;
    }
    job_opened_.notify_one();
  }

  void work(SharedJob& job) {
    try {
      job.work_();
    } catch (...) {
      const std::scoped_lock lock(mutex_);
      job.failure_ = std::current_exception();
    }
  }

  void finish(SharedJob& job) {
    std::unique_lock lock(mutex_);
    close(job);
    lock.unlock();
    const auto alone = [&] { return job.helpers_.load() == 0; };
    if (spin_until(alone)) return;
    lock.lock();
    helper_left_.wait(lock, alone);
  }

 private:
  Team() {
    try {
      for (int i = 1; i < worker_count(); ++i) platform::start_thread("tercet-kernel", [this] { help(); }).detach();
    } catch (const std::system_error&) {  // NOLINT(bugprone-empty-catch): fewer helpers do the same work
    }
  }

  void close(SharedJob& job) {
    std::erase(jobs_, &job);
    has_jobs_ = !jobs_.empty();
  }

  SharedJob& join() {
    spin_until([this] { return has_jobs_.load(); });
    std::unique_lock lock(mutex_);
    job_opened_.wait(lock, [this] { return !jobs_.empty(); });
    SharedJob& job = *jobs_.front();
    ++job.helpers_;
    if (--job.vacancies_ == 0) close(job);
    lock.unlock();
    // Waking a thread is a system call, so each helper wakes the next two.
    for (int i = 0; i < 2 && has_jobs_; ++i) job_opened_.notify_one();
    return job;
  }

  [[noreturn]] void help() {
    while (true) {
      SharedJob& job = join();
      work(job);
      const std::scoped_lock lock(mutex_);
      close(job);
      if (--job.helpers_ == 0) helper_left_.notify_all();
    }
  }

  std::mutex mutex_;
  std::condition_variable job_opened_;
  std::condition_variable helper_left_;
  std::vector<SharedJob*> jobs_;
  std::atomic<bool> has_jobs_ = false;
};

void SharedJob::recruit(std::int64_t helpers) {
  if (recruited_ || helpers <= 0 || worker_count() == 1) return;
  recruited_ = true;
  Team::instance().open(*this, helpers);
}

void SharedJob::run() {
  try {
    work_();
  } catch (...) {
    if (recruited_) Team::instance().finish(*this);
    throw;
  }
  if (recruited_) Team::instance().finish(*this);
  if (failure_) std::rethrow_exception(failure_);
}

void parallel_for(std::int64_t count, std::int64_t piece, const std::function<void(std::int64_t, std::int64_t)>& work) {
  std::atomic<std::int64_t> next = 0;
  SharedJob job([&] {
    for (std::int64_t first = next.fetch_add(piece); first < count; first = next.fetch_add(piece)) {
      work(first, std::min(piece, count - first));
    }
  });
  job.recruit((count - 1) / piece);
  job.run();
}

}  // namespace tercet::emulator

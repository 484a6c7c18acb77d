#include "platform/process.h"

#include <fcntl.h>
#include <poll.h>
#include <pthread.h>
#include <spawn.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/wait.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <csignal>
#include <filesystem>
#include <span>
#include <system_error>
#include <thread>
#include <vector>

#include "platform/descriptor.h"

namespace tercet::platform {
namespace {

void check(int error) {
  if (error != 0) throw std::system_error(error, std::generic_category());
}

/// A socket pair, since only a socket can be written without the risk of SIGPIPE.
struct Channel {
  Descriptor ours;
  Descriptor theirs;

  Channel() {
    std::array<int, 2> ends{};
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0) check(errno);
    ours = Descriptor(ends[0]);
    // A host that has closed its standard streams gets their numbers back, and the child needs those.
    const Descriptor low(ends[1]);
    theirs = Descriptor(fcntl(low.get(), F_DUPFD_CLOEXEC, STDERR_FILENO + 1));
    if (!theirs) check(errno);
  }
};

/// NuGet and zip files keep no permissions, and the folder that they unpack into may be read-only.
bool has_lost_run_bits(const std::string& path) {
  struct stat status{};
  return stat(path.c_str(), &status) == 0 && S_ISREG(status.st_mode) &&
         (status.st_mode & (S_IXUSR | S_IXGRP | S_IXOTH)) == 0;
}

pid_t spawn(std::string path, int data, int errors) {
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, data, STDIN_FILENO);
  posix_spawn_file_actions_adddup2(&actions, data, STDOUT_FILENO);
  posix_spawn_file_actions_adddup2(&actions, errors, STDERR_FILENO);

  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  sigset_t signals;
  sigemptyset(&signals);
  posix_spawnattr_setsigmask(&attributes, &signals);
  sigfillset(&signals);
  posix_spawnattr_setsigdefault(&attributes, &signals);
  // Its own process group keeps it from a Ctrl+C that the host means to survive.
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETSIGDEF | POSIX_SPAWN_SETPGROUP);

  std::vector<char*> variables;
  for (char** variable = environ; variable != nullptr && *variable != nullptr; ++variable) {
    if (!std::string_view(*variable).starts_with("LD_PRELOAD=")) variables.push_back(*variable);
  }
  variables.push_back(nullptr);

  pid_t child = 0;
  std::string loader = "/lib64/ld-linux-x86-64.so.2";
  const std::array<char*, 3> through_loader = {loader.data(), path.data(), nullptr};
  const auto arguments = std::span(through_loader).subspan(has_lost_run_bits(path) ? 0 : 1);
  const int error = posix_spawn(&child, arguments[0], &actions, &attributes, arguments.data(), variables.data());
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&actions);
  check(error);
  return child;
}

bool should_retry() { return errno == EINTR || errno == EAGAIN; }

void send_some(pollfd& socket, std::string_view& input) {
  const ssize_t sent = send(socket.fd, input.data(), input.size(), MSG_NOSIGNAL | MSG_DONTWAIT);
  if (sent < 0 && should_retry()) return;
  input.remove_prefix(sent < 0 ? input.size() : sent);
  if (input.empty()) {
    shutdown(socket.fd, SHUT_WR);
    socket.events = POLLIN;
  }
}

void receive_some(pollfd& socket, std::string& text) {
  std::array<char, 16384> chunk;
  const ssize_t received = recv(socket.fd, chunk.data(), chunk.size(), MSG_DONTWAIT);
  if (received > 0) {
    text.append(chunk.data(), received);
  } else if (received == 0 || !should_retry()) {
    socket.fd = -1;
  }
}

/// False if the time ran out.
bool exchange(int data, int errors, std::string_view input, std::chrono::seconds time_limit, ProcessResult& result) {
  const auto deadline = std::chrono::steady_clock::now() + time_limit;
  std::array<pollfd, 2> sockets = {{{data, POLLIN | POLLOUT, 0}, {errors, POLLIN, 0}}};
  while (sockets[0].fd >= 0 || sockets[1].fd >= 0) {
    const auto left = std::chrono::ceil<std::chrono::milliseconds>(deadline - std::chrono::steady_clock::now());
    if (left.count() <= 0) return false;
    if (poll(sockets.data(), sockets.size(), std::min<std::int64_t>(left.count(), 60'000)) <= 0) continue;
    if ((sockets[0].revents & POLLOUT) != 0) send_some(sockets[0], input);
    if ((sockets[0].revents & ~POLLOUT) != 0) receive_some(sockets[0], result.output);
    if (sockets[1].revents != 0) receive_some(sockets[1], result.errors);
  }
  return true;
}

/// Returns the signal that ended the child. Once the host has reaped it, its number may be another process's.
int reap(pid_t child, bool kill_first) {
  int status = 0;
  pid_t ended = kill_first ? waitpid(child, &status, WNOHANG) : 0;
  if (ended == 0) {
    if (kill_first) kill(child, SIGKILL);
    while ((ended = waitpid(child, &status, 0)) < 0 && errno == EINTR) {
    }
  }
  return ended == child && WIFSIGNALED(status) ? WTERMSIG(status) : 0;
}

}  // namespace

ProcessResult run_process(const std::string& path, std::string_view input, std::chrono::seconds time_limit) {
  Channel data;
  Channel errors;
  const pid_t child = spawn(path, data.theirs.get(), errors.theirs.get());
  data.theirs = Descriptor();
  errors.theirs = Descriptor();

  ProcessResult result;
  try {
    result.timed_out = !exchange(data.ours.get(), errors.ours.get(), input, time_limit, result);
  } catch (...) {
    reap(child, true);
    throw;
  }
  result.signal = reap(child, result.timed_out);
  return result;
}

void confine_this_process(std::int64_t memory_bytes) {
  std::vector<int> inherited;
  std::error_code unlisted;
  for (const auto& entry : std::filesystem::directory_iterator("/proc/self/fd", unlisted)) {
    inherited.push_back(std::stoi(entry.path().filename()));
  }
  for (const int descriptor : inherited) {
    if (descriptor > STDERR_FILENO) close(descriptor);
  }

  const rlimit none = {0, 0};
  setrlimit(RLIMIT_CORE, &none);
  rlimit memory{};
  getrlimit(RLIMIT_DATA, &memory);
  memory.rlim_cur = std::min<rlim_t>(memory.rlim_cur, memory_bytes);
  setrlimit(RLIMIT_DATA, &memory);
}

void run_while_wanted(std::int64_t stack_bytes, const std::function<void()>& body) {
  std::thread([] {
    pollfd output = {STDOUT_FILENO, 0, 0};
    if (poll(&output, 1, -1) > 0) _exit(1);
  }).detach();

  pthread_attr_t attributes;
  pthread_getattr_default_np(&attributes);
  pthread_attr_setstacksize(&attributes, stack_bytes);
  pthread_setattr_default_np(&attributes);
  pthread_attr_destroy(&attributes);
  std::thread(body).join();
}

}  // namespace tercet::platform

#include "compile/build.h"

#include <algorithm>
#include <csignal>
#include <filesystem>
#include <system_error>

#include "compile/digest.h"
#include "compile/disk_cache.h"
#include "compile/protocol.h"
#include "compile/settings.h"
#include "compile/toolkit.h"
#include "compile/validate.h"
#include "core/text.h"
#include "platform/identity.h"
#include "platform/process.h"
#include "platform/regular_file.h"
#include "tercet/error.h"

namespace tercet::compile {
namespace {

using detail::cat;
using detail::fail;

// Worked out as the library loads: it may have come by a relative path, and the host may change folder.
const std::string& library_path = *new std::string(platform::binary_path(&max_source_bytes));

std::string compiler_path() {
  const std::string chosen = platform::environment("TERCET_COMPILER");
  return chosen.empty() ? std::filesystem::path(library_path).replace_filename("tercetc").string() : chosen;
}

[[noreturn]] void fail_to_start(const std::string& compiler, std::string_view reason) {
  fail<DeviceUnavailableError>("compile", "the kernel compiler ", compiler, " did not start (", reason,
                               "); put tercetc in a folder that allows execution, and set TERCET_COMPILER to its path");
}

std::string cache_key(const std::string& compiler, const Request& request, const std::string& job) {
  // The first page holds the linker's build ID, which is a hash of the whole program.
  const auto identity = platform::read_start(compiler, platform::page_bytes);
  if (!identity) fail_to_start(compiler, "there is no such readable file");
  static const std::string& cpu = *new std::string(platform::cpu_identity());
  return cat("program ", digest(*identity), is_emulator(request.target) ? cpu : "", job);
}

bool is_unchanged(const Dependency& dependency) {
  const auto contents = platform::read_start(dependency.path, max_source_bytes + 1);
  return dependency.digest == (contents ? digest(*contents) : "");
}

std::string explain_silence(const platform::ProcessResult& result, std::chrono::seconds time_limit) {
  if (result.timed_out) {
    return cat("took more than ", time_limit.count(), " s; simplify the source, or raise TERCET_COMPILE_SECONDS");
  }
  const std::string details = result.errors.empty() ? "" : "\n" + result.errors.substr(0, 2000);
  if (result.signal == SIGKILL || result.signal == SIGTERM) {
    return cat("was killed (signal ", result.signal, "); check the machine's free memory and try again", details);
  }
  return cat("ended without an answer", result.signal != 0 ? cat(" (signal ", result.signal, ")") : "",
             "; look for source that nests or recurses without end, and check that tercetc is this library's own",
             details);
}

/// Returns the reply as it came.
std::string run_compiler(const std::string& compiler, const std::string& name, const std::string& job, Reply& reply) {
  const std::chrono::seconds time_limit(number_setting("TERCET_COMPILE_SECONDS", 120));
  platform::ProcessResult result;
  try {
    result = platform::run_process(compiler, job, time_limit);
  } catch (const std::system_error& error) {
    fail_to_start(compiler, error.code().message());
  }
  if (!decode(result.output, reply)) {
    reply.failure = {cat("the compiler ", explain_silence(result, time_limit)), "", 0};
  }
  if (const auto& failure = reply.failure) {
    throw CompileError(cat("compile: ", name, " did not compile:\n", failure->message), failure->file, failure->line);
  }
  return std::move(result.output);
}

}  // namespace

Program build(const Request& request) {
  validate(request);
  const bool needs_nvrtc = request.language == Language::cuda && request.target == Target::cuda;
  const std::string job = encode(Job{request, needs_nvrtc ? find_toolkit() : Toolkit()});
  const std::string compiler = compiler_path();
  const std::string key = cache_key(compiler, request, job);

  Reply reply;
  const auto cached = cache_read(key);
  if (!cached || !decode(*cached, reply) || !std::ranges::all_of(reply.dependencies, is_unchanged)) {
    cache_write(key, run_compiler(compiler, request.options.name, job, reply));
  }
  return std::move(reply.program);
}

}  // namespace tercet::compile

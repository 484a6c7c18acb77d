#include <charconv>
#include <iostream>

#include "commands.h"
#include "compile/build.h"
#include "core/arguments.h"
#include "core/source_file.h"

namespace tercet::cli {
namespace {

using compile::Language;
using compile::Target;

struct Settings {
  CompileOptions options;
  std::vector<std::string> files;
  std::vector<std::string> targets;
  int architecture = 80;
};

Target target_named(const std::string& name) {
  if (name == "cuda") return Target::cuda;
  if (name == "opencl") return Target::opencl;
  if (name == "emulator") return Target::emulator_checked;
  throw UsageError("no such target: " + name);
}

void apply(Settings& settings, const std::string& option, const std::string& value) {
  if (option == "-D") {
    const std::size_t equals = value.find('=');
    settings.options.define(value.substr(0, equals), equals == std::string::npos ? "1" : value.substr(equals + 1));
  } else if (option == "-I") {
    settings.options.include_directory(value);
  } else if (option == "--instantiate") {
    settings.options.instantiate(value);
  } else if (option == "--target") {
    target_named(settings.targets.emplace_back(value));
  } else if (option != "--architecture") {
    throw UsageError("no such option: " + option);
  } else if (const char* end = value.data() + value.size();
             value.empty() || std::from_chars(value.data(), end, settings.architecture).ptr != end) {
    throw UsageError("the architecture is a number, such as 90, not " + value);
  }
}

Settings parse(Arguments arguments) {
  Settings settings;
  bool only_files = false;
  for (auto word = arguments.begin(); word != arguments.end(); ++word) {
    const bool is_long = word->starts_with("--");
    const std::size_t name_length = is_long ? word->find('=') : 2;
    if (only_files || !word->starts_with('-')) {
      settings.files.push_back(*word);
    } else if (*word == "--") {
      only_files = true;
    } else if (name_length < word->size()) {
      apply(settings, word->substr(0, name_length), word->substr(name_length + (is_long ? 1 : 0)));
    } else if (const std::string& option = *word; ++word == arguments.end()) {
      throw UsageError(option + " needs a value");
    } else {
      apply(settings, option, *word);
    }
  }
  if (settings.files.empty()) throw UsageError("check needs a file");
  return settings;
}

/// Stops at the first target that fails, since the others would mostly repeat its errors.
bool check_file(const Settings& settings, const std::string& path) {
  const Language language = detail::language_of(path);
  if (language == Language::nvidia_binary) throw std::invalid_argument(path + " is compiled already; check its source");
  compile::Request request = detail::make_request(language, path, detail::read_source(path), settings.options);
  request.cuda_architecture = settings.architecture;
  request.opencl_extensions = "cl_khr_fp64 cl_khr_int64_base_atomics cl_khr_int64_extended_atomics";

  std::vector<std::string> targets = settings.targets;
  if (targets.empty()) targets = {"emulator", "cuda"};
  if (settings.targets.empty() && language == Language::opencl_c) targets.emplace_back("opencl");
  std::vector<std::string> passed;
  compile::Program program;
  for (const std::string& target : targets) {
    request.target = target_named(target);
    if (language == Language::cuda && request.target == Target::opencl) {
      throw std::invalid_argument(path + " is CUDA C++, which an OpenCL driver cannot run");
    }
    try {
      compile::Program built = compile::build(request);
      if (built.has_signatures) program = std::move(built);
      passed.push_back(target);
    } catch (const CompileError& error) {
      const std::string_view text = error.what();
      std::cerr << text.substr(text.find('\n') + 1) << '\n' << path << ": failed for " << target << '\n';
      return false;
    } catch (const DeviceUnavailableError& error) {
      if (passed.empty() || !settings.targets.empty()) throw;
      std::cerr << path << ": warning: not checked for " << target << ": " << error.what() << '\n';
    }
  }
  std::cout << path << ": compiles for " << detail::join(passed) << '\n';
  for (const compile::KernelSignature& kernel : program.kernels)
    std::cout << "  " << detail::declaration(kernel) << '\n';
  return true;
}

}  // namespace

int check(Arguments arguments) {
  const Settings settings = parse(arguments);
  int exit_code = 0;
  for (const std::string& path : settings.files) {
    try {
      if (check_file(settings, path)) continue;
    } catch (const std::exception& error) {
      std::cerr << path << ": error: " << error.what() << '\n';
    }
    exit_code = 1;
  }
  return exit_code;
}

}  // namespace tercet::cli

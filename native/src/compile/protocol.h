#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "compile/program.h"

// tercetc reads one encoded Job from its standard input, and writes one encoded Reply to its standard output.

namespace tercet::compile {

constexpr std::int64_t max_source_bytes = std::int64_t{16} << 20;
constexpr std::int64_t max_compiler_memory_bytes = std::int64_t{4} << 30;

/// Where NVIDIA's compiler and headers are.
struct Toolkit {
  std::string nvrtc_path;
  int nvrtc_version = 0;  ///< 1300 for 13.0.
  std::vector<std::string> include_directories;
};

struct Job {
  Request request;
  Toolkit toolkit;  ///< Only for CUDA C++ on Target::cuda.
};

/// A path that the compiler looked at.
struct Dependency {
  std::string path;
  std::string digest;  ///< Of the contents; empty if there was no such file.
};

struct Failure {
  std::string message;
  std::string file;
  int line = 0;
};

struct Reply {
  std::optional<Failure> failure;
  Program program;
  std::vector<Dependency> dependencies;
};

std::string encode(const Job& job);
std::string encode(const Reply& reply);

/// False if the bytes are cut short, or were written by another version.
bool decode(std::string_view bytes, Job& job);
bool decode(std::string_view bytes, Reply& reply);

}  // namespace tercet::compile

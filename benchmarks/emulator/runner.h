#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

namespace tercet::bench {

/// One kernel of kernels/all.cl, at one size.
struct Job {
  std::string kernel;
  bool is_square = false;  ///< Its groups are 16 by 16.
  int side = 0;
};

struct Prepared {
  std::function<void()> run;  ///< Launches and waits.
  std::function<std::vector<float>()> download;
};

/// Puts a job's input on some device.
using Runner = std::function<Prepared(const Job& job, const std::vector<float>& input)>;

/// Runs the source as it stands on the CPU device of an OpenCL library, with none of Tercet in between. Throws
/// std::runtime_error if there is none.
Runner opencl_peer(const std::string& library, std::string_view platform, std::string_view source);

}  // namespace tercet::bench
